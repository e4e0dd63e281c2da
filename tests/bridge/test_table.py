"""A person at the table, and the computer beside them."""

import pytest
from bridge.boards import LAYDOWN, bid, computers_choice, dealt, hand, play
from support import ask

import cardecs as cx
from cardecs import kits
from cardecs.games.bridge import contract_of, game
from cardecs.games.bridge.bot_bidding import call_for
from cardecs.games.bridge.bot_hands import Hand, card_of
from cardecs.match.match import Match
from cardecs.protocol.client import Client
from cardecs.protocol.requests import Do


def as_dummy(**options):
    """South declares, and West has led."""
    return play(bid(dealt(*LAYDOWN, **options), "p p 3NT p p p"), "2S")


def hands_sent(client):
    piles = {pile.name: pile for update in client.updates for pile in update.piles}
    return [seat for seat in range(4) if any(card.card for card in piles[f"hand-{seat}"].cards)]


def seated(table, people, seat):
    match = Match(table, people=people)
    client = Client(match.join([seat]))
    client.listen()
    return match, client


def test_a_person_who_is_dummy_plays_both_hands_for_the_computer(drive):
    driver = drive(as_dummy(), size=(640, 420))
    driver.tap("7S")
    assert "The seven of spades cannot be played now. Play from dummy." in driver.words
    driver.tap("AS")
    driver.settle()
    driver.tap("5S")
    assert [card.code for card in kits.last_trick(driver.table)][::3] == ["2S", "5S"]


def test_enter_makes_the_call_that_a_hint_points_to(drive):
    driver = drive(dealt(*LAYDOWN), size=(640, 420))
    for key in "h", "enter":
        driver.keys(key)
        driver.settle()
    assert kits.auction(driver.table).bids[0] == (0, "2C")


def test_declarers_hand_is_sent_to_a_stand_in_only_while_they_stand_in():
    table = bid(dealt(*LAYDOWN, hands=2), "p p 3NT p p")
    match, client = seated(table, [0], 0)
    assert hands_sent(client) == [0]
    match.clocks.hurry()
    client.listen()
    assert (hands_sent(client), match.computers_seat) == ([0, 2], None)
    assert [notice.text for notice in client.news] == ["You play this hand for South."]
    match.do(kits.Claim(0), 2)
    match.clocks.hurry()
    client.listen()
    assert (table.round, hands_sent(client)) == (2, [0])


def test_a_stand_in_may_take_back_a_card_that_showed_nothing():
    ending = bid(dealt("3.A..2", "A.2..3", "4.3..4", "2.4..5"), "p p 3NT p p p")
    match, client = seated(play(ending, "2S 3S AS 4S 2H 3H 4H"), [0], 0)
    match.do(cx.Play("AH"), 2)
    client.listen()
    assert ask(client, Do("undo")).refusal is None
    assert len(match.table["trick"]) == 3


@pytest.mark.parametrize(("people", "options"), [([0, 2], {}), ([0], {"dummy_plays": False})])
def test_dummy_only_watches_another_person_or_when_told_to(people, options):
    match, client = seated(as_dummy(**options), people, 0)
    assert (hands_sent(client), list(client.prompt.offers)) == ([0], [])
    assert match.computers_seat == (None if 2 in people else 2)


@pytest.mark.parametrize(
    ("held", "calls", "call"),
    [
        ("AQ4.KJ3.KQ82.J76", "", "1NT"),
        ("AQ842.K3.KJ8.762", "", "1S"),
        ("KQJ842.73.982.76", "", "2S"),
        ("Q842.J73.982.K76", "", "pass"),
        ("AKQ42.AK3.AKQ.76", "", "2C"),
        ("K842.Q73.K82.976", "1S pass", "2S"),
        ("KQ42.A73.K82.976", "1NT pass", "2C"),
        ("KQ2.A73.K982.976", "1NT pass", "3NT"),
        ("AQ4.KJ32.KQ8.J76", "1NT pass 2C pass", "2H"),
        ("AQ42.3.KJ82.K762", "1H", "X"),
        ("J8642.973.82.762", "1H X pass", "1S"),
        ("AQ842.A3.KJ8.762", "1S pass 4NT pass", "5H"),
    ],
)
def test_the_computer_bids_its_system(held, calls, call):
    assert call_for(Hand.of(map(card_of, hand(held))), calls.split()) == call


def test_the_computer_reaches_contracts_that_it_mostly_makes():
    margins = []
    for seed in range(12):
        table = game.start(seed=seed, options={"hands": 1})
        while not table.over:
            table.do(computers_choice(table))
        contract = contract_of(kits.auction(table))
        margins.append(kits.tricks_won(table.teams[contract.declarer % 2]) - 6 - contract.level)
    assert min(margins) >= -3
    assert sum(margin >= 0 for margin in margins) >= 7
