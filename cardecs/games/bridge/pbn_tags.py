"""The syntax of Portable Bridge Notation: a file is boards, and a board is tags with sections."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import cardecs as cx

MOST_TAGS = 200
LONGEST_VALUE = 5000
_MOST_WORDS = 2000

_PIECE = re.compile(
    rf"""
    (?P<gap> \n[^\S\n]*+(?=\n) )
  | (?P<comment> ^[^\S\n]*+%.* | ;.* | \{{[^}}]*+\}} )
  | (?P<unclosed> \{{[^}}]*+ )
  | \[ \s*+ (?P<name>\w++) \s*+
        (?: "(?P<value> (?:\\.|[^"\\\n]){{0,{LONGEST_VALUE}}}+ )"
          | ["“](?P<loose> .{{0,{LONGEST_VALUE}}}? )["”] )
    \s*+ \]
  | (?P<broken> \[.* )
  | (?P<word> "[^"\n]*+" | [^\s\[{{;\x1a]+ )
    """,
    re.MULTILINE | re.VERBOSE,
)
_BEGIN_A_BOARD = "event", "board", "deal"


@dataclass
class Tag:
    """`words` are those of the section that follows it, each with its line."""

    name: str
    value: str
    line: int
    words: list[tuple[str, int]] = field(default_factory=list)

    def fault(self, mend: str) -> cx.InputError:
        return fault(self.line, f"{self.name} cannot be {self.value[:80]!r}. {mend}")


@dataclass
class Board:
    """Tags by their names in lower case. The first `error` in its syntax spoils it."""

    tags: dict[str, Tag] = field(default_factory=dict)
    error: cx.InputError | None = None

    def known(self, name: str) -> Tag | None:
        """The tag, unless it is missing or says that its value is unknown."""
        tag = self.tags.get(name)
        return None if tag is None or tag.value in ("", "?") else tag

    def words(self, name: str) -> list[tuple[str, int]]:
        return self.tags[name].words if name in self.tags else []


def fault(line: int, words: str) -> cx.InputError:
    return cx.InputError(f"Line {line}: {words}")


def boards_in(text: str) -> Iterator[Board]:
    """Each board, with the values that "#" and "##" take from earlier ones."""
    latest, inherited = dict[str, Tag](), set[str]()
    for board in _joined(_paragraphs(text)):
        for key, tag in board.tags.items():
            if tag.value == "#":
                tag.value = latest[key].value if key in latest else "?"
            elif tag.value.startswith("##") and len(inherited) < MOST_TAGS:
                tag.value = tag.value[2:]
                inherited.add(key)
        for key in sorted(inherited - board.tags.keys()):
            board.tags[key] = Tag(latest[key].name, latest[key].value, latest[key].line)
        latest |= board.tags
        yield board


def _joined(paragraphs: Iterator[Board]) -> Iterator[Board]:
    """An empty line ends a board only if tags then repeat, since some files are double-spaced."""
    board = Board()
    for paragraph in paragraphs:
        if paragraph.tags.keys() & board.tags.keys() or len(board.tags) > MOST_TAGS:
            yield board
            board = Board()
        board.tags |= paragraph.tags
        board.error = board.error or paragraph.error
    yield board


def _paragraphs(text: str) -> Iterator[Board]:
    paragraph, is_ended, line, counted = Board(), False, 1, 0
    tag = Tag("", "", 0)
    for piece in _PIECE.finditer(text):
        line, counted = line + text.count("\n", counted, piece.start()), piece.start()
        problem = None
        if piece["gap"]:
            is_ended = True
        elif piece["name"]:
            key, tags = piece["name"].lower(), paragraph.tags
            is_another = (
                key in tags and "deal" in tags and key in (next(iter(tags)), *_BEGIN_A_BOARD)
            )
            if is_ended or is_another:
                yield paragraph
                paragraph, is_ended = Board(), False
            value = piece["loose"] or re.sub(r'\\(["\\])', r"\1", piece["value"] or "")
            tag = Tag(piece["name"], value.strip(), line)
            if len(paragraph.tags) >= MOST_TAGS:
                problem = f"A board has at most {MOST_TAGS} tags."
            elif key != "note":
                paragraph.tags.setdefault(key, tag)
        elif piece["word"] and len(tag.words) < _MOST_WORDS:
            tag.words.append((piece["word"], line))
        elif piece["word"] and tag.name.lower() in ("auction", "play"):
            problem = f"A section has at most {_MOST_WORDS:,} words."
        elif piece["unclosed"]:
            problem = "This comment never ends. Close it with }."
        elif piece["broken"]:
            if is_ended:
                yield paragraph
                paragraph, is_ended = Board(), False
            problem = f'{piece["broken"][:60]!r} is not a tag. Write one as [Name "value"].'
        if problem and paragraph.error is None:
            paragraph.error = fault(line, problem)
    yield paragraph
