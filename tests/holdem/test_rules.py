import pytest

import cardecs as cx
from cardecs.ai.bots import decide, find_bot
from cardecs.games.holdem import game
from cardecs.games.holdem.betting import Betting, Hand
from cardecs.games.holdem.moves import Call, Fold, NextHand, Raise, Show
from cardecs.kits import Pot, Settled

NOT_REOPENED = "An all-in for less than a full raise does not reopen the betting. Call or fold."


def dealt(*holes, board="2C 7D 9H JS 3S", **options):
    position = {f"hole-{seat}": cards.split() for seat, cards in enumerate(holes)}
    position["deck"] = [f"-{card}" for card in reversed(board.split())]
    return game.start(seed=0, position=position, options={"seats": len(holes), **options})


def start(seats, **options):
    return game.start(seed=1, options={"seats": seats, **options})


def play(table, *actions):
    """Returns the seats that acted."""
    seats = []
    for action in actions:
        seats.append(table.turn)
        table.do(action)
    return seats


def stacks(table):
    return list(table.get(Betting).stacks)


def test_the_big_blind_acts_last_before_the_flop_and_the_small_blind_first_after_it():
    assert play(start(4), *[Call()] * 6) == [2, 3, 0, 1, 0, 1]


def test_heads_up_the_button_posts_the_small_blind_and_acts_first_only_before_the_flop():
    table = start(2)
    assert table.get(Betting).bets == (10, 5)
    assert play(table, *[Call()] * 4) == [1, 0, 0, 1]


@pytest.mark.parametrize("any_fold", [False, True])
def test_a_hand_is_given_up_for_nothing_only_where_the_option_allows(any_fold):
    table = start(2, any_fold=any_fold, ask_to_show=True)
    play(table, Call())
    assert (Fold() in table.legal_actions()) == any_fold
    play(table, Raise(1000), Call())
    assert (Show(muck=True) in table.legal_actions()) == any_fold


@pytest.mark.parametrize("blinds", ["10/10", "5/10"])
@pytest.mark.parametrize("stacks", ["1000", "1000/11"])
def test_heads_up_the_button_acts_first_whatever_the_blinds(blinds, stacks):
    assert play(start(2, blinds=blinds, stacks=stacks), *[Call()] * 4) == [1, 0, 0, 1]


@pytest.mark.parametrize("short", [1, 3, 5, 7])
def test_a_short_big_blind_is_called_and_raised_as_a_full_one(short):
    table = start(4, stacks=f"1000/{short}/1000/1000")
    assert Call().wording(table, 2) == "Call 10"
    assert table.refusal(Raise(19)) == "The least raise is to 20, not 19."
    assert play(table, Call(), Call(), Call()) == [2, 3, 0]
    assert stacks(table) == [990, 0, 990, 990]


def test_a_short_big_blind_wins_from_each_seat_only_what_it_put_in():
    table = dealt("KS KD", "AS AD", "QS QD", stacks="100/3/100")
    play(table, *[Call()] * 8)
    assert table.get(Settled).pots == (Pot(9, (1,)), Pot(14, (0,)))


@pytest.mark.parametrize(("short", "wording"), [(3, "Check"), (7, "Call 2")])
def test_the_last_seat_need_only_cover_a_short_big_blind(short, wording):
    table = dealt("KS KD", "AS AD", "QS QD", stacks=f"100/{short}/100")
    play(table, Fold())
    assert Call().wording(table, 0) == wording
    play(table, Call())
    assert stacks(table) == [100 - short, 2 * short, 100]


def test_a_call_of_a_short_big_blind_that_nobody_matches_goes_back():
    table = dealt("KS KD", "AS AD", "QS QD", stacks="100/3/100")
    play(table, Call(), Fold())
    assert stacks(table) == [95, 9, 99]


def test_a_short_straddle_still_sets_the_bet_and_the_order():
    table = start(4, blinds="5/10/0/20", stacks="1000/1000/1000/4")
    assert Call().wording(table, 0) == "Call 15"
    assert play(table, *[Call()] * 3) == [0, 1, 2]


@pytest.mark.parametrize(("antes", "bet", "pot"), [("0/10", 10, 2), ("4", 8, 12), ("4/4/4", 8, 12)])
def test_a_short_seat_pays_its_blind_before_a_lone_ante_and_after_any_other(antes, bet, pot):
    table = start(3, antes=antes, stacks="100/12/100")
    assert (table.get(Betting).bets[1], table.get(Hand).pot) == (bet, pot)


def test_a_straddle_acts_last():
    table = start(4, blinds="5/10/20")
    assert play(table, *[Call()] * 4) == [3, 0, 1, 2]
    assert table.get(Hand).pot == 80


def test_an_ante_does_not_count_towards_a_call():
    table = start(3, antes="2")
    assert Call().wording(table, 2) == "Call 10"
    play(table, Fold(), Fold())
    assert table.scores == [-7, 9, -2]


def test_a_big_blinds_ante_is_dead_money_in_the_main_pot():
    table = dealt("KS KD", "QS QD", "AS AD", antes="0/30", stacks="500/500/20")
    play(table, Raise(20), Call(), Call(), *[Call()] * 6)
    assert stacks(table) == [480, 450, 90]


def test_a_raise_is_at_least_as_large_as_the_last():
    table = start(3)
    assert table.refusal(Raise(19)) == "The least raise is to 20, not 19."
    play(table, Raise(45))
    assert table.refusal(Raise(79)) == "The least raise is to 80, not 79."
    assert table.refusal(Raise(1001)) == "You have only 1,000 to bet, not 1,001."
    assert table.refusal(Raise(83)) is None
    play(table, Call(), Call())
    assert table.refusal(Raise(9)) == "The least bet is 10, not 9."


def test_a_short_all_in_reopens_the_betting_only_for_those_yet_to_act():
    table = start(3, stacks="130/1000/1000")
    play(table, Raise(100), Raise(130))
    assert table.refusal(Raise(219)) == "The least raise is to 220, not 219."
    play(table, Call())
    assert table.refusal(Raise(500)) == NOT_REOPENED
    assert table.legal_actions() == [Fold(), Call()]


@pytest.mark.parametrize(("second", "reason"), [(189, NOT_REOPENED), (190, None)])
def test_short_all_ins_that_add_up_to_a_full_raise_reopen_it(second, reason):
    table = start(4, stacks=f"{second}/1000/1000/150")
    play(table, Raise(100), Raise(150), Raise(second), Call())
    assert table.refusal(Raise(500)) == reason


def test_a_short_opening_all_in_does_not_reopen_it_for_one_who_checked():
    table = start(3, stacks="1000/14/1000")
    play(table, Call(), Call(), Call(), Call(), Raise(4), Call())
    assert table.refusal(Raise(50)) == NOT_REOPENED


def test_each_side_pot_goes_to_its_own_best_hand_and_an_uncalled_bet_goes_back():
    table = dealt("AS AD", "KS KD", "4H 5D", "QS QD", stacks="50/200/900/400")
    play(table, Raise(900), Call(), Call(), Call())
    assert table.get(Settled).pots == (Pot(200, (0,)), Pot(450, (1,)), Pot(400, (3,)))
    assert stacks(table) == [200, 450, 500, 400]


def test_odd_chips_go_one_each_leftwards_from_the_button():
    table = dealt("2H 3D", "2D 3H", "4H 5D", "4D 5H", board="TS JS QS KS AS", blinds="2/5")
    play(table, Call(), Call(), Fold(), *[Call()] * 10)
    assert table.get(Settled).won == (0, 6, 6, 5)


def test_a_hand_that_is_mucked_loses_and_is_never_seen():
    table = dealt("AS AD", "KS KD", ask_to_show=True)
    assert table.refusal(Show()) == "That cannot be done now."
    play(table, *[Call()] * 8, Show(muck=True))
    assert table.scores == [-10, 10]
    assert [card.card for card in table.view(1)["muck"].cards] == [None, None]


def test_cards_are_secret_until_a_showdown_and_again_after_it():
    def seen():
        return [card.card is not None for card in table.view(0)["hole-1"].cards]

    table = start(2)
    assert seen() == [False, False]
    play(table, *[Call()] * 8)
    assert seen() == [True, True]
    play(table, NextHand())
    assert seen() == [False, False]


def test_the_winning_five_are_lit_and_named():
    table = dealt("AS JD", "KS KD", board="JC 7D JH 7S 3S")
    play(table, *[Call()] * 8)
    assert (
        table.view(0).status.components.get(cx.Label).text
        == "You win 20 with a full house, jacks over sevens."
    )
    assert {card.code for card, _ in table.query(cx.Spotlight)} == {"JD", "JC", "JH", "7D", "7S"}


def test_the_button_moves_one_seat_to_the_left():
    table = start(3)
    play(table, Fold(), Fold(), NextHand())
    assert table.get(Hand).order == (1, 2, 0)
    assert [pile.chips for pile in table.piles("button")] == [1, 0, 0]


@pytest.mark.parametrize("loser", range(3))
def test_nobody_has_the_big_blind_twice_as_play_comes_down_to_two(loser):
    holes = ["AS KD", "AD KS"]
    holes.insert(loser, "4H 5D")
    table = dealt(*holes, stacks="100", rebuy=False)
    play(table, Raise(100), Call(), Call(), NextHand())
    big_blind, button = table.get(Hand).order
    assert big_blind != 1
    assert {big_blind, button, loser} == {0, 1, 2}


@pytest.mark.parametrize("rebuy", [True, False])
def test_a_busted_seat_buys_in_again_or_else_is_out(rebuy):
    table = dealt("AS AD", "KS KD", rebuy=rebuy)
    play(table, Raise(1000), Call(), NextHand())
    assert table.winners == ([] if rebuy else [0])
    if rebuy:
        assert table.get(Hand).began == (2000, 1000)


@pytest.mark.parametrize("bot", ["random", "regulars"])
def test_a_session_lasts_its_hands_and_the_chips_on_show_are_the_rules_own(bot):
    table, chance = start(10, hands=6, antes="1"), cx.Chance(2)
    while not table.over:
        table.do(decide(find_bot(bot, game), table, table.turn, chance))
        betting, settled = table.get(Betting), table.get(Settled)
        shown = zip(table.piles("stack"), table.piles("bet"), strict=True)
        assert [a.chips + b.chips for a, b in shown] == [betting.most(seat) for seat in range(10)]
        assert table["pot"].chips == (0 if settled else table.get(Hand).pot)
    assert table.get(Hand).number == 6
    assert sum(table.scores) == 0 < max(table.scores) == table.scores[table.winners[0]]


@pytest.mark.parametrize("bot", ["shark", "rock"])
@pytest.mark.parametrize(("cards", "answer"), [("AS AD", Call()), ("7S 2D", Fold())])
def test_a_bot_calls_an_all_in_with_aces_and_not_with_rags(bot, cards, answer):
    table = dealt(cards, "KS KD")
    play(table, Raise(1000))
    assert decide(find_bot(bot, game), table, 0, cx.Chance(1)) == answer


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"blinds": "5,10"}, "with slashes between"),
        ({"blinds": "0"}, "least bet cannot be 0"),
        ({"stacks": "100/200"}, "2 stacks for 6 seats"),
        ({"stacks": "0"}, "no chips"),
        ({"antes": "-1"}, "'antes' cannot be '-1'"),
    ],
)
def test_stakes_that_cannot_be_played_are_refused(options, words):
    with pytest.raises(cx.InputError, match=words):
        game.start(options=options)


def test_each_pot_names_its_winner_and_a_side_pot_may_be_a_net_loss():
    table = dealt("KS KD", "AS AD", "QS QD", stacks="300/250/300")
    play(table, Raise(300), Call(), Call())
    assert table.view(0).status.components.get(cx.Label).text.splitlines() == [
        "Main pot: Ada wins 750 with a pair of aces.",
        "Side pot: You win 100 with a pair of kings.",
    ]
    badges = [
        table.view(0)[name].components.get(cx.Badge).text for name in ("bet-0", "bet-1", "hole-2")
    ]
    assert badges == ["Net −200", "Net +500", "Boone · one pair"]
