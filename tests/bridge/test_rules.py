"""The auction, the play, claims and the scores, with figures from the Laws' scoring tables."""

import pytest
from bridge.boards import LAYDOWN, bid, computers_choice, dealt, play, settle

import cardecs as cx
from cardecs import kits
from cardecs.games.bridge import game, is_vulnerable


def seen_by(table, seat):
    """The hands of which the seat can read a card."""
    view = table.view(seat)
    return [each for each in range(4) if any(c.card for c in view[f"hand-{each}"].cards)]


def vulnerable(table):
    return "".join(name for team, name in enumerate(["NS", "EW"]) if is_vulnerable(table, team))


def test_the_last_seat_deals_and_calls_first():
    table = game.start(seed=1)
    assert (table.dealer.seat, table.turn, vulnerable(table)) == (3, 3, "")


@pytest.mark.parametrize(
    ("calls", "call", "reason"),
    [
        ("1S", "1H", "You must bid higher than 1♠."),
        ("", "X", "You can only double an opponent's bid, and only once."),
        ("1S p", "X", "You can only double an opponent's bid, and only once."),
        ("1S X p", "X", "You can only double an opponent's bid, and only once."),
        ("1S", "XX", "You can only redouble an opponent's double."),
        ("1S X p", "XX", "You can only redouble an opponent's double."),
        ("1S p p", "double", None),
        ("1S dbl p p", "rdbl", None),
        ("1S X XX", "1 no trump", None),
    ],
)
def test_what_may_be_called(calls, call, reason):
    assert bid(dealt(*LAYDOWN), calls).refusal(kits.Bid(call)) == reason


def test_whoever_first_named_the_strain_for_the_winning_side_declares():
    table = bid(dealt(*LAYDOWN), "1C 1H 2H p 4H p p p")
    assert table.need(cx.Figures).top[0].value == "4♥ by South"
    assert table.turn == 3


def test_dummy_is_shown_after_the_lead_and_declarer_plays_it():
    table = bid(dealt(*LAYDOWN), "3NT p p p")
    assert [seen_by(table, seat) for seat in (0, 1)] == [[0], [1]]
    play(table, "TS")
    assert [seen_by(table, seat) for seat in range(4)] == [[0, 2], [1, 2], [2], [2, 3]]
    assert table.turn == 0
    assert table.refusal(cx.Play("7H")) == "You must follow spades."
    assert table.refusal(cx.Play("AS"))
    assert table.refusal(cx.Play("7S"), 2)
    play(table, "7S 2S AS")
    assert [player.need(cx.Plate).figures[-1].value for player in table.players] == [*"1010"]


def test_the_auction_is_on_show_until_the_first_trick_is_over():
    table = play(bid(dealt(*LAYDOWN), "p p 1NT X p p p"), "2S AS 8S")
    panel = table.view(0).status.components.need(cx.Panel)
    assert panel.columns == ("You", "East", "South", "West")
    assert panel.rows == (("Pass", "Pass", "1NT", "X"), ("Pass", "Pass", "Pass", ""))
    assert play(table, "5S").view(0).status.components.get(cx.Panel) is None


@pytest.mark.parametrize(
    ("calls", "tricks", "not_vulnerable", "when_vulnerable"),
    [
        ("1C", 7, 70, 70),
        ("2NT", 9, 150, 150),
        ("3NT", 9, 400, 600),
        ("4D", 11, 150, 150),
        ("4S", 11, 450, 650),
        ("2H X", 8, 470, 670),
        ("2D X", 9, 280, 380),
        ("1C X XX", 7, 230, 230),
        ("1NT X XX", 13, 1760, 3160),
        ("6H", 12, 980, 1430),
        ("7NT X XX", 13, 2280, 2980),
        ("4S", 7, -150, -300),
        ("4S X", 6, -800, -1100),
        ("7NT X XX", 0, -7000, -7600),
    ],
)
def test_duplicate_scores(calls, tricks, not_vulnerable, when_vulnerable):
    for board, score in (1, not_vulnerable), (5, when_vulnerable):
        table = settle(dealt(*LAYDOWN, board=board, claims="anyone"), f"{calls} p p p", tricks)
        assert (table.over, table.scores) == (True, [score, -score, score, -score])


def rota(**options):
    table, seen = game.start(seed=1, options=options), []
    while not table.over:
        seen.append(vulnerable(table))
        bid(table, "p p p p")
    assert (table.scores, table.winners) == ([0] * 4, [])
    return " ".join({"": "-", "NSEW": "All"}.get(each, each) for each in seen)


def test_vulnerability_follows_the_boards_or_else_the_dealer_in_chicago():
    assert rota(board=1, hands=17) == "- NS EW All NS EW All - EW All - NS All - NS EW -"
    assert rota(board=1, scoring="chicago") == "- EW NS All"


def rubber(**options):
    """No hand of the first deal has honours in clubs."""
    return dealt(*LAYDOWN, **{"scoring": "rubber", "hands": 0, "claims": "anyone", **options})


def row(table, name):
    return [*map(int, dict(table.need(cx.ScoreSheet).rounds[-1].details).get(name, "00")[:2])]


def test_part_scores_add_up_to_a_game_and_two_games_win_the_rubber():
    table, points = rubber(), []
    for calls, tricks, after in [
        ("3C", 10, ""),  # North-South have 60.
        ("2D", 8, ""),  # East-West have 40.
        ("1NT", 7, "NS"),  # Game, which wipes out that 40.
        ("2H", 8, "NS"),
        ("3S X", 7, "NS"),
        ("2C", 8, "NSEW"),
        ("6C", 12, "NSEW"),
    ]:
        assert not table.over
        settle(table, f"{calls} p p p", tricks)
        won = table.need(cx.ScoreSheet).rounds[-1].points
        points.append([won[team] - row(table, "Honours")[team] for team in (0, 1)])
        assert vulnerable(table) == after
    assert points == [[80, 0], [0, 40], [40, 0], [0, 60], [0, 500], [0, 40], [120 + 750 + 500, 0]]
    assert (table.over, table.winners) == (True, [0, 2])


@pytest.mark.parametrize(("call", "honours"), [("1NT", 150), ("1S", 100), ("1H", 0)])
def test_honours_count_for_the_hand_that_held_them_even_once_played(call, honours):
    table = play(bid(rubber(), f"{call} p p p"), "TS 5S 2S AS KS")
    assert row(settle(table, "", 12), "Honours") == [honours, 0]


@pytest.mark.parametrize(("call", "score"), [("2C", 40 + 60 + 100), ("5C", 100 + 300)])
def test_an_unfinished_rubber_pays_for_a_game_or_a_part_score(call, score):
    assert settle(rubber(hands=1), f"{call} p p p", 11).scores == [score, 0, score, 0]


def claiming(**options):
    return play(bid(dealt(*LAYDOWN, **options), "3NT p p p"), "TS 5S 2S AS")


def test_an_agreed_claim_ends_the_play_and_dummy_has_no_say():
    table = claiming()
    assert table.refusal(kits.Claim(13)) == "Claim from 0 to 12 tricks, since no more are left."
    table.do(kits.Claim(9))
    assert seen_by(table, 1) == [0, 1, 2]
    for seat in 1, 3:
        table.do(cx.Answer(True), seat)
    assert table.scores[0] == 430
    assert [player.need(cx.Plate).figures[-1].value for player in table.players[:2]] == ["10", "3"]


def test_after_a_disputed_claim_play_goes_on_with_the_hand_open():
    table = claiming()
    table.do(kits.Claim(12))
    table.do(cx.Answer(False))
    assert (table.turn, seen_by(table, 3)) == (0, [0, 2, 3])
    assert table.refusal(kits.Claim(11)) == "Play a card before another claim is made."
    assert play(table, "KS 9S").refusal(kits.Claim(12)) is None


def test_the_next_deal_closes_the_hands_that_were_shown():
    table = settle(claiming(hands=2), "", 1)
    assert [seen_by(table, seat) for seat in range(4)] == [[0], [1], [2], [3]]


@pytest.mark.parametrize(("claims", "may"), [("declarer", [0]), ("anyone", [0, 1]), ("nobody", [])])
def test_who_may_claim(claims, may):
    tables = claiming(claims=claims), play(claiming(claims=claims), "KS")
    assert [table.turn for table in tables if not table.refusal(kits.Claim(0))] == may


@pytest.mark.parametrize(("contract", "agrees"), [("3NT", True), ("4H", False)])
def test_the_computer_agrees_only_to_a_sound_claim(contract, agrees):
    """East's fourth trump must take a trick."""
    table = play(bid(dealt(*LAYDOWN), f"{contract} p p p"), "TS 5S 2S AS")
    assert (computers_choice(table) == kits.Claim(12)) == agrees
    table.do(kits.Claim(12))
    assert computers_choice(table) == cx.Answer(agrees)
