"""No hidden card leaks: a seat is told the same on tables that differ only in what it cannot see.

Rules may act on a hidden card, as a dealer who peeks does. So once the two tables part in play
itself (where cards lie, which are seen, the turn, scores or chips), nothing more is compared.
"""

import contextlib
import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec import structs

from cardecs._util.text import listed
from cardecs.cards.card import Card
from cardecs.cards.chance import Chance
from cardecs.checking.faults import FaultError
from cardecs.checking.flows import cards_in_pushed_steps
from cardecs.checking.legality import what_is_offered
from cardecs.checking.probes import Probes, any_of, fields_of
from cardecs.checking.runs import Deal, Moment, Step, is_legal, tried
from cardecs.checking.snapshots import contrasted, described
from cardecs.checking.soundness import pages_of
from cardecs.components.chips import Chips
from cardecs.errors import InputError
from cardecs.protocol.update import Update
from cardecs.protocol.views import PileView, Status
from cardecs.rules.actions import Action
from cardecs.rules.bookkeeping import Known
from cardecs.rules.declaration import declaration_of
from cardecs.rules.determinize import Unknowns
from cardecs.rules.engine import engine_of, history_of
from cardecs.rules.entities import TableCard
from cardecs.rules.feed import Feed
from cardecs.rules.starting import start_table
from cardecs.rules.table import Table
from cardecs.rules.viewer import viewer_of
from cardecs.rules.views import shown_to

Told = dict[str, str]
"""What a seat is told, by where it is told it."""

_MEND = (
    "Use only cards that the seat sees (card.is_seen_by), or mark the component @secret. "
    "If play reveals this on purpose, say what it rules out in @game.could_be."
)
_PROBES_A_KIND = 3
_OTHER_DEALS = 2


class Leaks:
    def __init__(self, probes: Probes) -> None:
        self._probes = probes
        self.compared = 0

    def examine(self, moment: Moment) -> None:
        table, step, chance = moment.table, moment.step, moment.chance
        if table.over:
            return
        actor, onlooker = step.seat if step else table.turn or 0, chance.below(table.seats)
        for seat in dict.fromkeys([actor, onlooker]):
            if moment.at == 0:
                self._compare_deals(moment.run.deal, table, seat, chance)
            self._compare_positions(table, seat, chance)
            if step is not None:
                self._compare_steps(table, seat, step, chance)

    def _compare_deals(self, deal: Deal, table: Table, seat: int, chance: Chance) -> None:
        """What the setup writes is there before any exchange, so it needs another shuffle."""
        seen = {card.code for pile in table.piles() for card in pile if card.is_seen_by(seat)}
        for _ in range(_OTHER_DEALS):
            other = _dealt_otherwise(deal, seen, chance)
            mine, theirs = table.view(seat), other.view(seat)
            is_alike = _play(mine.piles, mine.status) == _play(theirs.piles, theirs.status)
            if is_alike and _could_all_be(table, zip(_cards(table), _cards(other), strict=True)):
                real, imagined = (_shown(view.piles, view.status) for view in (mine, theirs))
                self._require_same(seat, real, imagined)

    def _compare_positions(self, table: Table, seat: int, chance: Chance) -> None:
        offered = sorted((action for action, _ in engine_of(table).offered(seat)), key=described)
        probes = list(self._probes.near(offered, table, chance, _PROBES_A_KIND))
        real, imagined = _answers(table, seat, probes), None
        # An exchange can break what the rules assume, and that is for could_be to prevent.
        with (
            _exchanged(table, seat, chance, ()) as moved,
            contextlib.suppress(Exception, SystemExit),
        ):
            imagined = _answers(table, seat, probes) if moved else None
        if imagined is not None:
            self._require_same(seat, real, imagined)

    def _compare_steps(self, table: Table, seat: int, step: Step, chance: Chance) -> None:
        cards = [(card, card.pile) for card in _cards(table)]
        with watched(table, seat, step) as real:
            pushed = other_pushed = cards_in_pushed_steps(table)
            carried = [card for card, pile in cards if card not in pile.cards]
            # By the cards themselves, as one that leaves a hand takes another's handle.
            seen = {
                engine_of(table).pieces.cards[number]
                for beat in history_of(table).done[-1].beats
                for number, kind, _, after in beat.changes
                if kind is Known and after is not None and after.seats >> seat & 1
            }
        revealed = [card for card, _ in cards if card in seen or card.is_seen_by(seat)]
        named = [card for card in carried if card.is_seen_by(step.seat)]
        imagined = None
        with (
            _exchanged(table, seat, chance, revealed) as moved,
            contextlib.suppress(Exception, SystemExit),
        ):
            twin = _renamed(step, {card.code: moved[card].code for card in named if card in moved})
            if moved and is_legal(table, twin):
                with watched(table, seat, twin) as imagined:
                    other_pushed = cards_in_pushed_steps(table)
        if imagined is None or _course(real) != _course(imagined):
            return
        if declaration_of(table.game).could_be:
            with tried(table, step):
                there = set(_cards(table))
                if not _could_all_be(table, [p for p in moved.items() if there.issuperset(p)]):
                    return
        self._require_same(seat, _news(real), _news(imagined), step)
        if hidden := [code for code in pushed if code not in other_pushed]:
            raise FaultError(
                f"After {step}, a step that is pushed holds {listed(hidden)}, which seat {seat} "
                "cannot see, and its bot could. Keep that in a @secret component of the player's.",
                is_after=True,
            )

    def _require_same(self, seat: int, real: Told, other: Told, step: Step | None = None) -> None:
        self.compared += 1
        for where in real | other:
            if real.get(where) != other.get(where):
                one, another = contrasted(real.get(where, ""), other.get(where, ""))
                raise FaultError(
                    f"{f'After {step}, seat' if step else 'Seat'} {seat} can tell hidden cards "
                    f"from {where}: {one}. With those cards exchanged, it is: {another}.\n{_MEND}",
                    is_after=step is not None,
                )


@contextlib.contextmanager
def _exchanged(
    table: Table, seat: int, chance: Chance, fixed: Sequence[TableCard]
) -> Iterator[dict[TableCard, TableCard]]:
    """The table with the seat's unknown cards dealt anew. It gives each place's new card.

    Unlike an imagined table, this keeps the generator and the display systems.
    """

    def exchange() -> None:
        known = {card: card.get(Known, Known(0)) for card in fixed}
        for card, by in known.items():
            card.set(Known(by.seats | 1 << seat))
        unknowns = Unknowns(table, seat)
        for card, by in known.items():
            card.set(by)
        unknowns.deal(chance)

    before = _cards(table)
    beats = engine_of(table).attempt_change(exchange)
    try:
        yield {old: new for old, new in zip(before, _cards(table), strict=True) if old is not new}
    finally:
        engine_of(table).revert(beats)


@contextlib.contextmanager
def watched(table: Table, seat: int, step: Step) -> Iterator[list[Update]]:
    """The table after a step, which is then taken back. It gives what the seat was sent."""
    # A log is recalled by playing the history again, which would undo part of an exchange.
    history = history_of(table)
    past = history.origin.beats, history.done
    history.origin.beats, history.done = (), []
    feed = Feed(table, seat)
    history.origin.beats, history.done = past
    feed.take()
    try:
        with tried(table, step):
            updates = feed.take()
            feed.close()
            yield updates
    finally:
        feed.close()


def _dealt_otherwise(deal: Deal, seen: set[str], chance: Chance) -> Table:
    """The same seed, but every shuffle of the setup leaves the unseen cards in another order."""

    def rearrange(order: list[Any]) -> None:
        places = range(len(order))
        if all(isinstance(item, Card | TableCard) for item in order):
            free = [i for i in places if order[i].code not in seen]
        else:
            # Which cards these stand for is unknown, and a few may well all stay hidden.
            free = list({any_of(places, chance), 0, places[-1]})
        for place, item in zip(free, chance.shuffled([order[i] for i in free]), strict=True):
            order[place] = item

    return start_table(deal.game, deal.seed, deal.options, after_shuffling=rearrange)


def _cards(table: Table) -> list[TableCard]:
    return [card for pile in table.piles() for card in pile]


def _could_all_be(table: Table, pairs: Iterable[tuple[TableCard, TableCard]]) -> bool:
    could_be = declaration_of(table.game).could_be
    if not could_be:
        return True
    own = {card.code: card for card in _cards(table)}
    return all(
        narrow(table, place, card if card.table is table else own.get(card.code, place))
        for narrow in could_be
        for place, card in pairs
        if place.code != card.code
    )


def _renamed(step: Step, codes: dict[str, str]) -> Step:
    """Another seat that names a card of its own would name the one that it holds in its place."""

    def renamed(value: object) -> object:
        if isinstance(value, tuple):
            return tuple(map(renamed, value))
        return codes.get(value, value) if isinstance(value, str) else value

    action: Any = step.action
    fields = {name: renamed(value) for name, value in fields_of(action).items()}
    return Step(dataclasses.replace(action, **fields), step.seat)


def _answers(table: Table, seat: int, probes: Sequence[Action]) -> Told:
    view = table.view(seat)
    told = _shown(view.piles, view.status)
    if table.seats > 1:
        # What is hidden from any seat is hidden from a spectator too.
        watched = _shown(*shown_to(table, viewer_of(table, ())))
        told |= {f"{where}, as a spectator": text for where, text in watched.items()}
    told["what it is offered"] = "; ".join(sorted(what_is_offered(table, seat)))
    for probe in probes:
        try:
            answer = table.refusal(probe, seat)
        except InputError as error:
            answer = str(error)
        told[f"the refusal of {described(probe)}"] = repr(answer)
    # A page is written for no seat in particular, and read by the first.
    return told | ({"a page": described(tuple(pages_of(table)))} if seat == 0 else {})


def _shown(piles: Iterable[PileView], status: Status) -> Told:
    holders = {"the table": status.components}
    holders |= {f"seat {seat}": held for seat, held in enumerate(status.seats)}
    for pile in piles:
        holders[f"the pile {pile.name!r}"] = pile.components
        bearing = ((i, card) for i, card in enumerate(pile.cards) if any(card.components))
        holders |= {f"the card {pile.name}#{i}": card.components for i, card in bearing}
    return {
        f"the {type(component).__name__} on {holder}": described(component)
        for holder, components in holders.items()
        for component in components
    }


def _news(updates: Sequence[Update]) -> Told:
    """Each thing's values in order, since one table may need an update that the other does not."""
    told: dict[str, list[str]] = {}
    for update in updates:
        for where, text in _shown(update.piles, update.status).items():
            if told.setdefault(where, [])[-1:] != [text]:
                told[where].append(text)
        for field in structs.fields(Update):
            value = getattr(update, field.name)
            if field.name not in ("status", "piles") and value != field.default:
                where = "an event's " + field.name
                told.setdefault(where, []).append(described(value))
    return {where: " then ".join(texts) for where, texts in told.items()}


def _play(piles: Iterable[PileView], status: Status) -> dict[str | None, object]:
    facts: dict[str | None, object] = {
        None: (status.turn, status.scores, status.over, status.winners)
    }
    for pile in piles:
        cards = [(card.handle, card.card) for card in pile.cards]
        facts[pile.name] = cards, pile.components.get(Chips, Chips()).amount
    return facts


def _course(updates: Sequence[Update]) -> list[dict[str | None, object]]:
    """The play of an action, without the updates that only change what is written."""
    course = [_play(update.piles, update.status) for update in updates if update.motion != "none"]
    return course + [_play((), update.status) for update in updates[-1:]]
