import random
import re

import pokerkit
import pytest
from support import ROOT

import cardecs as cx
from cardecs import kits
from cardecs.authoring.catalogue import find_game
from cardecs.checking.report import report_on
from cardecs.kits import Betting, Call, Fold, Raise
from cardecs.rules.engine import history_of


def start(*steps, seats=3, position=None):
    game = cx.Game("bets", seats=seats)
    game.flow = steps
    return game.start(seed=1, position=position)


def play(table, *actions):
    for action in actions:
        table.do(action)
    return table


def deal(count=1):
    return kits.Deal(count, skip=kits.is_out)


def highest(cards):
    return max(card.rank for card in cards)


@pytest.mark.parametrize(
    ("limit", "peer"),
    [("fixed", "FIXED_LIMIT"), ("pot", "POT_LIMIT"), ("none", "NO_LIMIT")],
)
def test_each_limit_allows_what_pokerkit_allows_and_moves_the_same_chips(limit, peer):
    """With equal stacks, since the two differ on short all-ins, as docs/holdem.md lists."""
    chance, cap = random.Random(1), 4 if limit == "fixed" else None
    for _ in range(25):
        seats, ante = chance.randint(3, 6), chance.choice([0, 1])
        blinds = kits.Blinds((5, 10), ante=ante, stacks=5000)
        rounds = kits.BettingRound(10, limit=limit), kits.BettingRound(20, limit=limit)
        table = start(blinds, deal(5), *rounds, seats=seats)
        # PokerKit does not count the big blind towards the cap.
        streets = (
            pokerkit.Street(False, (False,) * 5, 0, False, "Position", 10, cap and cap - 1),
            pokerkit.Street(False, (), 1, False, "Position", 20, cap),
        )
        theirs = pokerkit.State(
            tuple(pokerkit.Automation),
            pokerkit.Deck.STANDARD,
            (pokerkit.StandardHighHand,),
            streets,
            pokerkit.BettingStructure[peer],
            True,
            ante,
            (5, 10),
            0,
            5000,
            seats,
        )
        while theirs.actor_index is not None:
            betting, seat = table.need(Betting), table.turn
            assert (seat, list(betting.stacks)) == (theirs.actor_index, theirs.stacks)
            assert betting.to_call(seat) == theirs.checking_or_calling_amount
            least = theirs.min_completion_betting_or_raising_to_amount
            most = theirs.max_completion_betting_or_raising_to_amount
            assert (betting.why_no_raise(seat) is None) == (least is not None)
            if least is not None:
                assert (betting.least(seat), betting.most(seat)) == (least, most)
                assert table.refusal(Raise(least - 1))
                assert table.refusal(Raise(most + 1))
            assert not any(map(table.refusal, table.legal_actions()))
            if least is not None and least < 600 and chance.random() < 0.5:
                table.do(Raise(to := chance.randint(least, min(most, 2 * least))))
                theirs.complete_bet_or_raise_to(to)
            elif betting.to_call(seat) and chance.random() < 0.25:
                table.do(Fold())
                theirs.fold()
            else:
                table.do(Call())
                theirs.check_or_call()
        assert table.over


@pytest.mark.parametrize(("all_in", "next_raise"), [(24, 40), (29, 40), (30, 50), (39, 59)])
def test_at_a_fixed_limit_half_a_bet_is_a_full_raise_and_less_is_completed(all_in, next_raise):
    blinds = kits.Blinds(stacks=[500, all_in, 500])
    table = start(blinds, deal(), kits.BettingRound(20, limit="fixed"))
    play(table, Raise(20), Raise(all_in))
    assert [a.to for a in table.legal_actions() if isinstance(a, Raise)] == [next_raise]
    table.do(Call())
    assert (table.need(Betting).why_no_raise(0) is None) == (all_in >= 30)


def test_each_side_pot_goes_to_the_best_hand_in_it_and_an_uncalled_bet_goes_back():
    hands = {f"hand-{seat}": [code] for seat, code in enumerate(["KS", "QS", "JS", "2S"])}
    steps = kits.Blinds(stacks=[50, 120, 200, 500]), deal(), kits.BettingRound(10)
    table = start(*steps, kits.Showdown(rank=highest), seats=4, position=hands)
    play(table, Raise(50), Raise(120), Raise(200), Call())
    assert table.need(kits.Settled).won == (4 * 50, 3 * 70, 2 * 80, 0)
    assert (table.scores, table.need(Betting).stacks) == (
        [150, 90, -40, -200],
        (200, 210, 160, 300),
    )


def test_chips_that_a_rule_pays_into_the_pot_are_counted_in_the_side_pots():
    def buy_a_card(table):
        table.pay("stack-2", "pot", 30)
        table.pay("stack-1", "pot", 30)

    hands = {"hand-0": ["KS"], "hand-1": ["2S"], "hand-2": ["QS"]}
    steps = kits.Blinds(ante=10, stacks=[10, 100, 100]), deal(), buy_a_card
    assert start(*steps, kits.Showdown(rank=highest), position=hands).scores == [20, -40, 20]


def test_a_shared_pile_plays_in_every_hand():
    game = cx.Game("board", seats=2)
    game.setup(lambda table: table.pile("board", cx.Zone("middle"), cx.Face()) and None)
    game.flow = kits.Blinds(ante=5), deal(2), kits.Showdown(["hand", "board"])
    cards = {"hand-0": ["AS", "AD"], "hand-1": ["2H", "7H"], "board": ["9H", "JH", "KH"]}
    assert game.start(position=cards).scores == [-5, 5]


def test_the_first_to_speak_can_be_chosen_and_a_folded_seat_passes_it_on():
    table = start(kits.Blinds(), deal(), *[kits.BettingRound(10, first=1, any_fold=True)] * 2)
    assert table.turn == 1
    assert play(table, Fold(), Call(), Call()).turn == 2


def test_a_player_with_no_chips_gets_no_cards_no_blind_and_no_button():
    hand = kits.Blinds((5, 10), stacks=[100, 100, 100, 0]), deal(), kits.BettingRound(10)
    table = start(cx.Rounds(*hand, kits.Showdown(rank=highest)), seats=4)
    assert [len(pile) for pile in table.piles("hand")] == [1, 1, 1, 0]
    assert (table.dealer.seat, table.chips("bet")) == (0, (0, 5, 10, 0))


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ([kits.BettingRound(10)], "Put kits.Blinds"),
        ([kits.Blinds(10)], "Give a list, such as"),
        ([kits.Blinds((5, -10))], "A blind cannot be -10"),
        ([kits.Blinds(stacks=[5, 5])], "2 stacks for 3 seats"),
        ([kits.Blinds(stacks=[5, 0, 0])], "two players with chips"),
        ([kits.Blinds(), kits.BettingRound(2.5)], "The bet cannot be 2.5"),
        ([kits.Blinds(), kits.BettingRound(5, limit="no")], "There is no limit 'no'"),
    ],
)
def test_a_bad_setting_is_named(steps, words):
    with pytest.raises(cx.SetupError, match=words):
        start(*steps)


def test_the_result_is_announced_before_the_pause():
    steps = kits.Blinds((5, 10)), deal(), kits.BettingRound(10), kits.Showdown()
    table = play(start(*steps), Fold(), Fold())
    events = [beat.event for beat in history_of(table).done[-1].beats if beat.event]
    pause = events.index(cx.Pause(1.8))
    assert any(type(event).__name__ == "Called" and "win" in str(event) for event in events[:pause])


def test_the_manuals_five_card_draw_passes_the_check(tmp_path, monkeypatch):
    monkeypatch.setattr("cardecs.checking.report.address_of", lambda game: None)
    page = (ROOT / "docs" / "betting.md").read_text(encoding="utf-8")
    (file := tmp_path / "draw.py").write_text(re.search("```python\n(.*?)```", page, re.S)[1])
    assert report_on(find_game(str(file)), games=1).text.endswith("Every property holds.")
