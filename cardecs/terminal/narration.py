"""What has happened, in as few sentences as will tell it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardecs.rules.events import Moved, cards_in_words
from cardecs.rules.journal import Beat
from cardecs.rules.table import Table
from cardecs.terminal.describing import without_repeats
from cardecs.text import listed


class _Place(NamedTuple):
    name: str
    group: str
    is_owned: bool


class _Moves(NamedTuple):
    """Moves that share a sentence. A card is its name, or None if the seat could not see it."""

    cards: tuple[str | None, ...]
    sources: tuple[_Place, ...]
    targets: tuple[_Place, ...]

    def joined(self, later: "_Moves") -> "_Moves | None":
        """A gathering to one pile, or a deal from one, unless it matters who got which card."""
        cards = self.cards + later.cards
        sources = tuple(dict.fromkeys(self.sources + later.sources))
        targets = tuple(dict.fromkeys(self.targets + later.targets))
        is_alike = len({place.group for place in sources}) == len({p.group for p in targets}) == 1
        is_a_deal = len(sources) == 1 and not (any(cards) and any(p.is_owned for p in targets))
        is_told_whole = all(cards) or not any(cards)
        if is_alike and is_told_whole and (len(targets) == 1 or is_a_deal):
            return _Moves(cards, sources, targets)
        return None

    def __str__(self) -> str:
        what = cards_in_words(self.cards)
        return f"Moved {what} from {_named(self.sources)} to {_named(self.targets)}."


class Narrator:
    """Listens to a table for one seat. Each event is noted as the table stood then."""

    def __init__(self, table: Table, seat: int) -> None:
        self._seat = seat
        self._heard: list[_Moves | str] = []
        table._watchers.append(self._note)

    def take(self) -> Iterator[str]:
        heard, self._heard = self._heard, []
        return without_repeats(map(str, heard))

    def _note(self, beat: Beat, undoing: bool) -> None:
        event, heard = beat.event, self._heard
        if undoing or event is None or not (wording := event.wording(self._seat)):
            return
        if type(event) is not Moved:
            heard.append(wording)
            return
        source, target = (
            _Place(pile.name, pile.group, pile.owner is not None)
            for pile in (event.source, event.target)
        )
        moves = _Moves(event._names_for(self._seat), (source,), (target,))
        if heard and isinstance(heard[-1], _Moves) and (both := heard[-1].joined(moves)):
            heard[-1] = both
        else:
            heard.append(moves)


def _named(places: Sequence[_Place]) -> str:
    if len(places) > 2:
        return f"{len(places)} {places[0].group} piles"
    return listed(place.name for place in places)
