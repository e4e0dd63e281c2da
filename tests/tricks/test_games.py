"""The corners of Hearts, Spades, Oh Hell and Euchre that random hands seldom reach."""

import pytest
from support import suit_run

import cardecs as cx
from cardecs import kits
from cardecs.ai.bots import computer_of, decide, random
from cardecs.authoring.catalogue import installed_game
from cardecs.match.narration import Narrator
from cardecs.protocol.scores import grid_lines, summary

A_SUIT_EACH = {f"hand-{seat}": suit_run(suit) for seat, suit in enumerate("CDHS")}
EUCHRE = {
    "hand-0": ["JH", "JD", "AH", "KH", "QH"],
    "hand-1": ["9C", "TC", "JC", "QC", "KC"],
    "hand-2": ["9D", "TD", "QD", "KD", "AD"],
    "hand-3": ["9S", "TS", "JS", "QS", "KS"],
    "upcard": ["9H"],
    "kitty": ["-TH", "-AC", "-AS"],
}


def start(name, position=None, **options):
    return installed_game(name).start(seed=1, options={"hands": 1, **options}, position=position)


def bid(table, bids):
    for each in bids.split():
        table.do(kits.Bid(each.replace("_", " ")))
    return table


def played_out(table, hands=1):
    """Each seat makes its first legal action."""
    end = table.round + hands
    while not table.over and table.round < end:
        seat = table.need(cx.Waiting).seats[0]
        table.do(table.legal_actions(seat)[0], seat)
    return table


@pytest.mark.parametrize(
    ("options", "scores"),
    [
        ({}, [0, 26, 26, 26]),
        ({"moon": "subtract"}, [-26, 0, 0, 0]),
        ({"jack_of_diamonds": True}, [-10, 26, 26, 26]),
    ],
)
def test_shooting_the_moon(options, scores):
    table = played_out(start("hearts", A_SUIT_EACH, passing=False, **options))
    assert (table.scores, table.winners) == (scores, [0])


def test_points_fall_on_the_first_trick_only_if_there_is_no_choice():
    hands = {"hand-0": ["2C", "3C"], "hand-1": ["QS", "AH"], "hand-2": ["2H", "2D"]}
    table = start("hearts", hands, passing=False)
    table.do(cx.Play("2C"))
    assert table.legal_actions() == [cx.Play("QS"), cx.Play("AH")]
    table.do(cx.Play("QS"))
    assert table.refusal(cx.Play("2H")) == "You cannot play points to the first trick."


@pytest.mark.parametrize(
    ("bids", "options", "scores"),
    [
        ("0 0 0 13", {}, [200, 230] * 2),
        ("1 2 0 2", {}, [-10 + 100, 40 + 9] * 2),
        ("1 1 1 2", {}, [-20, 30 + 10 - 100] * 2),
        ("1 1 1 2", {"bag_penalty": 0}, [-20, 30 + 10] * 2),
        ("1 5 1 0", {}, [-20, 50 + 8 - 100] * 2),
        ("1 7 1 7", {}, [-20, -140] * 2),
        ("0 1 2 11", {"partners": False, "nil": 50}, [50, -10, -20, 112]),
    ],
)
def test_spades_scores_when_seat_three_takes_every_trick(bids, options, scores):
    assert played_out(bid(start("spades", A_SUIT_EACH, **options), bids)).scores == scores


def test_bags_are_carried_from_hand_to_hand_even_below_nothing():
    table, bags, totals = start("spades", hands=6), [0, 0], [0, 0]
    while not table.over:
        bid(table, "1 0 0 1")
        played_out(table)
        won = list(map(int, dict(table.need(cx.ScoreSheet).rounds[-1].details)["Tricks"]))
        bids = list(map(str, dict(table.need(cx.ScoreSheet).rounds[-1].details)["Bid"]))
        for team in 0, 1:
            contract, tricks = bids[team::2].count("1"), sum(won[team::2])
            totals[team] += 9 * contract + tricks if tricks >= contract else -10 * contract
            totals[team] += sum(-100 if won[s] else 100 for s in (team, team + 2) if bids[s] != "1")
            bags[team] += max(0, tricks - contract)
            while bags[team] >= 10:
                bags[team], totals[team] = bags[team] - 10, totals[team] - 100
        assert table.scores == totals * 2
    assert max(totals) < 0


def test_partners_who_bid_alike_are_not_shown_as_one():
    table = played_out(bid(start("spades", A_SUIT_EACH), "1 3 1 3"))
    lines = [line.split() for line in grid_lines(summary(table.view(0).status, 0))]
    assert ["Bid", "1", "/", "1", "3", "/", "3"] in lines
    assert ["Bags", "0", "7"] in lines


def test_only_a_side_that_is_far_behind_may_bid_blind_and_for_twice_the_stake():
    table = played_out(bid(start("spades", A_SUIT_EACH, hands=2, blind_nil=True), "1 1 1 8"))
    assert (table.scores, table.turn, len(table["hand-2"])) == ([-20, 94] * 2, 2, 0)
    bid(table, "blind_nil later")
    assert [table.turn, bid(table, "13").turn, bid(table, "1").turn] == [1, 3, 0]
    played_out(bid(table, "13"))
    assert table.scores[0] == -20 - 130 + (-200 if kits.tricks_won(table.seat(2)) else 200)
    table = played_out(bid(start("spades", A_SUIT_EACH, hands=2, blind_nil=True), "1 1 1 6"))
    assert (table.scores, len(table["hand-2"])) == ([-20, 76] * 2, 13)


@pytest.mark.parametrize(("lose_at", "winners"), [(-200, [1, 3]), (-300, []), (0, [])])
def test_a_side_may_lose_spades_by_sinking(lose_at, winners):
    table = played_out(bid(start("spades", A_SUIT_EACH, hands=0, lose_at=lose_at), "10 1 10 12"))
    assert (table.over, table.winners) == (bool(winners), winners)


@pytest.mark.parametrize(("when", "score"), [("always", 13), ("if exact", 0)])
def test_the_tricks_of_a_missed_bid_in_oh_hell(when, score):
    table = bid(start("oh-hell", A_SUIT_EACH, cards=13, tricks_score=when), "12 0 1 1")
    assert played_out(table).scores == [score, 10, 0, 0]


@pytest.mark.parametrize(
    ("options", "sizes"),
    [
        ({"cards": 3}, [3, 2, 1, 2, 3]),
        ({"cards": 1}, [1]),
        ({"seats": 7, "back_up": False}, [7, 6, 5, 4, 3, 2, 1]),
    ],
)
def test_oh_hells_hands_go_down_and_up(options, sizes):
    table, dealt = start("oh-hell", hands=0, **options), []
    while not table.over:
        dealt.append(len(table["hand-0"]))
        played_out(table)
    assert dealt == sizes


def test_oh_hell_has_no_trumps_when_the_whole_pack_is_dealt():
    assert not start("oh-hell", cards=13)["trump"]
    table = played_out(bid(start("oh-hell", A_SUIT_EACH, cards=13), "13 0 1 0"))
    assert table.scores == [23, 10, 0, 10]


def test_only_the_hook_keeps_the_dealer_from_evening_the_bids():
    assert "add up to 2" in bid(start("oh-hell", cards=2), "2 0 0").refusal(kits.Bid("0"))
    assert bid(start("oh-hell", cards=2, hook=False), "2 0 0").refusal(kits.Bid("0")) is None


@pytest.mark.parametrize(
    ("calls", "choice", "scores"),
    [
        ("hearts", "partner", [2, 0] * 2),
        ("hearts", "alone", [4, 0] * 2),
        ("pass hearts", "alone", [2, 0] * 2),
        ("pass pass hearts", "alone", [0, 2] * 2),
    ],
)
def test_euchre_scores(calls, choice, scores):
    table = bid(start("euchre", EUCHRE), calls)
    table.do(cx.PickCards(["9S"]), 3)
    assert played_out(bid(table, choice)).scores == scores


def test_the_dealer_is_stuck_or_else_the_hand_is_thrown_in():
    table = bid(start("euchre", EUCHRE), "pass " * 7)
    assert [action.bid for action in table.legal_actions()] == ["spades", "diamonds", "clubs"]
    table = bid(start("euchre", EUCHRE, stick_the_dealer=False, hands=2), "pass " * 8)
    assert (table.round, table.dealer.seat, table.scores) == (2, 0, [0] * 4)


@pytest.mark.parametrize(("pack", "lowest"), [(24, 9), (28, 8), (32, 7)])
def test_euchres_packs(pack, lowest):
    ranks = [card.rank for pile in start("euchre", pack=pack).piles() for card in pile]
    assert sorted(ranks) == sorted([1, *range(lowest, 14)] * 4)


def test_the_news_is_told_as_players_would_tell_it():
    table = start("hearts", A_SUIT_EACH)
    narrator = Narrator(table, 0, {1: "Ada", 2: "Bo", 3: "Cleo"})
    for seat, suit in enumerate("CDHS"):
        table.do(cx.PickCards([rank + suit for rank in "345"]), seat)
    for code in "2C", "3C", "3D", "2S":
        table.do(cx.Play(code))
    news = narrator.take()
    assert "Ada chooses 3 cards." in news
    assert [line for line in news if line.startswith("You get") and line.endswith(" from Cleo.")]
    assert news[-2:] == ["Cleo plays the two of spades.", "Ada takes the trick."]


def test_the_next_deal_is_one_sentence():
    narrator = Narrator(table := start("oh-hell", cards=3, hands=2), 0)
    played_out(table)
    assert narrator.take()[-3:] == [
        "",
        "Shuffled, and dealt 2 cards to each player.",
        f"Moved the {table['trump'].top.spoken} from the stock to the trump.",
    ]


def test_a_card_that_all_saw_taken_is_named_and_the_discard_is_not():
    narrator = Narrator(table := start("euchre", EUCHRE), 0)
    bid(table, "hearts").do(cx.PickCards(["9S"]), 3)
    news = " ".join(narrator.take())
    assert "takes the nine of hearts" in news
    assert "spades" not in news


@pytest.mark.parametrize("name", ["hearts", "spades", "oh-hell", "euchre"])
def test_the_computer_beats_random_play(name):
    game, chance = installed_game(name), cx.Chance(1)
    table = game.start(seed=1, options={"hands": 6})
    while not table.over:
        seat = table.need(cx.Waiting).seats[0]
        table.do(decide(random if seat % 2 else computer_of(game), table, seat, chance), seat)
    assert set(table.winners) <= {0, 2}
    assert table.winners
