"""What happened on the table. Rule systems run on these, and each viewer gets them in words."""

from __future__ import annotations

import functools
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from cardecs._util.text import counted, listed, unknown
from cardecs.components.roles import Private
from cardecs.errors import InputError, SetupError
from cardecs.protocol.names import player, tidied
from cardecs.rules.bookkeeping import Known
from cardecs.rules.callbacks import one, vet_method, vet_result
from cardecs.rules.places import place_of, transfer
from cardecs.rules.viewer import Viewer

if TYPE_CHECKING:
    from cardecs.rules.actions import Action
    from cardecs.rules.entities import Pile, TableCard

SOUNDS = ("deal", "flip", "riffle", "chip", "win", "fanfare", "lose", "push", "correct", "wrong")


def words_of(kind: type) -> list[str]:
    """A class's name as lower-case words: DoubleDown is ['double', 'down']."""
    return (
        re.sub(r"(?<=[^A-Z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", kind.__name__).lower().split()
    )


def cards_in_words(names: Sequence[str | None]) -> str:
    """By name, or by their number if any is hidden."""
    if not all(names):
        return counted(len(names), "card")
    return listed(f"the {name}" + f" ×{n}" * (n > 1) for name, n in Counter(names).items())


class Event:
    """Subclass it as a frozen dataclass, and send it with `table.emit`."""

    def __init_subclass__(cls, **settings: Any) -> None:
        super().__init_subclass__(**settings)
        for method, reader in (("wording", "seat"), ("wording_for", "viewer")):
            vet_method(cls, method, "self", reader)
            vet_result(cls, method, one(str), f'a sentence, or "" to tell that {reader} nothing')

    def wording(self, seat: int) -> str:
        """A sentence that tells `seat` no more than it may know. Empty tells it nothing."""
        return self.wording_for(Viewer(seat, (seat,)))

    def wording_for(self, viewer: Viewer) -> str:
        """Write this in place of `wording` to name players: `viewer.does(self.seat, "pass")`."""
        return " ".join(words_of(type(self))).capitalize() + "."


def wording_of(event: Event, viewer: Viewer) -> str:
    """An event in words, from whichever of its two methods its class has written."""
    kind: type = type(event)
    if not _is_worded_by_seat(kind):
        return event.wording_for(viewer)
    if viewer.seat is not None:
        return event.wording(viewer.seat)
    try:
        # A viewer who is no one seat reads as a seat that the table does not have.
        return event.wording(len(viewer.names))
    except (LookupError, InputError):
        # It looked up the reader's own things, and they have none.
        return ""


@functools.lru_cache(maxsize=1024)
def _is_worded_by_seat(kind: type) -> bool:
    nearest = next(base for base in kind.__mro__ if {"wording", "wording_for"} & {*vars(base)})
    return "wording_for" not in vars(nearest)


@dataclass(frozen=True, slots=True)
class Started(Event):
    """The setup is done. Systems do not run on the setup's own dealing."""

    def wording(self, seat: int) -> str:
        return "The game begins."


@dataclass(frozen=True, slots=True)
class Acted(Event):
    """An action has been applied, and the systems that it set off have run."""

    action: Action
    seat: int

    def wording(self, seat: int) -> str:
        return ""


@dataclass(frozen=True)
class Moved(Event):
    """Cards went from one pile to another. They are listed as they now lie, bottom first."""

    cards: tuple[TableCard, ...]
    source: Pile
    target: Pile

    def wording_for(self, viewer: Viewer) -> str:
        if self.source is self.target:
            return ""
        what = cards_in_words(self._names(viewer))
        return transfer(viewer, what, place_of(self.source), place_of(self.target))

    def _names(self, viewer: Viewer) -> tuple[str | None, ...]:
        """Of each card that the viewer sees, or has watched go from the table into a hand."""
        is_taken_up = self.source.get(Private) is None and self.target.get(Private) is not None
        watchers = sum(1 << seat for seat in viewer.seats) * is_taken_up
        return tuple(
            card.spoken if viewer.sees(card) or card.get(Known, Known(0)).seats & watchers else None
            for card in self.cards
        )


@dataclass(frozen=True, slots=True)
class Flipped(Event):
    """A card was turned over where it lay."""

    card: TableCard

    def wording_for(self, viewer: Viewer) -> str:
        what = f"the {self.card.spoken}" if viewer.sees(self.card) else "a card"
        where = place_of(self.card.pile).words(viewer)
        return f"Turned {'up' if self.card.face_up else 'down'} {what} in {where}."


@dataclass(frozen=True, slots=True)
class Shuffled(Event):
    """A pile was shuffled."""

    pile: Pile

    def wording_for(self, viewer: Viewer) -> str:
        return f"Shuffled {place_of(self.pile).words(viewer)}."


@dataclass(frozen=True, slots=True)
class Paid(Event):
    """Chips went from one pile to another."""

    amount: int
    source: Pile
    target: Pile

    def wording_for(self, viewer: Viewer) -> str:
        source, target = place_of(self.source), place_of(self.target)
        return transfer(viewer, f"{self.amount:,}", source, target, pays=True)


@dataclass(frozen=True, slots=True)
class Sound(Event):
    """Emit it to play a sound, once the cards and chips that are already moving have landed.

    Whatever the rules change after it is not shown until then either. With `seats`, only those who
    play one of them hear it.
    """

    name: str
    seats: Collection[int] | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        if isinstance(self.seats, int):
            raise SetupError(
                f"A Sound takes a list of the seats that hear it. Write [{self.seats}]."
            )
        if self.seats is not None:
            object.__setattr__(self, "seats", tuple(self.seats))
        if self.name not in SOUNDS:
            raise SetupError(unknown("sound", self.name, SOUNDS))

    def wording(self, seat: int) -> str:
        return ""


@dataclass(frozen=True, slots=True)
class Redealt(Event):
    """An empty stock was refilled, which ends pass number `passes` through it."""

    stock: Pile
    passes: int

    def wording_for(self, viewer: Viewer) -> str:
        return f"Pass {self.passes + 1} through {place_of(self.stock).words(viewer)} begins."


@dataclass(frozen=True, slots=True)
class Finished(Event):
    """The game has ended. With no `winners`, it is lost or drawn."""

    winners: tuple[int, ...]
    _names: Sequence[str] = field(default=(), compare=False, repr=False)
    """Each winner's `Label`, or nothing for one who has none."""

    def wording(self, seat: int) -> str:
        labels = dict(zip(self.winners, map(tidied, self._names), strict=False))
        names = (labels.get(n) or player(n) for n in range(max(self.winners, default=0) + 1))
        return self.wording_for(Viewer(seat, (seat,), names=tuple(names)))

    def wording_for(self, viewer: Viewer) -> str:
        if viewer.seat in self.winners and len(self.winners) > max(len(viewer.team), 1):
            return "You share the win."
        return f"{viewer.does(self.winners, 'win')}." if self.winners else "The game is over."
