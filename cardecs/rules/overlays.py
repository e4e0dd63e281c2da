"""What is shown to one viewer and is not on the table: a game's overlays, and its caption."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from msgspec import structs

from cardecs._util.text import quote
from cardecs.components.layout import Label
from cardecs.components.secrecy import internal, secrecy
from cardecs.components.validation import require_component
from cardecs.errors import SetupError
from cardecs.protocol.views import CardView, Components, PileView, Status
from cardecs.rules.bookkeeping import TABLE
from cardecs.rules.callbacks import taking
from cardecs.rules.changing import is_same
from cardecs.rules.entities import Entity, Pile, TableCard
from cardecs.rules.events import Event, wording_of
from cardecs.rules.hiding import handle_of
from cardecs.rules.viewer import Viewer

if TYPE_CHECKING:
    from cardecs.rules.table import Table

Drawing = Callable[["Table", Viewer], Iterable[tuple[Entity, object]]]
Drawn = dict[int, tuple[object, ...]]
"""Components by their entity. A card goes by minus its handle, so they cannot follow it unseen."""


@internal
@dataclass(frozen=True, slots=True)
class Caption:
    """On the table: a status line that each viewer reads in this event's words for them."""

    event: Event

    def __post_init__(self) -> None:
        if not isinstance(self.event, Event):
            raise SetupError(
                f"A Caption takes an event, not {quote(self.event)}. "
                "For words that everyone reads alike, set a Label."
            )


class Overlay(NamedTuple):
    """A function that yields what a viewer is shown, and what it runs on in mid-action."""

    draw: Drawing
    on: tuple[type, ...]


def declared(draw: Drawing, on: object) -> Overlay:
    kinds = on if isinstance(on, tuple) else (on,)
    if not all(isinstance(kind, type) and issubclass(kind, Event) for kind in kinds):
        raise SetupError(f"An overlay runs on kinds of event, not on {quote(on)}. Write on=Moved.")
    if not inspect.isgeneratorfunction(
        inspect.unwrap(taking(draw, "An overlay", "table", "viewer"))
    ):
        raise SetupError(
            "An overlay sets nothing on the table. It yields what to show, and where: "
            "yield table['deck'], Badge('52 left')."
        )
    return Overlay(draw, kinds)


class Overlays:
    """All that a game has drawn over one viewer's view."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._overlays = [Overlay(_caption, (Caption,)), *table.game._declaration.overlays]
        self._each: list[Drawn] = [{} for _ in self._overlays]
        self._all: Drawn = {}
        self._merged: dict[int, tuple[Components, Components]] = {}

    def refresh(self, viewer: Viewer, causes: list[type] | None = None) -> set[int]:
        """Run those that these set off, or else all. Return the keys of what has changed."""
        each, changed = list(self._each), set[int]()
        for index, (draw, on) in enumerate(self._overlays):
            if causes is None or (causes and any(issubclass(cause, on) for cause in causes)):
                old, new = each[index], self._drawn(draw, viewer)
                changed.update(key for key in old | new if not is_same(old.get(key), new.get(key)))
                each[index] = new
        self._each = each
        for key in changed:
            self._merged.pop(key, None)
            self._all[key] = tuple(part for drawn in each for part in drawn.get(key, ()))
            if not self._all[key]:
                del self._all[key]
        return changed

    def over_pile(self, pile: Pile, view: PileView) -> PileView:
        if not self._all:
            return view
        cards = [
            CardView(card.handle, card.card, self._over(-card.handle, card.components))
            if -card.handle in self._all
            else card
            for card in view.cards
        ]
        return PileView(view.name, tuple(cards), self._over(pile._number, view.components))

    def over_status(self, status: Status) -> Status:
        if not self._all:
            return status
        seats = tuple([self._over(n, seen) for n, seen in enumerate(status.seats, TABLE + 1)])
        return structs.replace(status, seats=seats, components=self._over(TABLE, status.components))

    def _over(self, key: int, seen: Components) -> Components:
        if key not in self._all:
            return seen
        if key not in self._merged or self._merged[key][0] is not seen:
            self._merged[key] = seen, Components([*seen, *self._all[key]])
        return self._merged[key][1]

    def _drawn(self, draw: Drawing, viewer: Viewer) -> Drawn:
        drawn: Drawn = {}
        for pair in draw(self._table, viewer):
            entity, component = pair if type(pair) is tuple and len(pair) == 2 else (None, None)
            if not isinstance(entity, Entity) or secrecy(component) == "internal":
                raise SetupError(
                    f"An overlay yielded {quote(pair)}. Yield the table, a seat, a pile or a card, "
                    "and then a component that is shown: yield table['deck'], Badge('52 left')."
                )._suspecting(draw)
            if not type(component).__module__.startswith("cardecs.components."):
                require_component(component, "An overlay")
            key = -handle_of(entity, viewer.seats) if type(entity) is TableCard else entity._number
            drawn[key] = *drawn.get(key, ()), component
        return drawn


def _caption(table: Table, viewer: Viewer) -> Iterator[tuple[Entity, object]]:
    if (caption := table.get(Caption)) is not None:
        yield table, Label(wording_of(caption.event, viewer))
