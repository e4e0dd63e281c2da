"""What has happened, in as few sentences as will tell it."""

import itertools
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec import structs

from cardecs._util.text import counted, listed
from cardecs.components.readouts import Log
from cardecs.protocol.names import NO_SEAT
from cardecs.protocol.readouts import readout_lines, without_repeats
from cardecs.protocol.scores import grid_lines, summary
from cardecs.protocol.views import View
from cardecs.rules.announcing import RoundScored
from cardecs.rules.engine import history_of
from cardecs.rules.entities import Pile
from cardecs.rules.events import Event, Flipped, Moved, Shuffled, cards_in_words, wording_of
from cardecs.rules.journal import Beat
from cardecs.rules.log import VERBS, LogWriter
from cardecs.rules.places import Place, place_of, transfer
from cardecs.rules.table import Table
from cardecs.rules.viewer import Viewer, viewer_of
from cardecs.rules.views import shown_to


class _Place(NamedTuple):
    spoken: Place
    group: str


class _Moves(NamedTuple):
    """Moves that share a sentence. A card is its name, or None if the seat could not see it."""

    cards: tuple[str | None, ...]
    sources: tuple[_Place, ...]
    targets: tuple[_Place, ...]
    viewer: Viewer

    def joined(self, later: "_Moves") -> "_Moves | None":
        """A gathering to one pile, or a deal from one, unless it matters who got which card."""
        cards = self.cards + later.cards
        sources = tuple(dict.fromkeys(self.sources + later.sources))
        targets = tuple(dict.fromkeys(self.targets + later.targets))
        is_alike = len({place.group for place in sources}) == len({p.group for p in targets}) == 1
        is_a_deal = len(sources) == 1 and not (
            any(cards) and any(p.spoken.owner is not None for p in targets)
        )
        is_told_whole = all(cards) or not any(cards)
        if is_alike and is_told_whole and (len(targets) == 1 or is_a_deal):
            return _Moves(cards, sources, targets, self.viewer)
        return None

    def __str__(self) -> str:
        source, target = (_as_one(places, self.viewer) for places in (self.sources, self.targets))
        return transfer(self.viewer, cards_in_words(self.cards), source, target)


class _Heard(NamedTuple):
    """An event in words. `cards` are those that it names, if it is one of the table's verbs."""

    words: _Moves | str
    kind: type[Event]
    cards: tuple[str, ...] = ()

    @property
    def is_a_verb(self) -> bool:
        return issubclass(self.kind, VERBS)

    @property
    def is_the_games(self) -> bool:
        return not self.is_a_verb and self.kind.__module__ != Event.__module__


class Narrator:
    """Listens to a table for a seat, or `NO_SEAT`. Each event is noted as the table stood then."""

    def __init__(self, table: Table, seat: int, names: Mapping[int, str] | None = None) -> None:
        self._table, self._names = table, names
        self._seat, self._eyes = seat, () if seat == NO_SEAT else (seat,)
        self._heard: list[_Heard] = []
        self._logged: list[str] = []
        self._lines: list[str] = []
        self._actor = seat
        self._is_credited = False
        """Whether the action that is being heard has already been told as its maker's."""
        self._readouts = readout_lines(self._view())
        self._log = LogWriter(table)
        self._log.recall(viewer_of(table, self._eyes, names))
        history_of(table).subscribe(self._note)

    def take(self) -> list[str]:
        """The news since the last call."""
        lines, self._lines = [*self._lines, *self._told()], []
        self._changes()
        return lines

    def close(self) -> None:
        history_of(self._table).unsubscribe(self._note)

    def _view(self) -> View:
        viewer = viewer_of(self._table, self._eyes, self._names)
        piles, status = shown_to(self._table, viewer)
        return View(self._seat, piles, structs.replace(status, names=viewer.names))

    def _told(self, actor: str = "") -> list[str]:
        """What has been heard. `actor` names whoever acted, if that was another seat."""
        logged, self._logged = self._logged, []
        heard, self._heard = self._heard, []
        heard = _with_deals_in_brief(heard)
        changes = self._changes() if actor else []
        log = self._table.get(Log)
        if log is not None and not log.moves:
            heard = _less_what_the_game_tells(heard)
        if logged and not any(event.is_a_verb for event in heard):
            # The same sentences, in the log's paragraphs.
            is_named = actor.casefold() in " ".join(logged).casefold()
            return list(logged) if is_named else _credited(logged, actor, changes)
        said = list(without_repeats(map(str, _joined(event.words for event in heard))))
        return _credited(said, actor, changes) if actor else said

    def _changes(self) -> list[str]:
        """An action's fields may be secret, so a silent one is told by what the seat sees."""
        before, self._readouts = self._readouts, readout_lines(self._view())
        return [line for line in self._readouts if line not in before]

    def _note(self, beat: Beat, undoing: bool) -> None:
        done = history_of(self._table).done
        viewer = viewer_of(self._table, self._eyes, self._names)
        if undoing:
            if beat.event is not None:
                self._log.erase()
            return
        actor = done[-1].seat if done else self._seat
        if actor != self._seat and self._actor == self._seat and (self._heard or self._logged):
            self._lines += self._told()
        self._actor = actor
        if beat.event is not None:
            self._hear(beat.event, viewer)
        if isinstance(beat.event, RoundScored):
            self._sum_up(viewer)
        if done and beat is done[-1].beats[-1]:
            if actor == self._seat:
                self._changes()
            else:
                self._lines += self._told("" if self._is_credited else viewer.names[actor])
            self._is_credited = False

    def _sum_up(self, viewer: Viewer) -> None:
        """What follows a round's summary, such as the next deal, is nobody's move."""
        is_anothers = self._actor != self._seat and not self._is_credited
        self._lines += self._told(viewer.names[self._actor] if is_anothers else "")
        status = self._view().status
        self._lines += ["", *grid_lines(summary(status, self._seat, is_titled=True)), ""]
        self._is_credited = True

    def _hear(self, event: Event, viewer: Viewer) -> None:
        wording = wording_of(event, viewer)
        self._logged += self._log.write(event, wording, viewer)
        if not wording:
            return
        heard = _Heard(wording, type(event))
        if type(event) is Moved:
            names = event._names(viewer)
            moves = _Moves(names, (_typed(event.source),), (_typed(event.target),), viewer)
            heard = _Heard(moves, Moved, tuple(filter(None, names)))
        elif isinstance(event, Flipped):
            where = place_of(event.card.pile).noun, _typed(event.card.pile).spoken.noun
            seen = (event.card.spoken,) if viewer.sees(event.card) else ()
            heard = _Heard(wording.replace(*where), type(event), seen)
        self._heard.append(heard)


def _with_deals_in_brief(heard: list[_Heard]) -> list[_Heard]:
    """Gathering, shuffling and dealing round a table of zones is one sentence."""
    at = next((n for n, event in enumerate(heard) if event.kind is Shuffled), None)
    if at is None:
        return heard
    dealt = list(itertools.takewhile(_goes_to_a_hand, (event.words for event in heard[at + 1 :])))
    moves = [words for words in dealt if isinstance(words, _Moves)]
    counts = Counter(move.targets for move in moves for _ in move.cards)
    before, after = heard[:at], _with_deals_in_brief(heard[at + 1 + len(dealt) :])
    if not moves or [*counts.values()] != [counts[moves[0].targets]] * len(moves[0].viewer.names):
        return [*heard[: at + 1 + len(dealt)], *after]
    while (
        before and isinstance(last := before[-1].words, _Moves) and last.targets == moves[0].sources
    ):
        before.pop()
    each = counted(counts[moves[0].targets], "card")
    return [*before, _Heard(f"Shuffled, and dealt {each} to each player.", Shuffled), *after]


def _goes_to_a_hand(words: _Moves | str) -> bool:
    return isinstance(words, _Moves) and words.targets[0].spoken.zone == "hand"


def _less_what_the_game_tells(heard: list[_Heard]) -> list[_Heard]:
    """A game's own sentences stand for the moves, but for those of a card that they do not name."""
    told = " ".join(str(event.words) for event in heard if event.is_the_games).casefold()
    if not told:
        return heard
    return [e for e in heard if not e.is_a_verb or any(c.casefold() not in told for c in e.cards)]


def _joined(sentences: Iterable[_Moves | str]) -> list[_Moves | str]:
    joined: list[_Moves | str] = []
    for words in sentences:
        last = joined[-1] if joined else None
        if isinstance(last, _Moves) and isinstance(words, _Moves) and (both := last.joined(words)):
            joined[-1] = both
        elif not (isinstance(words, _Moves) and str(words) == last):
            # A move is left out where the game has just announced it in the same words.
            joined.append(words)
    return joined


def _credited(lines: Sequence[str], actor: str, changes: Sequence[str]) -> list[str]:
    first = next((index for index, line in enumerate(lines) if line), None)
    if first is None:
        return [" ".join([f"{actor} has moved.", *changes])]
    opening = lines[first] if lines[first].startswith(actor) else f"{actor}: {lines[first]}"
    return [*lines[:first], opening, *lines[first + 1 :]]


def _typed(pile: Pile) -> _Place:
    """One of several keeps the name that a player types, whose number may be one less."""
    place = place_of(pile)
    return _Place(place._replace(noun=pile.name) if place.is_numbered else place, pile.group)


def _as_one(places: Sequence[_Place], viewer: Viewer) -> Place:
    if len(places) == 1:
        return places[0].spoken
    both = listed(place.spoken.words(viewer) for place in places)
    return Place(both if len(places) == 2 else f"{len(places)} {places[0].group} piles", None, True)
