"""How well the search bot plays, how even Goldkeeper's decks are, and how long --winnable takes.

    python benchmarks/bots.py [strength] [balance] [winnable] [--duels N] [--jobs J]

Every figure but a time is fixed by its seed. Times are processor time.
"""

import argparse
import contextlib
import statistics
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from cardecs.ai.solving.solver import winnable
from cardecs.authoring.catalogue import find_game
from cardecs.games.goldkeeper.components import LAST_TURN
from cardecs.simulation import simulate
from cardecs.simulation.batches import totals
from cardecs.simulation.results import Results, wilson_interval
from cardecs.simulation.running import hired
from cardecs.simulation.tally import Tally
from cardecs.simulation.trial import Recipe, Trial

EIGHTS = Path(__file__).parent.parent / "examples" / "crazy_eights" / "crazy_eights.py"
PARTS = ("strength", "balance", "winnable")
DUELS = 1200
BALANCE_SEED = 1003
"""No card was tuned on these deals. After tuning, take a seed that has not been used."""
DEALS = 15


def rate(wins: int, games: int) -> str:
    low, high = wilson_interval(wins, games)
    return f"{wins / games:.1%} ({low:.1%} to {high:.1%})"


def wins_of(results: Results, seat: int) -> int:
    assert not results.failed, results.failures
    return round(results.seats[seat].win_rate * results.games)


def strength(jobs: int) -> Iterator[str]:
    yield "| `search` against `random` | Games | Won | Share (95% interval) |"
    yield "|---|---:|---:|---|"
    for name, game, options, games in (
        ("Crazy Eights, one hand for two", EIGHTS, {"players": 2, "hands": 1}, 240),
        ("Goldkeeper", "goldkeeper", {}, 60),
    ):
        wins = 0
        for seat, bots in enumerate((["search", "random"], ["random", "search"])):
            results = simulate(game, games // 2, bots=bots, seed=seat, options=options, jobs=jobs)
            wins += wins_of(results, seat)
        yield f"| {name} | {games} | {wins} | {rate(wins, games)} |"


def self_play(duels: int, jobs: int) -> Results:
    """As `cardecs simulate`: it is slow, so Ctrl-C reports the duels that are done."""
    trial = Trial(Recipe("goldkeeper", {}, ("search",), BALANCE_SEED, None))
    done = Tally(trial.seats)
    with contextlib.suppress(KeyboardInterrupt), hired(jobs, None, []) as crew:
        for done in totals(crew, trial, duels):
            progress = f"{done.games} of {duels} duels, {done.wins[0]} to {done.wins[1]}"
            print(progress, end="\r", file=sys.stderr, flush=True)
    return trial.results(done)


def balance(duels: int, jobs: int) -> Iterator[str]:
    results = self_play(duels, jobs)
    first, lengths, games = results.first_seat, results.lengths, results.games
    assert first is not None
    assert lengths is not None
    order, chaos = wins_of(results, 0), wins_of(results, 1)
    low, high = first.advantage_interval
    stalled = sum(count for turns, count in lengths.counts if turns >= LAST_TURN)
    yield f"| Goldkeeper, `search` against itself | In {games} duels (95% interval) |"
    yield "|---|---|"
    yield f"| Order's wins, and Chaos's | {order} and {chaos} |"
    yield f"| Order's share of decided duels | {rate(order, order + chaos)} |"
    yield f"| Draws | {results.no_winner} |"
    lead = f"{100 * first.advantage:+.1f} points ({100 * low:+.1f} to {100 * high:+.1f})"
    yield f"| The starter's win rate, less the other's | {lead} |"
    turns = f"{lengths.median}, {lengths.mean:.1f}, {lengths.percentile_95}"
    yield f"| Turns: median, mean, 95th percentile | {turns} |"
    yield f"| Duels that reach turn {LAST_TURN} | {stalled} |"


def winnable_deals() -> Iterator[str]:
    yield f"| Seconds to find a winnable deal, over {DEALS} seeds | Median | Worst |"
    yield "|---|---:|---:|"
    for name, game, options in (
        ("Klondike, draw 1", "klondike", {"draw": 1}),
        ("Klondike, draw 3", "klondike", {"draw": 3}),
        ("FreeCell", "freecell", {}),
    ):
        seconds = []
        # Far apart, since a search goes on to the seeds that follow its own.
        for seed in range(1000, 1000 * (DEALS + 1), 1000):
            table, start = find_game(game).start(seed=seed, options=options), time.process_time()
            winnable(table, is_seeded=True)
            seconds.append(time.process_time() - start)
        yield f"| {name} | {statistics.median(seconds):.2f} | {max(seconds):.2f} |"


def report(parts: Sequence[str] = PARTS, duels: int = DUELS, jobs: int = 1) -> Iterator[str]:
    tables = strength(jobs), balance(duels, jobs), winnable_deals()
    for place, part in enumerate(parts):
        yield from [""] if place else []
        yield from tables[PARTS.index(part)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"some of: {' '.join(PARTS)}")
    parser.add_argument("--duels", type=int, default=DUELS, help="how many the balance is from")
    parser.add_argument("--jobs", type=int, default=1, help="how many processes play")
    asked = parser.parse_args()
    if strays := [part for part in asked.parts if part not in PARTS]:
        parser.error(f"There is no part {strays[0]!r}. Name some of: {' '.join(PARTS)}.")
    for line in report(asked.parts or PARTS, asked.duels, asked.jobs):
        print(line, flush=True)
