"""The computer's way of playing."""

import cardecs as cx
from cardecs.bots import Decision
from cardecs.games.nertz.moves import PASSES_TO_BE_STUCK, Draw, Move, Stuck
from cardecs.games.nertz.rounds import Stall

_WORTH = {
    ("nertz", "foundation"): 9,
    ("nertz", "column"): 8,
    ("column", "foundation"): 7,
    ("waste", "foundation"): 6,
    ("whole column", "column"): 5,
    ("waste", "column"): 4,
}


def racer(decision: Decision) -> cx.Action:
    """The Nertz pile first, then points, then room. No move that it makes can be taken back."""
    if len(decision.actions) == 1:
        return decision.actions[0]
    view, seat = decision.view, decision.seat
    passes = view.status.seats[seat].get(Stall, Stall()).passes
    own = [pile for pile in view.piles if pile.components.get(cx.Owner) == cx.Owner(seat)]
    places = {
        held.card.code: (pile.name.partition("-")[0], depth)
        for pile in own
        for depth, held in enumerate(pile.cards)
        if held.card is not None
    }

    def worth(action: cx.Action) -> int:
        if not isinstance(action, Move):
            return {Draw: 2, Stuck: 3 if passes >= PASSES_TO_BE_STUCK else 1}.get(type(action), 1)
        (source, depth), target = places[action.card or ""], action.to.partition("-")[0]
        if source == target == "column" and depth == 0 and view[action.to].cards:
            source = "whole column"
        return _WORTH.get((source, target), 0)

    return max(decision.actions, key=worth)
