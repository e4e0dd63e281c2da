"""The feed for a viewer of any seats, with the table turned so that theirs is at the bottom."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from cardecs.components.layout import Fan, Hand, Label, Portrait, Position
from cardecs.components.looks import Size
from cardecs.components.readouts import Badge
from cardecs.components.roles import Owner
from cardecs.components.seating import Zone
from cardecs.protocol.views import Components
from cardecs.rules.entities import Pile
from cardecs.rules.feed import Feed
from cardecs.rules.table import Table
from cardecs.rules.viewer import viewer_of
from cardecs.rules.views import laid_out

_PLACING = frozenset({Position, Fan, Hand, Portrait, Size})
_PINNED = frozenset({Label, Badge})


def feed_for(
    table: Table,
    seats: Iterable[int] = (),
    *,
    names: Mapping[int, str] | None = None,
    curtained: bool = False,
    show_deal: bool = False,
    eyes: Callable[[], Sequence[int]] | None = None,
) -> Feed:
    """The feed for one who plays these seats: none for a spectator, several for open hands.

    The first of them is at the bottom. `names` are the host's, by seat. A `curtained` feed is
    turned in the same way, but shows no seat's secrets, and has no words or effects.
    """
    viewer = viewer_of(table, tuple(seats), names)
    if curtained:
        viewer = replace(viewer, seat=None, seats=())
    kind = _TurnedFeed if viewer.near else Feed
    return kind(table, viewer, names=names, is_silent=curtained, show_deal=show_deal, eyes=eyes)


class _TurnedFeed(Feed):
    """Draws each owned pile in the place of its counterpart, `viewer.near` seats back.

    A pile that has a `Zone` is left as it is, for the stage to place.
    """

    _counterparts: dict[Pile, Pile] | None = None

    def piles_to_redraw(self, changed: Mapping[Pile, set[type]], has_new_piles: bool) -> set[Pile]:
        stale = set(changed)
        if has_new_piles or any(Owner in kinds or Zone in kinds for kinds in changed.values()):
            before, self._counterparts = self._pairs(), None
            stale.update(pile for pile, _ in before.items() ^ self._pairs().items())
        if moved := {pile for pile, kinds in changed.items() if kinds & (_PLACING | _PINNED)}:
            stale.update(pile for pile, other in self._pairs().items() if other in moved)
        return stale

    def placed(self, pile: Pile, seen: Components) -> Components:
        if (other := self._pairs().get(pile)) is None:
            return seen
        own: list[Any] = [c for c in seen if type(c) not in _PLACING]
        for index, component in enumerate(own):
            like: Any = other.get(type(component)) if type(component) in _PINNED else None
            if like is not None and like.side != component.side:
                own[index] = replace(component, side=like.side)
        return Components([*own, *filter(None, map(other.get, _PLACING))])

    def _pairs(self) -> dict[Pile, Pile]:
        """A seat's second pile of a group answers to the other seat's second."""
        if self._counterparts is None:
            owned: dict[tuple[str, int], list[Pile]] = defaultdict(list)
            for pile in laid_out(self.table):
                if pile.owner is not None and pile.get(Zone) is None:
                    owned[pile.group, pile.owner].append(pile)
            self._counterparts = {}
            for (group, owner), piles in owned.items():
                others = owned.get((group, (owner - self.viewer.near) % self.table.seats), ())
                self._counterparts.update(zip(piles, others, strict=False))
        return self._counterparts
