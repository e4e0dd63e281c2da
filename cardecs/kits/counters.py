"""Numbers that a player has for a turn, such as coins and actions."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import cardecs as cx


@dataclass(frozen=True, slots=True)
class Counts:
    """On a seat: each of its counters, by name."""

    values: tuple[tuple[str, int], ...] = ()


def counter(player: cx.Player, name: str) -> int:
    """What one of the player's `Counters` stands at."""
    counts = _counts(player)
    if name not in counts:
        raise cx.SetupError(
            f"{player!r} has no counter {name!r} now. Give it one: Counters(..., {name}=0)."
        )
    return counts[name]


class Counters(cx.Step):
    """Run the steps with counters, which begin as given: `Counters(..., actions=1, coins=0)`.

    They are on the player's plate meanwhile, and are gone afterwards.
    """

    def __init__(self, *steps: cx.StepLike, **counts: cx.Varying[int]) -> None:
        self._steps, self._counts = steps, counts

    def parts(self) -> Iterable[cx.StepLike]:
        return self._begin, cx.Steps(*self._steps), self._end

    def _begin(self, table: cx.Table, player: cx.Player) -> None:
        _set(player, {k: cx.value_of(count, table, player) for k, count in self._counts.items()})

    def _end(self, table: cx.Table, player: cx.Player) -> None:
        _set(player, dict.fromkeys(self._counts))


class Add(cx.Step):
    """Add to the player's `Counters`, or with a negative number take away: `Add(coins=2)`."""

    def __init__(self, **amounts: cx.Varying[int]) -> None:
        self._amounts = amounts

    def parts(self) -> Iterable[cx.StepLike]:
        return (self._add,)

    def _add(self, table: cx.Table, player: cx.Player) -> None:
        for name, amount in self._amounts.items():
            _set(player, {name: counter(player, name) + cx.value_of(amount, table, player)})


def _counts(player: cx.Player) -> dict[str, int]:
    return dict(player.get(Counts, Counts()).values)


def _set(player: cx.Player, changes: Mapping[str, int | None]) -> None:
    counts = {**_counts(player), **changes}
    player.set(Counts(tuple((name, n) for name, n in counts.items() if n is not None)))
    for name, count in changes.items():
        player.show(name.replace("_", " ").capitalize(), count)
