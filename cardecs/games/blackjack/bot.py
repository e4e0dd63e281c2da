"""A player who never departs from Basic Strategy."""

import cardecs as cx
from cardecs import bots
from cardecs.games.blackjack.betting import Deal
from cardecs.games.blackjack.kept import Rules
from cardecs.games.blackjack.moves import Decision, Insure, Tip
from cardecs.games.blackjack.round import Round
from cardecs.games.blackjack.strategy import best_move
from cardecs.games.blackjack.totals import FLAT_BET

_WANTED = (Deal(FLAT_BET), Insure(takes=False), Tip(gives=False))


def basic(decision: bots.Decision) -> cx.Action:
    """Bets a flat $10, and neither insures nor tips."""
    moves = {action.move: action for action in decision.actions if isinstance(action, Decision)}
    if not moves:
        return next((action for action in decision.actions if action in _WANTED), _WANTED[0])
    view = decision.view
    shown = view.status.components
    hand = view[f"hand-{shown.need(Round).hand.spot}"]
    up_card = _values(view["dealer"])[0]
    return moves[best_move(_values(hand), up_card, shown.need(Rules), moves)]


def _values(pile: bots.PileView) -> list[int]:
    return [min(held.card.rank, 10) for held in pile.cards if held.card is not None]
