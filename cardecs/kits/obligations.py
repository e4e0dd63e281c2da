"""What a player must play to a trick if they can, and what it tells the others when they cannot.

An obligation is a function `(table, player, card)` that returns the reason against a card, or None.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import cardecs as cx
from cardecs.kits.ranking import Ranking

Obligation = Callable[[cx.Table, cx.Player, cx.TableCard], str | None]


@dataclass(frozen=True, slots=True)
class Lacks:
    """On a seat: the codes that everyone knows are not in its hand, while that has `held` cards."""

    codes: frozenset[str]
    held: int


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
    table, held = player.table, len(player.hand)
    lacks = player.get(Lacks)
    codes = lacks.codes if lacks is not None and lacks.held == held else frozenset[str]()
    kept: list[Obligation] = []
    for obligation in obligations:
        if obligation(table, player, card) is None:
            kept.append(obligation)
            continue
        cards = [each for pile in table.piles() if pile.group != "won" for each in pile]
        for each in (obligation, *kept):
            cards = [other for other in cards if each(table, player, other) is None]
        codes |= {other.code for other in cards}
    if codes or lacks is not None:
        player.set(Lacks(codes, held - 1))


def rule_out(player: cx.Player, cards: Iterable[cx.TableCard]) -> None:
    """Note that everyone knows that the player holds no card with any of these codes."""
    lacks, held = player.get(Lacks), len(player.hand)
    codes = lacks.codes if lacks is not None and lacks.held == held else frozenset[str]()
    player.set(Lacks(codes | {card.code for card in cards}, held))


def could_hold(table: cx.Table, hidden: cx.TableCard, card: cx.TableCard) -> bool:
    """For `game.could_be`."""
    pile = hidden.pile
    lacks = None if pile.owner is None else table.seat(pile.owner).get(Lacks)
    if lacks is None or card.code not in lacks.codes:
        return True
    # A rule may have drawn or exchanged cards since.
    return pile.group != "hand" or len(pile) != lacks.held or card.pile is pile
