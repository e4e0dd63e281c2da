"""What a player must play to a trick if they can, and what it tells the others when they cannot.

An obligation is a function `(table, player, card)` that returns the reason against a card, or None.
"""

from collections.abc import Callable, Sequence

import cardecs as cx
from cardecs.kits.inference import Lacks, lacked_by
from cardecs.kits.ranking import Ranking

Obligation = Callable[[cx.Table, cx.Player, cx.TableCard], str | None]


def must_follow(table: cx.Table, player: cx.Player, card: cx.TableCard) -> str | None:
    """An obligation: play a card of the suit that was led."""
    lead = next(iter(table["trick"]), None)
    if lead is None:
        return None
    ranking = table.need(Ranking)
    led = ranking.suit_of(lead).name
    if ranking.suit_of(card).name == led:
        return None
    if not ranking.top_trumps:
        return f"You must follow {led}."
    if card.suit.name == led:
        return f"You must follow {led}, and the {card.spoken} is a trump."
    for held in player.hand:
        if ranking.suit_of(held).name == led != held.suit.name:
            return f"You must follow {led}, which include the {held.spoken}."
    return f"You must follow {led}."


def must_trump(table: cx.Table, player: cx.Player, card: cx.TableCard) -> str | None:
    """An obligation for `if_able`: a player who cannot follow suit plays a trump."""
    trick, ranking = table["trick"].cards, table.need(Ranking)
    if not trick or ranking.is_trump(card) or ranking.suit_of(card) == ranking.suit_of(trick[0]):
        return None
    return "You must play a trump when you cannot follow suit."


def must_head(table: cx.Table, player: cx.Player, card: cx.TableCard) -> str | None:
    """An obligation for `if_able`: beat the card that is winning the trick."""
    trick, ranking = table["trick"].cards, table.need(Ranking)
    if not trick or ranking.beats(card, best := ranking.best(trick)):
        return None
    return f"You must beat the {best.spoken}."


def note_play(card: cx.TableCard, obligations: Sequence[Obligation], player: cx.Player) -> None:
    """Before a card is played: if it breaks an obligation, the hand has no card that keeps it."""
    table, hand = player.table, card.pile
    codes, kept = lacked_by(hand), list[Obligation]()
    for obligation in obligations:
        if obligation(table, player, card) is None:
            kept.append(obligation)
            continue
        piles = [pile for pile in table.piles() if pile.group != "won"]
        cards = [other for pile in piles for other in pile if other.code not in codes]
        for each in (obligation, *kept):
            cards = [other for other in cards if each(table, player, other) is None]
        codes |= {other.code for other in cards}
    if codes:
        hand.set(Lacks(codes, len(hand) - 1))
    else:
        hand.remove(Lacks)
