"""Seeded random games, and walking through one again."""

import functools
import itertools
import random
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from cardecs.authoring.watchdog import EndlessRule
from cardecs.cards.chance import Chance
from cardecs.checking.faults import FaultError, crash
from cardecs.checking.flows import where_it_waits
from cardecs.checking.probes import any_of, any_value, as_a_player_might, has_form
from cardecs.checking.snapshots import Snapshot, described, snapshot
from cardecs.errors import InputError, RefusedError
from cardecs.protocol.fields import Option
from cardecs.protocol.names import player
from cardecs.rules.actions import Action
from cardecs.rules.declaration import declaration_of
from cardecs.rules.engine import engine_of, history_of
from cardecs.rules.events import Started, wording_of
from cardecs.rules.flow.steps import Written
from cardecs.rules.game import Game
from cardecs.rules.journal import Beat
from cardecs.rules.options import option_name, read_options
from cardecs.rules.starting import start_unwatched
from cardecs.rules.table import Table
from cardecs.rules.viewer import Viewer

_POSITIONS_A_GAME = 10
_END_OF_A_LONG_GAME = 60
_TRIES_AT_OPTIONS = 5
_OF_A_FORM = 0.1
_OF_THE_FAVOURITE = 6


class Step(NamedTuple):
    action: Action
    seat: int

    def __str__(self) -> str:
        return f"seat {self.seat}'s {described(self.action)}"


class Deal(NamedTuple):
    game: Game
    seed: int
    options: Mapping[str, object]

    def start(self) -> Table:
        return self.game.start(seed=self.seed, options=self.options)


@dataclass(eq=False)
class Run:
    """A game as it was played. It has a state before each step, and one after the last.

    `pending` is a step that was about to be made: the one that raised, or the one under suspicion.
    """

    deal: Deal
    steps: list[Step] = field(default_factory=list)
    states: list[Snapshot] = field(default_factory=list)
    crowding: list[dict[str, int]] = field(default_factory=list)
    events: dict[type, int] = field(default_factory=dict)
    """Each kind of event that systems could hear, with the step that first made one."""
    reached: set[Written | None] = field(default_factory=set)
    """Where the flow's functions that ran, and its questions that were asked, are written."""
    answered: dict[int, Written | None] = field(default_factory=dict)
    """For each step, where the flow's wait for it is written."""
    is_long: bool = False
    pending: Step | None = None
    crash: FaultError | None = None
    is_over: bool = False
    is_stuck: bool = False
    used_random: bool = False

    @functools.cached_property
    def sample(self) -> set[int]:
        """Where the costly questions are asked: both ends, then steps of every kind in turn."""
        by_kind: dict[object, list[int]] = {}
        for at in chance_at(self, len(self.states)).shuffled(range(len(self.steps))):
            kind = type(self.steps[at].action), self.answered.get(at)
            by_kind.setdefault(kind, []).append(at)
        in_turn = sorted((turn, at) for ats in by_kind.values() for turn, at in enumerate(ats))
        firsts = (min(ats) for ats in by_kind.values())
        count = min(_POSITIONS_A_GAME, len(self.steps) // 4 + 3)
        return {0, len(self.steps), *firsts, *(at for _, at in in_turn[:count])}

    @property
    def moments(self) -> set[int] | range:
        """Where the cheap questions are asked. A long game is played for its end."""
        everywhere = range(len(self.states))
        if not self.is_long:
            return everywhere
        return {*self.sample, *self.events.values(), *everywhere[-_END_OF_A_LONG_GAME:]}

    def note(self, table: Table) -> None:
        state = snapshot(table)
        if self.states:
            # Sharing what has not changed keeps a long game with a big shoe small.
            last = self.states[-1]
            state = {k: old if (old := last.get(k)) == new else new for k, new in state.items()}
        self.states.append(state)
        self.crowding.append({pile.name: len(pile) for pile in table.piles()})


class Moment(NamedTuple):
    """A run's table after `at` steps. Whoever examines it leaves it as it was."""

    run: Run
    at: int
    table: Table
    step: Step | None
    chance: Chance


def legal_steps(table: Table) -> list[Step]:
    """In an order of their own, so that a game which offers from a set is still played the same."""
    return [
        Step(action, seat)
        for seat in range(table.seats)
        for action in sorted(table.legal_actions(seat), key=_name_of)
    ]


_name_of = functools.lru_cache(maxsize=4096, typed=True)(described)


@contextmanager
def tried(table: Table, step: Step) -> Iterator[None]:
    """The table after a legal step, which is then taken back."""
    try:
        engine_of(table).do(*step)
    except (Exception, SystemExit) as error:
        raise crash(error, f"in {step}") from error
    try:
        yield
    finally:
        history_of(table).step_back()
        history_of(table).undone.clear()


def play(
    game: Game, earlier: Sequence[Run], seed: int, options: Mapping[str, object], most: int
) -> Run:
    """The next game of a check. Every other one draws the options that were not given."""
    number, seen = len(earlier), {type(step.action) for run in earlier[:8] for step in run.steps}
    seed = (seed + number) % (1 << 32)
    chance = Chance(seed, draws=1 << 31)
    run = Run(
        Deal(game, seed, drawn_options(game, seed, options, chance) if number % 2 else options)
    )
    # Even play keeps every pile middling, so each game but the first leans on one kind of action.
    kinds = [kind for kind in reversed(declaration_of(game).actions.values()) if kind in seen]
    favourite = kinds[(number - 1) % len(kinds)] if kinds else None

    def at_random(table: Table) -> Iterator[Step]:
        while len(run.steps) < most and (legal := legal_steps(table)):
            yield choose(table, legal, chance, favourite)

    record_play(run, at_random)
    return run


def record_play(run: Run, steps: Callable[[Table], Iterable[Step]]) -> None:
    """Deal the run's game and make these steps, noting each state and how it all ends."""

    def watch(beat: Beat, _: bool) -> None:
        word_event(beat, table.seats)
        run.events.setdefault(type(beat.event), len(run.steps))

    luck = random.getstate()
    try:
        table = run.deal.start()
        history_of(table).subscribe(watch)
        # Systems do not run on the setup's own dealing.
        opening = (type(beat.event) for beat in history_of(table).origin.beats)
        run.events = dict.fromkeys(
            itertools.dropwhile(lambda kind: kind is not Started, opening), 0
        )
        run.note(table)
        if (flow := table._transaction.flow) is not None:
            run.reached = flow.reached
        for run.pending in steps(table):
            run.answered[len(run.steps)] = where_it_waits(table, run.pending.seat)
            engine_of(table).do(*run.pending)
            run.steps.append(run.pending)
            run.pending = None
            run.note(table)
        run.is_over = table.over
        run.is_stuck = not table.over and not legal_steps(table)
    except (Exception, SystemExit, EndlessRule) as error:
        doing = f"in {run.pending}" if run.pending else "" if run.states else "in the setup"
        run.crash = crash(error, doing)
    run.used_random = random.getstate() != luck


def replayed(deal: Deal, steps: Iterable[Step], *, stand_in: bool) -> tuple[Run, Table]:
    """A run of these steps. One that is no longer legal is left out, or has a stand-in."""
    luck = random.getstate()
    run, table = Run(deal), deal.start()
    run.note(table)
    for wanted in steps:
        if is_legal(table, wanted) or stand_in:
            for step in the_likes_of(wanted, table)[:1]:
                engine_of(table).do(*step)
                run.steps.append(step)
                run.note(table)
    run.used_random = random.getstate() != luck
    return run, table


def the_likes_of(step: Step, table: Table) -> list[Step]:
    """The step if it is legal, and otherwise those of its kind that are."""
    if is_legal(table, step):
        return [step]
    return [other for other in legal_steps(table) if type(other.action) is type(step.action)]


def is_legal(table: Table, step: Step) -> bool:
    try:
        return table.refusal(*step) is None
    except InputError:
        return False


def moments(run: Run, wanted: Container[int]) -> Iterator[Moment]:
    """Play it again, stopping at each wanted number of steps. A refused step is its last stop."""
    table = run.deal.start()
    for at, step in enumerate([*run.steps, None]):
        is_lost = step is not None and not is_legal(table, step)
        if at in wanted or is_lost:
            yield Moment(run, at, table, None if is_lost else step, chance_at(run, at))
        if step is None or is_lost:
            return
        try:
            engine_of(table).do(*step)
        except RefusedError:
            # Trying it changed something outside the table, which is for the undo check to say.
            return


def chance_at(run: Run, at: int) -> Chance:
    return Chance(run.deal.seed, draws=(1 << 30) + (at << 16))


def word_event(beat: Beat, seats: int) -> None:
    """A table calls an event's wording only for a watcher, so one that raises would go unseen."""
    if beat.event is not None:
        for seat in range(seats):
            beat.event.wording(seat)
        if seats:
            wording_of(beat.event, Viewer(None, (), names=tuple(map(player, range(seats)))))


def choose(table: Table, legal: list[Step], chance: Chance, favourite: type | None = None) -> Step:
    """By kind first, so that one Fold is not lost among fifty Raises."""
    by_kind: dict[type, list[Step]] = {}
    for step in legal:
        by_kind.setdefault(type(step.action), []).append(step)
    weights = {
        # A form is a change of settings, which would keep starting the game afresh.
        kind: _OF_A_FORM
        if has_form(steps[0].action, table, steps[0].seat)
        else len(steps) ** 0.5 * (_OF_THE_FAVOURITE if kind is favourite else 1)
        for kind, steps in by_kind.items()
    }
    legal = by_kind[chance.pick(weights) or type(legal[0].action)]
    step = any_of(legal, chance)
    varied = Step(as_a_player_might(step.action, table, step.seat, chance), step.seat)
    return varied if varied != step and is_legal(table, varied) else step


def _brief(option: Option) -> Option:
    """An option that sets the length of a game is kept low, so that the end is reached."""
    span = option.choices
    return option._replace(choices=span[:4]) if isinstance(span, range) else option


def drawn_options(
    game: Game, seed: int, given: Mapping[str, object], chance: Chance
) -> Mapping[str, object]:
    """Options that the game will start with. It may turn down some that are each in range."""
    declared = declaration_of(game)
    lengths = declared.simulation_options
    fixed = {option_name(key, declared.options) for key in given}
    for _ in range(_TRIES_AT_OPTIONS):
        options = {
            name: any_value(_brief(option) if name in lengths else option, chance)
            for name, option in declared.options.items()
            if option.choices is not None and name.lower() not in fixed and chance.below(3)
        } | dict(given)
        try:
            read_options(declared.options_class, options)
            start_unwatched(game, seed, options)
        except InputError:
            continue
        except (Exception, SystemExit):
            # The run will meet this again, and report it.
            break
        return options
    else:
        return given
    return options
