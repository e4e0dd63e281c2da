"""Between hands, any person at the table may go on."""

import pytest

import cardecs as cx
from cardecs.ai.bots import decide, find_bot
from cardecs.games import holdem, nertz
from cardecs.games.holdem.moves import Call, Fold, NextHand, Raise
from cardecs.match.match import Match
from cardecs.protocol.requests import Choose, Request


def between_hands():
    table = holdem.game.start(seed=1, options={"seats": 3})
    table.do(Fold())
    table.do(Fold())
    return table


def between_rounds():
    table, luck = nertz.game.start(seed=0, options={"seats": 3}), cx.Chance(0)
    while table.turn is None:
        seat = luck.below(3)
        if action := decide(find_bot("racer", nertz.game), table, seat, luck):
            table.do(action, seat)
    return table


@pytest.mark.parametrize("paused", [between_hands, between_rounds])
def test_any_person_may_go_on_and_the_computer_leaves_it_to_them(paused):
    match = Match(table := paused(), people=[1, 2])
    before = len(table.actions)
    match.advance(60)
    assert len(table.actions) == before

    channel = match.join([2])
    prompt = channel.catch_up()
    (offer,) = [offer for offer in prompt.offers if offer.refusal is None]
    channel.send(Request(id=1, revision=prompt.revision, ask=Choose(offer.id)))
    assert (len(table.actions), match.history.done[-1].seat) == (before + 1, 2)
    assert table.get(cx.Intermission) is None


def test_the_turn_is_one_seats_again_afterwards():
    table = between_hands()
    table.do(NextHand(), 2)
    assert (table.round, table.turn) == (2, 0)
    assert table.refusal(Call(), 2) == "It is not your turn."


def test_with_no_people_the_computer_goes_on():
    match = Match(table := between_hands(), people=[])
    match.advance(60)
    assert table.round == 2


def test_people_who_share_a_screen_need_not_pass_it_to_seat_0():
    table = holdem.game.start(seed=1, options={"seats": 3})
    match = Match(table, people=[0, 1, 2])
    channel = match.join()
    for action in (Raise(30), Fold(), Fold()):
        channel.hand_over()
        match.do(action, channel.require_seat())
    assert (channel.seat, channel.next_person) == (1, None)
    assert [offer.action for offer in channel.offers if not offer.refusal] == [NextHand()] * 2
