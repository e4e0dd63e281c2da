"""For games in which each player has a deck of their own, such as deck-builders."""

from collections.abc import Iterable

import cardecs as cx
from cardecs.kits.dealing import seat_piles


def draw(table: cx.Table, player: cx.Player, count: int = 1) -> None:
    """Draw from the player's deck to their hand, or as many as there are.

    Their discards are shuffled into a new deck only when a card is wanted from an empty one.
    """
    for _ in range(count):
        if not player.deck and player.discard:
            table.move(player.discard, player.deck, face_up=False)
            table.shuffle(player.deck)
        if player.deck:
            table.deal(player.deck, player.hand)


class DrawCards(cx.Step):
    """`draw`, as a step."""

    def __init__(self, count: cx.Varying[int] = 1) -> None:
        self._count = count

    def parts(self) -> Iterable[cx.StepLike]:
        return (lambda table, player: draw(table, player, cx.value_of(self._count, table, player)),)


class OwnDecks(cx.Step):
    """Give each player these cards as a shuffled `deck`, and have them draw `hand` of them.

    Each also has the piles `hand`, `played` and `discard`. A written position stands for the deal.
    """

    def __init__(self, cards: cx.Varying[Iterable[cx.Card]], *, hand: cx.Varying[int] = 5) -> None:
        self._cards: cx.Varying[Iterable[cx.Card]] = cards if callable(cards) else tuple(cards)
        self._hand = hand

    def prepare(self, table: cx.Table) -> None:
        seat_piles(table, "hand", cx.Zone("hand"), cx.Hand(), cx.Private(), cx.Face())
        seat_piles(table, "played", cx.Zone("front"), cx.Fan.right(), cx.Face())
        decks = seat_piles(table, "deck", cx.Zone("side"), cx.Face(up=False))
        seat_piles(table, "discard", cx.Zone("side"), cx.Face(), cx.Browsable("Discards"))
        for player, deck in zip(table.players, decks, strict=True):
            table.add_cards(table.shuffled(cx.value_of(self._cards, table, player)), deck)

    def parts(self) -> Iterable[cx.StepLike]:
        return (cx.If(lambda table: not table.arranged, cx.InTurn(DrawCards(self._hand))),)


class CleanUp(cx.Step):
    """Discard the player's hand and what they have played, and draw `hand` anew."""

    def __init__(self, hand: cx.Varying[int] = 5) -> None:
        self._hand = hand

    def parts(self) -> Iterable[cx.StepLike]:
        return _discard_all, DrawCards(self._hand)


def _discard_all(table: cx.Table, player: cx.Player) -> None:
    for pile in (player.played, player.hand):
        table.move(pile, player.discard)
