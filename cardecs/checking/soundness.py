"""The properties that need only the table: cards, undo, display systems and being stuck."""

from collections import Counter
from collections.abc import Sequence

from cardecs._util.text import listed
from cardecs.cards.card import Card
from cardecs.checking.faults import FaultError
from cardecs.checking.runs import Moment, Run, Step, is_legal, legal_steps, tried, word_event
from cardecs.checking.snapshots import contrasted, described, difference, snapshot
from cardecs.pages import Pages
from cardecs.rules.bookkeeping import Drawn
from cardecs.rules.declaration import declaration_of, extension_of
from cardecs.rules.engine import engine_of, history_of
from cardecs.rules.entities import TableCard
from cardecs.rules.game import Game
from cardecs.rules.journal import Beat
from cardecs.rules.starting import start_unwatched
from cardecs.rules.table import Table

_OPENING = 16
_DRAWS_OF_A_SHUFFLE = 8
_OUTSIDE_THE_TABLE = (
    "Keep all state in components, not in a global, a closure, an attribute or a clock."
)


def examine_rules(moment: Moment) -> None:
    """Call what play alone does not: the pages, the help, and the step that is under suspicion."""
    table = moment.table
    _legal(table)
    pages_of(table)
    if moment.at == 0:
        _require_luck_to_count(moment)
    if table.over and declaration_of(table.game).wins is not None:
        _require_winners_as_declared(table)
    if moment.step is not None:

        def word(beat: Beat, undoing: bool) -> None:
            word_event(beat, table.seats * (not undoing))

        history_of(table).subscribe(word)
        try:
            with tried(table, moment.step):
                pass
        finally:
            history_of(table).unsubscribe(word)


def _require_luck_to_count(moment: Moment) -> None:
    """`table.shuffled(deck)` on a line by itself reads like a shuffle, and does nothing."""
    deal = moment.run.deal
    if moment.table.need(Drawn).count < _DRAWS_OF_A_SHUFFLE:
        return
    # A deck-builder may begin with ten of one card.
    if all(len({card.code for card in pile}) < 2 for pile in moment.table.piles()):
        return
    others = (deal._replace(seed=deal.seed + step).start() for step in range(1, 4))
    if all(snapshot(other) == moment.run.states[0] for other in others):
        raise FaultError(
            "The setup shuffles, but every seed deals the same. table.shuffled returns a new "
            "list, so keep it: deck = table.shuffled(deck)."
        )


def _require_winners_as_declared(table: Table) -> None:
    scores, wins = table.scores, declaration_of(table.game).wins
    worst = (max if wins == "lowest" else min)(scores)
    at_the_bottom = [seat for seat, score in enumerate(scores) if score == worst]
    if len(at_the_bottom) < len(scores) and table.winners == at_the_bottom:
        raise FaultError(
            f"The game says that the {wins} score wins, but with scores of {listed(scores)} it was "
            f"won by seat {listed(table.winners)}. Mend wins=, or else the call of table.finish."
        )


def pages_of(table: Table) -> list[object]:
    pages = extension_of(table.game, Pages)
    return [*(write(table) for _, write in pages.tabs), *(pages.help(table) if pages.help else ())]


def examine_cards(moment: Moment) -> None:
    table, step = moment.table, moment.step
    before = _cards_of(table)
    if step is None:
        return
    with tried(table, step):
        after = _cards_of(table)
    if before == after or not declaration_of(table.game).conserves_cards:
        return
    old, new = (Counter(card.code for card in cards.values()) for cards in (before, after))
    if old != new:
        changes = {"gone": old - new, "new": new - old}
        told = [
            f"{listed(sorted(cards.elements()))} {'is' if cards.total() == 1 else 'are'} {how}"
            for how, cards in changes.items()
            if cards
        ]
        raise FaultError(
            f"After {step}, {listed(told)}. Move cards to a pile, or else say that the game "
            "adds, removes or changes cards: Game(conserves_cards=False).",
            is_after=True,
        )


def _cards_of(table: Table) -> dict[TableCard, Card]:
    lying = [card for pile in table.piles() for card in pile]
    cards = {card: card.card for card in lying}
    if len(cards) < len(lying):
        ((twice, _),) = Counter(lying).most_common(1)
        where = listed(repr(pile.name) for pile in table.piles() for card in pile if card is twice)
        raise FaultError(f"The {twice.spoken} lies in {where} at once.", is_after=True)
    return cards


def examine_undo(moment: Moment) -> None:
    """State outside the table survives an undo, so it shows when the step is made again."""
    table, step, before = moment.table, moment.step, snapshot(moment.table)
    if changed := difference(moment.run.states[moment.at], before):
        raise FaultError(
            "The same game, played again with each action undone and redone, ends differently: "
            "{} has {} the first time, and {} the second. ".format(*changed)
            + _OUTSIDE_THE_TABLE
        )
    if step is None:
        if moment.at < len(moment.run.steps):
            raise FaultError(
                f"The same game, played again, refuses {moment.run.steps[moment.at]}. "
                + _OUTSIDE_THE_TABLE
            )
        return
    legal = _legal(table) if moment.at in moment.run.sample else None
    with tried(table, step):
        after = snapshot(table)
    if changed := difference(before, snapshot(table)):
        problem = "{} has {} before it, and {} once it is undone".format(*changed)
    elif legal is not None and (changed := _legal_difference(legal, _legal(table))):
        problem = "{} has {} before it, and in its place {} once it is undone".format(*changed)
    elif not is_legal(table, step):
        problem = "once it is undone, it is refused"
    else:
        with tried(table, step):
            changed = difference(after, snapshot(table))
        if changed is None:
            return
        problem = "after it {} has {}, but after undoing it and doing it again, {}".format(*changed)
    raise FaultError(f"Undo misses {step}: {problem}. {_OUTSIDE_THE_TABLE}", is_after=True)


def examine_displays(moment: Moment) -> None:
    """Play the run with its display systems and without, side by side."""
    run = moment.run
    shown = run.deal.start()
    unshown = start_unwatched(run.deal.game, run.deal.seed, run.deal.options)
    for at, step in enumerate([*run.steps, None]):
        changed = _play_difference(shown, unshown)
        is_allowed = step is not None and is_legal(shown, step) and is_legal(unshown, step)
        if at in run.sample or at < _OPENING or not is_allowed:
            changed = changed or _legal_difference(_legal(shown), _legal(unshown))
        if changed:
            fault = FaultError(
                "With the display systems {} has {}, and without them, as in a simulation, "
                "it has {} instead. ".format(*changed)
                + "Make whatever the rules read in a @game.system."
            )
            fault.at = at
            raise fault
        if step is None or not is_allowed:
            return
        for table in (shown, unshown):
            engine_of(table).do(*step)


def _play_difference(one: Table, other: Table) -> tuple[str, str, str] | None:
    """Components and chips may be only for show, until a rule reads them."""

    def facts(table: Table) -> dict[str, object]:
        return {
            "the turn": table.turn,
            "the score": table.scores,
            "the list of winners": table.over and table.winners,
            "the result": table.over and list(declaration_of(table.game).result_of(table)),
            "the count of random draws": table.need(Drawn).count,
            **{
                f"the pile {pile.name!r}": [(card.card, card.face_up) for card in pile]
                for pile in table.piles()
                if pile
            },
        }

    first, second = facts(one), facts(other)
    for name in first | second:
        if first.get(name) != second.get(name):
            return name, *contrasted(described(first.get(name)), described(second.get(name)))
    return None


def may_have_dead_ends(game: Game, runs: Sequence[Run]) -> bool:
    """The table tells a lone player of a dead end, but only in a game that it may search."""
    is_alone = all("seat 1" not in run.states[0] for run in runs if run.is_stuck)
    return is_alone and declaration_of(game).hints and any(run.steps for run in runs)


def examine_end(moment: Moment) -> None:
    table = moment.table
    if table.over or legal_steps(table):
        return
    seat = table.turn or 0
    who = "no seat has a" if table.turn is None else f"it is seat {seat}'s turn, and it has no"
    reasons = [f"{described(a)}: {why}" for a, why in engine_of(table).offered(seat)][:4]
    raise FaultError(
        "\n".join(
            [
                f"The game is not over, but {who} legal action. "
                "Call table.finish, pass the turn, or offer an action.",
                *reasons,
            ]
        )
    )


def _legal(table: Table) -> set[Step]:
    return {Step(a, seat) for seat in range(table.seats) for a in table.legal_actions(seat)}


def _legal_difference(one: set[Step], other: set[Step]) -> tuple[str, str, str] | None:
    if one == other:
        return None
    place = "the list of legal actions"
    return difference(*({place: frozenset(map(str, steps))} for steps in (one, other)))
