"""A hand of tricks as a bot's seat sees it."""

import functools
from collections.abc import Iterable

import cardecs as cx
from cardecs.bots import Decision
from cardecs.kits.inference import Lacks
from cardecs.kits.ranking import Ranking
from cardecs.kits.tricks import TrickPlay


class TrickView:
    """What a player keeps in mind, read from `decision.view`, for a bot's rules of thumb.

    `deck` is the game's, by default the standard 52. Lists of cards run from weakest to strongest,
    with trumps last.
    """

    def __init__(self, decision: Decision, deck: Iterable[cx.Card] | None = None) -> None:
        self._view, self._deck = decision.view, deck
        self._plays = {act.card: act for act in decision.actions if isinstance(act, cx.Play)}
        shared = self._view.status.components
        self.play = shared.get(TrickPlay, TrickPlay(()))
        """How the play stands."""
        self.ranking = shared.get(Ranking, Ranking())
        """Which card beats which."""
        self.trick = self._seen_in("trick")
        """The cards of this trick, in the order of play."""
        self.seat = self.play.seats[len(self.trick)] if self._plays else decision.seat
        """The seat whose card is wanted, which may be the dummy."""
        self.hand = self._sorted(self._seen_in(f"hand-{self.seat}"))
        """That seat's cards."""
        self.legal = [card for card in self.hand if card.code in self._plays]
        """Those that may be played. There are none while something else is being asked."""

    @property
    def later(self) -> tuple[int, ...]:
        """The seats that play to this trick after this one."""
        return self.play.seats[len(self.trick) + 1 :]

    @property
    def best(self) -> cx.Card | None:
        """The card that is winning the trick."""
        return self.ranking.best(self.trick) if self.trick else None

    @property
    def winning(self) -> int | None:
        """The seat that played it."""
        return None if (best := self.best) is None else self.play.seats[self.trick.index(best)]

    @property
    def winners(self) -> list[cx.Card]:
        """The legal cards that would be winning once played."""
        best = self.best
        return [card for card in self.legal if best is None or self.ranking.beats(card, best)]

    @property
    def losers(self) -> list[cx.Card]:
        """The legal cards that would not."""
        best = self.best
        return [card for card in self.legal if best and not self.ranking.beats(card, best)]

    @functools.cached_property
    def out(self) -> list[cx.Card]:
        """The cards that the other seats may still hold."""
        cards = list(cx.standard_deck() if self._deck is None else self._deck)
        codes = [card.code for card in cards]
        gone = [code for trick in self.play.tricks for code in trick.cards]
        gone += [card.code for card in self.hand]
        for pile in self._view.piles:
            if not pile.name.startswith(("hand-", "won-")):
                gone += [seen.card.code for seen in pile.cards if seen.card]
        for code in gone:
            if code in codes:
                del cards[place := codes.index(code)], codes[place]
        return self._sorted(cards)

    def may_hold(self, seat: int) -> list[cx.Card]:
        """Those of the cards that are `out` which play has not shown the seat to lack."""
        hand = self._view[f"hand-{seat}"]
        if all(seen.card for seen in hand.cards):
            return self._sorted(self._seen_in(hand.name))
        lacks = hand.components.get(Lacks)
        codes = lacks.codes if lacks and lacks.held == len(hand.cards) else ()
        return [card for card in self.out if card.code not in codes]

    def like(self, card: cx.Card, cards: Iterable[cx.Card]) -> list[cx.Card]:
        """Those of these cards that count as this one's suit."""
        suit_of = self.ranking.suit_of
        name = suit_of(card).name
        return [each for each in cards if suit_of(each).name == name]

    def is_master(self, card: cx.Card) -> bool:
        """Whether no higher card of its suit is out."""
        return not any(self.ranking.beats(other, card) for other in self.like(card, self.out))

    def can_beat(self, seat: int, card: cx.Card) -> bool:
        """Whether the seat may hold a higher card of the suit, or is void and may hold a trump."""
        held = self.may_hold(seat)
        following = self.like(self.trick[0] if self.trick else card, held)
        return any(self.ranking.beats(other, card) for other in following or held)

    def won(self, *seats: int) -> int:
        """How many tricks these seats have taken."""
        return sum(trick.winner in seats for trick in self.play.tricks)

    def playing(self, card: cx.Card) -> cx.Action:
        """The action that plays one of the `legal` cards."""
        return self._plays[card.code]

    def _seen_in(self, pile: str) -> list[cx.Card]:
        return [seen.card for seen in self._view[pile].cards if seen.card is not None]

    def _sorted(self, cards: Iterable[cx.Card]) -> list[cx.Card]:
        ranking = self.ranking
        return sorted(cards, key=lambda c: (ranking.is_trump(c), ranking.strength(c), c.code))

    def to_win(self, partner: int | None = None) -> cx.Card:
        """A card for a seat that wants tricks: cash masters, win cheaply, and spare a partner's."""
        rivals = [seat for seat in self.later if seat != partner]

        def holds(card: cx.Card) -> bool:
            return not any(self.can_beat(seat, card) for seat in rivals)

        side = [card for card in self.legal if not self.ranking.is_trump(card)]
        if (best := self.best) is None:
            masters = [card for card in self.legal if self.is_master(card) and holds(card)]
            return masters[0] if masters else self._from_the_shortest(side or self.legal)
        spare = self._from_the_shortest(
            [c for c in side if not self.is_master(c)] or self.legal[:1]
        )
        if not (winners := self.winners) or (self.winning == partner and holds(best)):
            return spare
        if sure := [card for card in winners if holds(card)]:
            return sure[0]
        if self.winning == partner:
            return spare
        return (
            spare if partner in self.later and not self.ranking.is_trump(winners[0]) else winners[0]
        )

    def to_lose(self) -> cx.Card:
        """A card for a seat that wants no trick: lead the safest, and shed the highest loser."""
        if not self.trick:
            return min(self.legal, key=self._danger)
        if losers := self.losers:
            return max(losers, key=self._danger)
        return self.legal[0] if self.later else self.legal[-1]

    def _danger(self, card: cx.Card) -> tuple[float, int]:
        """The share of its suit's cards that are out which it beats."""
        others = self.like(card, self.out)
        beaten = sum(self.ranking.beats(card, other) for other in others)
        share = beaten / len(others) if others else 1
        return share + self.ranking.is_trump(card) / 4, self.ranking.strength(card)

    def _from_the_shortest(self, cards: list[cx.Card]) -> cx.Card:
        strength = self.ranking.strength
        return min(cards, key=lambda card: strength(card) + 2 * len(self.like(card, self.hand)))
