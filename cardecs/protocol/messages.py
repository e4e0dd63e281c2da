"""What a match sends a viewer beside its updates: the game, what may be done, and answers."""

from typing import Literal, NamedTuple, Protocol

from msgspec import Struct

from cardecs.protocol.fields import Field
from cardecs.protocol.gestures import Button, Gesture
from cardecs.protocol.pages import Page
from cardecs.protocol.requests import NOTHING_SHOWN, Request
from cardecs.protocol.rooms import Goodbye, Roster, Talk
from cardecs.protocol.update import Update

COUNT_SECONDS = 0.75
GO_SECONDS = 0.5
START_SECONDS = 3 * COUNT_SECONDS + GO_SECONDS
"""A race's countdown: three counts, and then "Go", in which only people may move."""


class _Message(Struct, frozen=True, omit_defaults=True, tag=str.lower):
    pass


class Storage(Struct, frozen=True, omit_defaults=True):
    """What becomes of this game and of others. A `sandbox` changes nothing that is kept."""

    keeps_unfinished: bool = False
    has_earlier: bool = False
    has_put_by: bool = False
    sandbox: Literal["", "seeded", "by-option"] = ""

    def news(self, way_back: str, way_out: str) -> list[str]:
        """What to tell the player, with how to reach the earlier games and to leave a sandbox."""
        news = [f"Your unfinished game is kept. {way_back}"] * self.has_put_by
        practice = "This game is for practice, and changes no balance or statistics."
        # One that an option asked for comes to an end by itself.
        ending = f" {way_out}" * (self.sandbox == "seeded")
        return news + [practice + ending] * bool(self.sandbox)


class FileOption(NamedTuple):
    """An option as which the table can be saved, and the suffix of its files."""

    name: str
    suffix: str


class Opening(_Message, frozen=True):
    """A view begins, and the updates that follow set it out from nothing.

    `table` numbers the match's tables, and stays the same when a shared screen is passed on.
    The viewer plays `own` of the `seats`, and `near` is drawn at the bottom. `pages` and `scripts`
    are the buttons of the game's pages and of a scene. `has_buttons` is whether any action might
    ever need one.
    """

    table: int = 0
    game: str = ""
    title: str = ""
    rules: str = ""
    seats: int = 1
    own: tuple[int, ...] = ()
    near: int = 0
    people: tuple[int, ...] = ()
    mode: Literal["play", "replay", "scene"] = "play"
    undo: Literal["freely", "until-reveal", "never"] = "never"
    open_hands: bool = False
    is_curtained: bool = False
    is_endless: bool = False
    has_pace: bool = False
    has_hints: bool = False
    has_finish: bool = False
    has_help: bool = False
    has_menu: bool = False
    has_buttons: bool = False
    has_pile_rules: bool = False
    hears_taps: bool = False
    restart_deals: bool = False
    pages: tuple[Button, ...] = ()
    scripts: tuple[Button, ...] = ()
    files: tuple[FileOption, ...] = ()
    storage: Storage = Storage()


class Offer(Struct, frozen=True, omit_defaults=True):
    """An action, legal unless it has a `refusal`. Its `id` lasts for as long as it is on offer.

    `kind` is its name in a record, and `fields` are those that are set, as text. `is_worded` is
    whether the game wrote the `wording`. It has meant what it means now `since` that revision.
    """

    id: int
    kind: str
    gestures: tuple[Gesture, ...]
    fields: tuple[tuple[str, str], ...] = ()
    wording: str = ""
    is_worded: bool = False
    warning: str | None = None
    refusal: str | None = None
    since: int = NOTHING_SHOWN


class Since(Struct, frozen=True, omit_defaults=True):
    """The oldest revisions from which each kind of request still stands.

    A card stands from `move`, unless its face came in sight later and it is among the `cards`.
    """

    move: int = NOTHING_SHOWN
    undo: int = NOTHING_SHOWN
    finish: int = NOTHING_SHOWN
    deal: int = NOTHING_SHOWN
    cards: dict[int, int] = {}

    def card(self, handle: int) -> int:
        return self.cards.get(handle, self.move)


class Prompt(_Message, frozen=True):
    """What a viewer may do now, for `seat`. It follows the updates that lead to this position.

    `lifts` gives, for each card that the pile rules let up, the cards that come with it.
    `computer` is the seat that the computer is about to move for, `mover` the one that moved last,
    and `next_person` the one that a shared screen must be passed to. A revision `is_real_time` if a
    rival in a race or a quick timer made it. Once the game is over, `ending` says how, and
    `standings` ranks the seats. `settings` are a scene's controls.
    """

    revision: int = NOTHING_SHOWN
    seat: int | None = None
    why_not: str | None = None
    offers: tuple[Offer, ...] = ()
    lifts: dict[int, tuple[int, ...]] = {}
    since: Since = Since()
    commands: frozenset[Literal["undo", "redo", "restart", "finish"]] = frozenset()
    has_moves: bool = False
    is_racing: bool = False
    is_real_time: bool = False
    computer: int | None = None
    mover: int | None = None
    next_person: int | None = None
    stuck: str | None = None
    ending: str = ""
    standings: tuple[int, ...] = ()
    settings: tuple[Field, ...] = ()


class Activity(_Message, frozen=True):
    """What changes between two moves.

    A `race` is waiting for its viewers, counting down, or running. `thinking` is a seat that is
    taking long. `hinted` is the offer that a hint's line goes on with, and `seeking` says how the
    search for a winnable deal is going.
    """

    race: Literal["waiting", "counting", "running"] = "waiting"
    thinking: int | None = None
    dead_end: str | None = None
    hinted: int | None = None
    seeking: str | None = None


class Reach(_Message, frozen=True):
    """In a race, these cards were thrown at a pile where another seat got first."""

    cards: tuple[int, ...]
    pile: str


class Notice(_Message, frozen=True):
    """A line to show for a few seconds."""

    text: str
    is_trouble: bool = False


class Hint(Struct, frozen=True, omit_defaults=True):
    """The cards and the pile to light up, and the offer and the amount that follow the hint."""

    cards: tuple[int, ...] = ()
    pile: str | None = None
    offer: int | None = None
    amount: int | None = None


class Tile(NamedTuple):
    """A game to go to."""

    title: str
    text: str = ""
    is_here: bool = False


Tone = Literal["heading", "plain", "allowed", "refused", "note"]


class Row(NamedTuple):
    """A line of the inspector."""

    term: str
    text: str = ""
    tone: Tone = "plain"


class Answer(_Message, frozen=True):
    """The end of the request of this `id`, after any updates that it caused.

    With a `refusal`, nothing was done. That `is_stale` if the table had moved on from what the
    player was shown, which a window passes over in silence. With a `question`, ask again once sure.
    """

    id: int
    refusal: str | None = None
    is_stale: bool = False
    question: str | None = None
    text: str = ""
    hint: Hint | None = None
    pages: tuple[Page, ...] = ()
    fields: tuple[Field, ...] = ()
    tiles: tuple[Tile, ...] = ()
    rows: tuple[Row, ...] = ()


Message = Opening | Update | Prompt | Activity | Reach | Notice | Answer | Roster | Talk | Goodbye


class Connection(Protocol):
    """One viewer's line to a match, in this process or not."""

    def send(self, request: Request) -> None: ...

    def receive(self) -> list[Message]:
        """All that has come since the last call. It does not wait."""

    def close(self) -> None: ...
