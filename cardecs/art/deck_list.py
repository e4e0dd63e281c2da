"""A deck of an author's own cards, from the list that their spreadsheet saves."""

import difflib
import re
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path

from cardecs.art.cell_components import checked, component_in, field_names, field_type
from cardecs.art.colors import parse_color
from cardecs.art.faces import check_printable
from cardecs.art.spreadsheet import (
    MOST_COLUMNS,
    Row,
    folded,
    is_failed_formula,
    read_rows,
    whole_number,
)
from cardecs.cards.card import NO_SUIT, RANKS, SUITS, Card, Rank, Suit
from cardecs.components.templates import MOST_STATS, Picture, Stat, Template
from cardecs.errors import InputError
from cardecs.files import path_typed
from cardecs.text import listed, quote, unknown

MOST_CARDS = 2000

_SPELLINGS = {
    "title": ("name", "card name", "title", "card title", "card"),
    "count": ("count", "copies", "quantity", "qty", "number of copies", "num copies", "card count"),
    "rank": ("rank",),
    "suit": ("suit",),
    "cost": ("cost",),
    "kind": ("kind", "type", "card type"),
    "text": ("text", "rules", "rules text", "card text", "effect", "description"),
    "art": ("art", "artwork", "image", "illustration"),
    "picture": ("picture", "face"),
    "color": ("color", "colour"),
}
_HEADINGS = {part: tuple(map(folded, spellings)) for part, spellings in _SPELLINGS.items()}
_PARTS = {heading: part for part, headings in _HEADINGS.items() for heading in headings}
_NEVER_PRINTED = ("", "id", "cardid", "no", "index", "row", "note", "notes", "unnamed0")
_PERHAPS_A_COUNT = ("amount", "number", "num", "howmany")
_AFTER_A_HASH = re.compile(r"(of)?(cards|copies)?(indeck)?")
"""What follows a '#' that stands for 'number'."""
_LONGEST_STAT = 6
_VARIABLE = re.compile(r"[xXyYnN*?∞](\s*[-+]\s*\d+)?|[-–—]|[nN]/[aA]")
"""What stands in a column of numbers where a card has no fixed one."""
_RANKS = {
    folded(spelling): rank
    for rank in RANKS
    for spelling in (rank.label, rank.name, str(rank.value))
} | {"t": Rank.TEN}


def load_deck(
    path: str | Path, *, components: Iterable[type] = (), suits: Iterable[Suit] = ()
) -> list[Card]:
    """The cards of a CSV or JSON deck list, in its order, each as often as its count says.

    A column headed with the name of one of `components` gives each card that component, and
    the printed number follows it. `suits` are a game's own, beside the usual four.
    """
    path = path_typed(path)
    rows = read_rows(path, _header_score)
    reader = _RowReader(path.absolute().parent, rows, components, suits)
    deck: list[Card] = []
    first_seen: dict[str, tuple[int, Card]] = {}
    for row in rows:
        try:
            if _is_total(row, rows):
                continue
            card, count = reader.read(row)
            line, namesake = first_seen.setdefault(card.id, (row.line, card))
            if namesake != card:
                raise InputError(f"Line {line} has a different {quote(card.name)}. Rename one.")
            if len(deck) + count > MOST_CARDS or len(first_seen) > MOST_CARDS:
                raise InputError(
                    f"This takes the deck past {MOST_CARDS:,} cards, the most allowed."
                )
            if line == row.line and count:
                check_printable(card)
        except InputError as error:
            raise InputError(f"{path}, line {row.line}: {error}") from None
        deck += [card] * count
    if not deck:
        raise InputError(f"{path} lists no cards. Add a row for each below the header.")
    return deck


def _header_score(cells: list[str]) -> int:
    parts = {_PARTS.get(folded(cell)) for cell in cells} - {None}
    return len(parts) if "title" in parts or {"rank", "suit"} <= parts else 0


def _parts(row: Row) -> dict[str, str]:
    """The cells that mean something to any deck. Of two for one part, the first filled wins."""
    cells = {_key(heading): cell for heading, cell in row.cells.items()}
    return {
        part: cells[heading]
        for part, headings in _HEADINGS.items()
        for heading in reversed(headings)
        if cells.get(heading) or (heading in cells and not any(map(cells.get, headings)))
    }


def _is_total(row: Row, rows: list[Row]) -> bool:
    """A last row of sums. A card that happens to be called Total has words in other cells."""
    first, *others = [cell for cell in row.cells.values() if cell] or [""]
    return (
        row.line >= rows[max(0, len(rows) - 3)].line
        and folded(first) in ("total", "totals", "grandtotal")
        and all(folded(cell).isdigit() for cell in others)
    )


class _RowReader:
    def __init__(
        self, folder: Path, rows: list[Row], components: Iterable[type], suits: Iterable[Suit]
    ) -> None:
        self._folder = folder
        self._suits = {folded(suit.name): suit for suit in (*SUITS, *suits)}
        self._types = {folded(checked(kind).__name__): kind for kind in components}
        columns: dict[str, list[str]] = {}
        for row in rows:
            for heading, cell in row.cells.items():
                columns.setdefault(_key(heading), []).extend([cell] if cell else [])
        if len(columns) > MOST_COLUMNS:
            raise InputError(f"The deck list has over {MOST_COLUMNS} columns, the most allowed.")
        for name, kind in self._types.items():
            if rows and name not in columns:
                raise InputError(
                    f"The deck list has no column for the component {kind.__name__}. "
                    f"Its columns are {listed(quote(heading) for heading in rows[0].cells)}."
                )
        others = [name for name in columns if name not in _PARTS and name not in _NEVER_PRINTED]
        self._stats = [name for name in others if self._is_stat(name, columns[name])]
        written = {_key(heading): heading for row in rows for heading in row.cells}
        for name in others:
            if name not in self._types:
                _warn_if_misspelt(written[name], columns)
        _warn_of_rivals(rows, written)
        if columns.keys().isdisjoint(_HEADINGS["count"]):
            _warn_of_ignored_counts(rows)

    def read(self, row: Row) -> tuple[Card, int]:
        parts = _parts(row)
        for heading, cell in row.cells.items():
            if is_failed_formula(cell) and _key(heading) not in _NEVER_PRINTED:
                raise InputError(f"The {heading} is {quote(cell)}. Mend its formula, or clear it.")
        if "count" in parts and parts.get("title") and sum(map(bool, row.cells.values())) == 1:
            raise InputError(
                f"{quote(parts['title'])} stands alone. If it is a card, give it a count. "
                "If it is a heading or a note, begin the row with '# '."
            )
        title, rank, suit = (
            " ".join(parts.get("title", "").split()),
            _rank(parts),
            self._suit(parts),
        )
        if not title and not (rank and suit.name):
            raise InputError("A card needs a title, or else a rank and a suit.")
        attached = {
            name: component
            for heading, cell in row.cells.items()
            if (name := _key(heading)) in self._types
            and (component := component_in(self._types[name], heading, cell)) is not None
        }
        face = self._face(row, parts, attached)
        return Card(rank, suit, title=title, components=(*face, *attached.values())), _count(
            parts.get("count", "")
        )

    def _face(
        self, row: Row, parts: dict[str, str], attached: Mapping[str, object]
    ) -> tuple[Picture | Template, ...]:
        if parts.get("picture"):
            return (Picture(self._file(parts["picture"])),)

        def shown(heading: str, cell: str) -> str:
            if (name := _key(heading)) in attached:
                kind = self._types[name]
                return f"{{{'.'.join([kind.__name__, *field_names(kind)[:1]])}}}"
            if len(cell) > _LONGEST_STAT and whole_number(cell) is None:
                raise InputError(
                    f"{quote(cell)} is too long to print as the {heading}. "
                    f"Give a number, or up to {_LONGEST_STAT} characters."
                )
            number = None if cell.startswith("+") else whole_number(cell)
            return cell if number is None else str(number)

        stats = [
            Stat(shown(heading, cell), label=heading, usual=whole_number(cell))
            for heading, cell in row.cells.items()
            if cell and _key(heading) in self._stats
        ]
        if len(stats) > MOST_STATS:
            raise InputError(
                f"A card has room for {MOST_STATS} numbers, and this has {len(stats)}. "
                "Begin the heading of a column that is not to be printed with '#'."
            )
        template = Template(
            art=self._file(parts["art"]) if parts.get("art") else None,
            cost=shown("cost", parts.get("cost", "")),
            kind=parts.get("kind", ""),
            text=parts.get("text", ""),
            stats=tuple(stats),
            color=parse_color(parts["color"], "a card's color") if parts.get("color") else None,
        )
        return () if template == Template() else (template,)

    def _is_stat(self, name: str, cells: list[str]) -> bool:
        if name in self._types:
            return field_type(self._types[name]) in (int, float)
        numbers = sum(cell.lstrip("+-−")[:1].isdigit() and _is_short(cell) for cell in cells)
        variables = sum(bool(_VARIABLE.fullmatch(cell)) for cell in cells)
        return numbers > 0 and 2 * (numbers + variables) >= len(cells)

    def _suit(self, parts: dict[str, str]) -> Suit:
        written = parts.get("suit", "")
        if not written:
            return NO_SUIT
        name = folded(written)
        for suit, symbol in zip(SUITS, "♠♥♦♣", strict=True):
            if written[0] == symbol or name == suit.name[0]:
                return self._suits[suit.name]
        found = self._suits.get(name) or self._suits.get(f"{name}s")
        if found is None:
            raise InputError(
                f"{unknown('suit', written, (suit.name for suit in self._suits.values()))} "
                "A game's own suits are passed to load_deck as suits=[...]."
            )
        return found

    def _file(self, written: str) -> str:
        return str(self._folder / written.replace("\\", "/"))


def _key(heading: str) -> str:
    return "" if heading.startswith("#") else folded(heading)


def _is_short(cell: str) -> bool:
    return len(cell) <= _LONGEST_STAT or whole_number(cell) is not None


def _warn_if_misspelt(heading: str, columns: Iterable[str]) -> None:
    present = {_PARTS.get(column) for column in columns}
    absent = {
        folded(spelling): spelling
        for part, spellings in _SPELLINGS.items()
        for spelling in spellings
        if part not in present
    }
    guesses = difflib.get_close_matches(folded(heading)[:60], list(absent), 1, 0.75)
    if folded(heading) in _PERHAPS_A_COUNT and "count" in absent:
        guesses = ["count"]
    if guesses:
        warnings.warn(
            f"The deck list has a column {quote(heading)}. Did you mean {absent[guesses[0]]!r}?",
            stacklevel=4,
        )


def _warn_of_ignored_counts(rows: list[Row]) -> None:
    """A '#' switches a column off, but people also write it for 'number'."""
    columns: dict[str, list[int | None]] = {}
    for row in rows:
        for heading, cell in row.cells.items():
            if cell and heading.startswith("#"):
                columns.setdefault(heading, []).append(whole_number(cell))
    for heading, numbers in columns.items():
        name = folded(heading)
        is_serial = not name and len(numbers) > 2 and numbers == [*range(1, len(numbers) + 1)]
        is_a_count = _AFTER_A_HASH.fullmatch(name) or _PARTS.get(name) == "count"
        if is_a_count and None not in numbers and not is_serial:
            warnings.warn(
                f"The deck list's column {quote(heading)} is ignored, as it begins with '#', so "
                "there is one of each card. Head it 'count' if it says how many, or else 'id'.",
                stacklevel=4,
            )


def _warn_of_rivals(rows: list[Row], written: Mapping[str, str]) -> None:
    filled = {frozenset(_key(name) for name, cell in row.cells.items() if cell) for row in rows}
    for part, headings in _HEADINGS.items():
        used = ([heading for heading in headings if heading in row] for row in filled)
        if len(rivals := max(used, key=lambda found: (len(found), found), default=[])) > 1:
            quoted = [quote(written[rival]) for rival in rivals]
            warnings.warn(
                f"The deck list's columns {listed(quoted)} each give a card's {part}, "
                f"so only {quoted[0]} is used. Merge them, or begin a heading with '#'.",
                stacklevel=4,
            )


def _count(cell: str) -> int:
    count = whole_number(cell.strip("xX× ")) if cell else 1
    if count is None or count < 0:
        raise InputError(f"{quote(cell)} cannot be a count. Give a whole number from 0 up.")
    return count


def _rank(parts: dict[str, str]) -> Rank:
    written = parts.get("rank", "")
    if not written:
        return Rank.NONE
    number = whole_number(written)
    rank = _RANKS.get(written.casefold() if number is None else str(number))
    if rank is None:
        raise InputError(f"There is no rank {quote(written)}. Write A, 2 to 10, J, Q or K.")
    return rank
