"""What a check's games have reached, and longer games that try for the rest."""

from collections.abc import Iterator, Mapping, Sequence

from cardecs.ai.hints.finish import may_finish
from cardecs.ai.solving.solver import solve
from cardecs.authoring.watchdog import EndlessRule
from cardecs.cards.chance import Chance
from cardecs.checking.faults import crash
from cardecs.checking.flows import steps_unreached
from cardecs.checking.runs import Deal, Run, Step, choose, drawn_options, legal_steps, record_play
from cardecs.checking.soundness import may_have_dead_ends
from cardecs.rules.declaration import declaration_of
from cardecs.rules.draw import Draw
from cardecs.rules.flow.ask import ANSWERS
from cardecs.rules.game import Game
from cardecs.rules.moves import Move, Play
from cardecs.rules.options import option_name
from cardecs.rules.table import Table
from cardecs.simulation.limits import STRETCH, progress_of

_LONG_GAMES = 3
_ENOUGH_ENDINGS = 2
_TIMES_AS_LONG = 20


def unreached(game: Game, runs: Sequence[Run]) -> list[str]:
    """The end of the game, its actions, systems and steps, so far as no run has come to them."""
    missed = ["the end of the game"] * (_has_an_end(game) and not any(run.is_over for run in runs))
    if kinds := _unmade(game, runs):
        names = [kind.__name__ for kind in kinds]
        missed.append(f"the action{'s' * (len(names) > 1)} {', '.join(names)}")
    heard = {kind for run in runs for kind in run.events}
    systems = declaration_of(game).systems
    if idle := [s for on, s in systems if not any(issubclass(kind, on) for kind in heard)]:
        names = [getattr(system, "__name__", repr(system)) for system in idle]
        missed.append(f"the system{'s' * (len(names) > 1)} {', '.join(names)}")
    return [*missed, *steps_unreached(game, {at for run in runs for at in run.reached})]


def play_on(
    game: Game, runs: list[Run], seed: int, options: Mapping[str, object], most: int
) -> None:
    """Add long games to the runs, until some have ended and all is reached, or that seems vain."""
    wanted, left = min(len(runs), _ENOUGH_ENDINGS) * _has_an_end(game), most * _TIMES_AS_LONG
    for number in range(len(runs), len(runs) + min(len(runs), _LONG_GAMES)):
        missed, ended = unreached(game, runs), sum(run.is_over for run in runs)
        if any(run.crash for run in runs) or (not missed and ended >= wanted) or left <= 0:
            return
        own_seed, chosen = (seed + number) % (1 << 32), _with_an_end(game, options)
        if ended:
            # What is left may lie behind an option.
            chosen = drawn_options(game, own_seed, chosen, Chance(own_seed))
        run = _long_game(Deal(game, own_seed, chosen), _unmade(game, runs), left)
        left -= len(run.steps)
        is_an_ending = run.is_over and ended < wanted
        is_stuck = run.is_stuck and not may_have_dead_ends(game, [run])
        if run.crash or is_stuck or is_an_ending or unreached(game, [*runs, run]) != missed:
            runs.append(run)


def _has_an_end(game: Game) -> bool:
    """A game that takes checkpoints has said that it never ends, unless an option ends it."""
    declared = declaration_of(game)
    return declared.saving.checkpoint is None or bool(declared.simulation_options)


def _unmade(game: Game, runs: Sequence[Run]) -> list[type]:
    made = {Move, Play, Draw, *ANSWERS, *(type(step.action) for run in runs for step in run.steps)}
    return [kind for kind in declaration_of(game).actions.values() if kind not in made]


def _with_an_end(game: Game, given: Mapping[str, object]) -> Mapping[str, object]:
    """An endless game has options that end it, and a count among them is kept low."""
    declared = declaration_of(game)
    fixed = {option_name(key, declared.options) for key in given}
    ending: dict[str, object] = {}
    for key, value in declared.simulation_options.items():
        option = declared.options[option_name(key, declared.options)]
        if option.name not in fixed:
            ending[key] = value
            if isinstance(option.choices, range) and isinstance(value, int):
                ending[key] = min(value, option.choices[:9][-1])
    return ending | dict(given)


def _long_game(deal: Deal, unmade: list[type], most: int) -> Run:
    run, chance = Run(deal, is_long=True), Chance(deal.seed, draws=1 << 31)

    def at_random(table: Table) -> Iterator[Step]:
        progress = None
        while len(run.steps) < most and (legal := legal_steps(table)):
            if len(run.steps) % STRETCH == 0:
                before, progress = progress, progress_of(table)
                if progress == before:
                    return
            step = choose(table, [s for s in legal if type(s.action) in unmade] or legal, chance)
            if type(step.action) in unmade:
                unmade.remove(type(step.action))
            yield step

    line = None
    try:
        table = deal.start()
        if declaration_of(deal.game).hints and may_finish(table):
            # Random play seldom wins a patience.
            line = solve(table, tries=most)
    except (Exception, SystemExit, EndlessRule) as error:
        run.crash = crash(error, "in a search for a win")
        return run
    record_play(run, lambda table: at_random(table) if line is None else (Step(a, 0) for a in line))
    return run
