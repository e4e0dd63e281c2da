"""What a viewer may ask of a match. Each `Request` gets one `Answer`."""

from typing import Literal

from msgspec import Struct

from cardecs.protocol.fields import Value

NOTHING_SHOWN = -1
"""The revision of a viewer who is yet to see the table."""


class _Ask(Struct, frozen=True, omit_defaults=True, tag=str.lower):
    pass


class Choose(_Ask, frozen=True):
    """Make an offer's action, with its slider's `amount`, its form's `fields` or its `cards`.

    One that has a warning is answered with that question, until it `is_sure`. `seconds` is how long
    the player took, where the viewer knows that better than the match.
    """

    offer: int
    amount: int | None = None
    fields: tuple[tuple[str, Value], ...] = ()
    is_sure: bool = False
    seconds: float | None = None
    cards: tuple[int, ...] = ()


class Preview(_Ask, frozen=True):
    """The wording or the refusal that a choice would have. Nothing is done."""

    choice: Choose


class Send(_Ask, frozen=True):
    """Move a card, with those that come up with it, to a pile or else to its best place."""

    card: int
    to: str | None = None
    is_sure: bool = False


class Why(_Ask, frozen=True):
    """The reason that a card cannot go to a pile, or else anywhere. Nothing is done."""

    card: int
    to: str | None = None


class Do(_Ask, frozen=True):
    """`hurry` skips the computer's pauses, `autoplay` makes one move for the viewer, and `cancel`
    calls off the search for a winnable deal. `curtain` and `hand-over` pass a shared screen on.
    """

    name: Literal[
        "undo",
        "redo",
        "finish",
        "restart",
        "hint",
        "hurry",
        "autoplay",
        "cancel",
        "curtain",
        "hand-over",
        "end-practice",
    ]


class NewDeal(_Ask, frozen=True):
    """A file's option takes the file's text, and never its name."""

    options: tuple[tuple[str, Value], ...] = ()


class Read(_Ask, frozen=True):
    """The help, a `page` or an option's `file` by its number, the `menu`, the `earlier` games, the
    fields of the next `deal`, or the `news` in sentences since it was last read at this table.
    """

    what: Literal["help", "page", "file", "menu", "earlier", "deal", "news"]
    number: int = 0


class Go(_Ask, frozen=True):
    """Leave for a game of the menu or an earlier game, by its number from 0, or for the gallery."""

    to: Literal["menu", "earlier", "gallery"]
    number: int = 0


class Inspect(_Ask, frozen=True):
    """Describe a card, or else a pile, or else the table. Only its author may have it `reveal`."""

    pile: str | None = None
    card: int | None = None
    reveal: bool = False


class RunScript(_Ask, frozen=True):
    """Press a scene's button, by its number."""

    number: int


class SetOption(_Ask, frozen=True):
    """Work one of a scene's controls."""

    name: str
    value: Value


class TapScene(_Ask, frozen=True):
    x: float
    y: float
    pile: str | None = None
    card: int | None = None


class Presence(_Ask, frozen=True):
    """How a viewer stands, which paces the match. One that never says is never waited for.

    It has applied the updates up to revision `applied`, and `is_still` once no card is moving.
    `is_paused` is for a dialog, and `is_handling` for a card under the player's finger.
    """

    applied: int = NOTHING_SHOWN
    is_still: bool = False
    is_paused: bool = False
    is_handling: bool = False
    autoplays: bool = False
    speed: float = 1.0


class Sit(_Ask, frozen=True):
    """At a hosted table that is yet to start: take that seat, or with None stand up and watch."""

    seat: int | None


class Start(_Ask, frozen=True):
    """The host gives the free seats to the computer, and the game begins."""


class Say(_Ask, frozen=True):
    text: str


class Vote(_Ask, frozen=True):
    proposal: int
    agrees: bool


class Substitute(_Ask, frozen=True):
    """Have the computer play for someone who is away. Before the start, this frees their seat."""

    seat: int


RoomAsk = Sit | Start | Say | Vote | Substitute

Ask = (
    RoomAsk
    | Choose
    | Preview
    | Send
    | Why
    | Do
    | NewDeal
    | Read
    | Go
    | Inspect
    | RunScript
    | SetOption
    | TapScene
    | Presence
)


class Request(Struct, frozen=True):
    """`id` comes back in the answer. `revision` is of the prompt that the player was shown."""

    id: int
    revision: int
    ask: Ask
