"""What keeps older saves and records opening: the old rules for blinds, and the old state."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

import cardecs as cx
from cardecs.games.holdem.betting import Hand
from cardecs.games.holdem.options import stakes_at
from cardecs.kits import Betting, BettingState, Settled

_FIRST_RELEASES_OPTIONS = {
    *("seats", "hands", "stacks", "blinds", "antes", "min_bet", "names"),
    *("rebuy", "ask_to_show", "any_fold", "face_up"),
}
_OF_A_ROUND = "stacks", "bets", "high", "live", "waiting", "acted", "step", "leader"


def keep_old_blinds(
    options: Mapping[str, Any], actions: Sequence[Mapping[str, Any]]
) -> Mapping[str, Any]:
    """The hands that the first release began stay as it played them. It wrote every option."""
    if options.keys() != _FIRST_RELEASES_OPTIONS:
        return options
    begun = 1 + sum(action.get("do") == "next-hand" for action in actions)
    return {**options, "old_blinds": begun}


def has_old_blinds(table: cx.Table) -> bool:
    return bool(table.round <= table.options.old_blinds)


def play_by_old_blinds(table: cx.Table) -> None:
    """The bet to call and the first to act go by the chips that were put up."""
    if has_old_blinds(table):
        now = table.need(Betting)
        order, bets = now.order, now.bets
        posts = dict(
            zip(order[::-1] if len(order) == 2 else order, stakes_at(table).posts, strict=False)
        )
        last = max(reversed(order), key=lambda seat: bets[seat] - posts[seat])
        table.update(BettingState, high=max(bets), leader=order[order.index(last) + 1 - len(order)])


def money_components(table: cx.Table) -> dict[str, dict[str, object]]:
    """Older saves have a digest of these, from when they held a second count of the chips."""
    betting, settled = table.need(Betting), table.get(Settled)
    return {
        "Hand": asdict(table.need(Hand)),
        "Betting": {field: getattr(betting, field) for field in _OF_A_ROUND},
        **({} if settled is None else {"Settled": vars(settled)}),
    }
