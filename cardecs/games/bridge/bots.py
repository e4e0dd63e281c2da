"""The computer's player, who bids, plays and claims from what its seat can see."""

import cardecs as cx
from cardecs import kits
from cardecs.bots import Decision, View
from cardecs.games.bridge import contract_of
from cardecs.games.bridge.bot_bidding import call_for
from cardecs.games.bridge.bot_hands import RANKS, SUITS, Hand, card_of, code_of
from cardecs.games.bridge.bot_play import Position, card_for

_FEWEST_TO_CLAIM = 3


def club_player(decision: Decision) -> cx.Action:
    view, seat = decision.view, decision.seat
    if isinstance(decision.actions[0], kits.Bid):
        calls = [call for _, call in kits.auction(view).bids]
        return kits.Bid(call_for(Hand.of(map(card_of, _codes(view, f"hand-{seat}"))), calls))
    claimed = view.status.components.get(kits.Claimed)
    if claimed is not None and claimed.is_open:
        return cx.Answer(_agrees(view, seat, claimed))
    at = _position(view, seat)
    claim = next((action for action in decision.actions if isinstance(action, kits.Claim)), None)
    is_time = claim is not None and claim.tricks >= _FEWEST_TO_CLAIM and not at.trick
    if claim is not None and is_time and at.cashing.first_card(claim.tricks):
        return claim
    return cx.Play(code_of(card_for(at)))


def _agrees(view: View, seat: int, claimed: kits.Claimed) -> bool:
    """It looks only at what the claimer could see, so that a refusal gives nothing away."""
    if claimed.tricks == 0 or seat % 2 == claimed.seat % 2:
        return True
    at = _position(view, claimed.seat)
    return at.cashing.first_card(claimed.tricks, at.trick) is not None


def _codes(view: View, pile: str) -> list[str]:
    return [held.card.code for held in view[pile].cards if held.card is not None]


def _position(view: View, chooser: int) -> Position:
    """For whoever chooses the next card, from their own hand and dummy's."""
    play, auction = view.status.components.need(kits.TrickPlay), kits.auction(view)
    contract, trick = contract_of(auction), _codes(view, "trick")
    seat, dummy = play.seats[len(trick)], (contract.declarer + 2) % 4
    shown = {chooser, dummy} if trick or play.tricks else {chooser}
    hands = {(each - seat) % 4: _codes(view, f"hand-{each}") for each in sorted(shown)}
    tricks = [*((done.seats, done.cards) for done in play.tricks), (play.seats, tuple(trick))]
    gone = {code for cards in (*hands.values(), *(cards for _, cards in tricks)) for code in cards}
    voids = frozenset(
        ((player - seat) % 4, cards[0][1])
        for seats, cards in tricks
        for player, code in zip(seats, cards, strict=False)
        if code[1] != cards[0][1]
    )
    is_declarers = seat % 2 == contract.declarer % 2
    won = sum(done.winner % 2 == seat % 2 for done in play.tricks)
    partner = (seat + 2) % 4
    leads = [cards[0][1] for seats, cards in tricks if cards and seats[0] % 2 == seat % 2]
    bids = [bid[1:] for bidder, bid in auction.bids if bidder == partner and bid[1:] in [*SUITS]]
    return Position(
        {offset: Hand.of(map(card_of, codes)) for offset, codes in hands.items()},
        Hand.of(card_of(r + s) for s in SUITS for r in RANKS if r + s not in gone),
        tuple(map(card_of, trick)),
        contract.strain,
        voids,
        is_declarers,
        (contract.level + 6 if is_declarers else 8 - contract.level) - won,
        "".join(leads[:1] + bids),
    )
