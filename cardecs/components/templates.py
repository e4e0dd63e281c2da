"""What is printed on a card that is not a playing card."""

from dataclasses import KW_ONLY, dataclass

from cardecs._util.text import quote
from cardecs.components.checks import require_between, require_color
from cardecs.errors import InputError

MOST_STATS = 6
MOST_TAGS = 8
LONGEST_TEXT = 2000
LONGEST_LINE = 200


@dataclass(frozen=True, slots=True)
class Stat:
    """A number on a template's bottom edge: `Stat("{Strength}", label="Strength")`.

    It prints green above `usual`, and red below. `color` is that of its badge.
    """

    value: str
    _: KW_ONLY
    label: str = ""
    color: str | None = None
    usual: int | None = None

    def __post_init__(self) -> None:
        _keep_as_text(self, "value", "label")
        if self.color is not None:
            require_color(self.color, "a stat's color")
        if self.usual is not None and type(self.usual) is not int:
            raise InputError(f"{quote(self.usual)} cannot be a stat's usual value. Give an int.")


@dataclass(frozen=True, slots=True, kw_only=True)
class Template:
    """A face of title, art, cost, stats and rules text. Parts left empty take no room.

    In any text, `{Strength}` stands for the value of the card's `Strength` component and
    `{Health.most}` for one field, and the face follows them as they change. A cost, stat or tag
    that names a component is printed only while the card has it. `title` defaults to the card's,
    `art` is the path of a picture, `kind` is the line below that, and `tags` are ribbons over it.
    With no `cost`, the corner shows `rank`, which defaults to the card's: a number if it has no
    suit.
    """

    title: str = ""
    art: str | None = None
    cost: str = ""
    kind: str = ""
    text: str = ""
    stats: tuple[Stat, ...] = ()
    tags: tuple[str, ...] = ()
    color: str | None = None
    rank: str = ""
    text_size: float = 1.0
    """Scales the rules text, from 0.5 to 3, for a few words on a small card."""

    def __post_init__(self) -> None:
        _keep_as_text(self, "title", "cost", "kind", "rank")
        _keep_as_text(self, "text", longest=LONGEST_TEXT)
        require_between(self, "text_size", 0.5, 3)
        if self.art is not None:
            object.__setattr__(self, "art", str(self.art))
        if self.color is not None:
            require_color(self.color, "a template's color")
        _keep_as_tuple(self, "stats", Stat, MOST_STATS)
        _keep_as_tuple(self, "tags", str, MOST_TAGS)


@dataclass(frozen=True, slots=True)
class Picture:
    """A whole face from a PNG, JPEG, WebP or SVG file. It is trimmed evenly to the card's shape."""

    path: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "path", str(self.path))


def _keep_as_text(part: object, *names: str, longest: int = LONGEST_LINE) -> None:
    for name in names:
        value = getattr(part, name)
        owner = f"a {type(part).__name__.lower()}'s {name}"
        if isinstance(value, type):
            raise InputError(
                f"The class {value.__name__} cannot be {owner}. "
                f'Name it in braces: "{{{value.__name__}}}".'
            )
        if not isinstance(value, str | int | float):
            raise InputError(f"{quote(value)} cannot be {owner}. Give text or a number.")
        if len(str(value)) > longest:
            raise InputError(
                f"{quote(value)} is too long for {owner}. Keep it to {longest:,} characters."
            )
        object.__setattr__(part, name, str(value))


def _keep_as_tuple(template: Template, name: str, kind: type, most: int) -> None:
    given = getattr(template, name)
    items = [given] if isinstance(given, kind) else given
    if not isinstance(items, list | tuple) or not all(isinstance(item, kind) for item in items):
        raise InputError(
            f"{quote(given)} cannot be a template's {name}. Give a tuple of {kind.__name__}."
        )
    if len(items) > most:
        raise InputError(f"A template has room for {most} {name}, and was given {len(items)}.")
    object.__setattr__(template, name, tuple(items))
