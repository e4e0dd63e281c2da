import pytest

import cardecs as cx
from cardecs.bots import Decision
from cardecs.games.gin_rummy import RULES, game
from cardecs.games.gin_rummy.bots import club_player
from cardecs.simulation import simulate

PASS, KNOCK, DRAW = cx.Answer("pass"), cx.Answer("knock"), cx.Play(None, source="stock")
THREE_MELDS = "AH 2H 3H 7S 7C 7D 9S TS JS"
NOTHING = "2C 4D 6C 8D TC QD KS QH 5S 9H"


def deal(mine, theirs=NOTHING, upcard="KD", top="KC", stock=31, **options):
    named = f"{mine} {theirs} {upcard} {top}".split()
    rest = [card.code for card in cx.standard_deck() if card.code not in named]
    hidden = [f"-{code}" for code in [*rest, top][-stock:]]
    piles = {"hand-0": mine.split(), "hand-1": theirs.split(), "discard": [upcard], "stock": hidden}
    return game.start(seed=1, position=piles, options={"hands": 1, **options})


def play(table, *actions):
    for action in actions:
        table.do(cx.Play(action) if isinstance(action, str) else action)
    return table


def knocked(mine, theirs=NOTHING, **settings):
    table = play(deal(mine, theirs, **settings), PASS, PASS, DRAW)
    (call,) = (action for action in table.legal_actions() if isinstance(action, cx.Answer))
    return play(table, call, "KC")


def test_the_upcard_is_offered_to_each_and_then_the_stock_must_be_drawn():
    table = deal(f"{THREE_MELDS} 4S")
    assert (table.turn, table.legal_actions()) == (0, [cx.Play("KD"), PASS])
    table.do(PASS)
    assert (table.turn, table.legal_actions()) == (1, [cx.Play("KD"), PASS])
    table.do(PASS)
    assert (table.turn, len(table.legal_actions())) == (0, 1)
    assert table.refusal(DRAW) is None


def test_a_dealer_who_takes_the_upcard_discards_another_card():
    table = play(deal(f"{THREE_MELDS} 4S"), PASS, "KD")
    assert table.refusal(cx.Play("KD")) == "You cannot discard the card that you have just taken."
    play(table, "KS")
    assert (table.turn, len(table.legal_actions())) == (0, 2)


def test_a_knock_cannot_rest_on_discarding_the_card_just_taken():
    table = play(deal("AH 2H 3H 7S 7C 7D 9S TS JS QC"), "KD")
    assert table.refusal(KNOCK) is None
    table = play(deal("AH 2H 3H 7S 7C 7D 3S 4S AC 2D"), "KD")
    assert table.refusal(KNOCK) is not None


def test_a_knock_needs_a_discard_that_leaves_ten_or_less():
    table = play(deal(f"{THREE_MELDS} 4S"), PASS, PASS, DRAW, KNOCK)
    assert table.refusal(cx.Play("AH")) == "That leaves 19 in deadwood. The limit is 10."
    assert table.legal_actions() == [cx.Play("4S"), cx.Play("KC")]


def test_a_knock_scores_the_difference_after_lay_offs():
    table = knocked(f"{THREE_MELDS} 4S", "4H 5H 7H QS KS 2C 3D 6C 8D 9C")
    assert table.position()["meld-0"] == ["AH", "2H", "3H", "4H", "5H"]
    assert table.scores == [2 + 3 + 6 + 8 + 9 - 4, 0]


def test_equal_deadwood_is_an_undercut():
    assert knocked(f"{THREE_MELDS} 4S", "2C 3C 4C 5C 9D TD JD QD 4H 4D").scores == [0, 25]


def test_gin_takes_no_lay_offs_and_cannot_be_undercut():
    assert knocked(f"{THREE_MELDS} QS", "2C 3C 4C 5C 9D TD JD QD 4H KS").scores == [25 + 14, 0]
    assert knocked(f"{THREE_MELDS} QS", "2C 3C 4C 5C 6C 9D TD JD QD 8D").scores == [25, 0]


def test_the_call_is_named_gin_when_a_discard_leaves_nothing():
    table = play(deal(f"{THREE_MELDS} QS", knock=0), PASS, PASS, DRAW, cx.Answer("gin"))
    assert table.legal_actions() == [cx.Play("KC")]


def test_the_older_bonuses_are_options_and_the_summary_names_them():
    theirs, older = "2C 3C 4C 5C 9D TD JD QD 4H 4D", {"gin_bonus": 20, "undercut_bonus": 10}
    assert knocked(f"{THREE_MELDS} QS", theirs, **older).scores == [20 + 8, 0]
    (line,) = knocked(f"{THREE_MELDS} 6S", theirs, **older).need(cx.ScoreSheet).rounds
    assert line.points == (0, 10 + 2)
    assert line.details == (("Deadwood", ("6", "4")), ("Undercut", ("0", "10")))


def test_big_gin_melds_all_eleven_cards():
    hands = f"{THREE_MELDS} QS", "2C 3C 4C 5C 9D TD JD QD 4D KS"
    table = play(deal(*hands, upcard="7H", big_gin=True), "7H", cx.Answer("big gin"))
    assert table.scores == [31 + 14, 0]
    assert play(deal(*hands, upcard="7H"), "7H").refusal(cx.Answer("big gin"))


@pytest.mark.parametrize(("upcard", "score"), [("4C", 70), ("6S", 140), ("3C", None), ("AC", None)])
def test_in_oklahoma_the_upcard_sets_the_limit_and_a_spade_doubles(upcard, score):
    theirs = "2C 4D 6C 8D TC QD KH QH 5D 9H"
    table = play(
        deal(f"{THREE_MELDS} 4S", theirs, upcard, oklahoma=True, target=200), PASS, PASS, DRAW
    )
    assert (table.refusal(KNOCK) is None) == (score is not None)
    assert score is None or play(table, KNOCK, "KC").scores == [score, 0]


def test_the_hand_is_void_once_a_discard_leaves_two_cards_in_the_stock():
    table = play(deal(f"{THREE_MELDS} 4S", stock=4), PASS, PASS, DRAW, "KC", DRAW)
    assert not table.over
    assert (play(table, "KS").over, table.scores, table.winners) == (True, [0, 0], [])


def test_a_shutout_doubles_the_game_bonus_and_each_hand_won_is_a_box():
    assert knocked(f"{THREE_MELDS} 4S", target=50).scores == [70 + 200 + 25, 0]


def test_a_match_ends_at_its_target_with_its_bonuses():
    table = game.start(seed=3, options={"target": 50})
    while not table.over:
        table.do(club_player(Decision(table, table.turn, table.legal_actions(), cx.Chance(0))))
    *hands, _ = (line.points for line in table.need(cx.ScoreSheet).rounds)
    (winner,), columns = table.winners, list(zip(*hands, strict=True))
    assert sum(columns[winner][:-1]) < 50 <= sum(columns[winner])
    assert 0 < sum(columns[1 - winner]) < 50
    for seat, column in enumerate(columns):
        boxes = len([points for points in column if points])
        assert table.scores[seat] == sum(column) + 25 * boxes + 100 * (seat == winner)


def test_only_its_owner_is_shown_a_hands_melds_and_deadwood():
    table = deal(f"{THREE_MELDS} 4S")
    mine, as_rival = table.view(0)["hand-0"], table.view(1)["hand-0"]
    groups = {held.card.code: held.components.get(cx.Grouped) for held in mine.cards}
    assert (groups["3H"], groups["4S"]) == (cx.Grouped(0, 2), None)
    (figure,) = table.view(0).status.seats[0].need(cx.Plate).figures
    assert (figure.name, figure.value) == ("Deadwood", "4")
    assert table.view(1).status.seats[0].get(cx.Plate) is None
    assert not any(held.components.get(cx.Grouped) for held in as_rival.cards)


@pytest.mark.parametrize(("drawn", "shown"), [([PASS, PASS, DRAW], "4"), (["KD"], "10")])
def test_with_eleven_cards_the_deadwood_is_what_the_best_legal_discard_leaves(drawn, shown):
    table = play(deal(f"{THREE_MELDS} 4S"), *drawn)
    assert table.view(0).status.seats[0].need(cx.Plate).figures[0].value == shown


def test_a_card_taken_from_the_discards_stays_known_to_the_rival():
    table = play(deal(f"{THREE_MELDS} 4S"), "KD", "4S", DRAW, "KC", DRAW, "AH")
    decision = Decision(table, 1, table.legal_actions(), cx.Chance(0))
    hands = [{card.code for card in decision.imagine()["hand-0"]} for _ in range(12)]
    assert set.intersection(*hands) == {"KD"}


def test_the_computer_beats_random_play():
    results = simulate(game, 2, options={"hands": 1}, bots=["club_player", "random"], jobs=1)
    assert results.seats[0].win_rate == 1


def test_a_players_own_order_stands_until_the_next_deal(drive):
    driver = drive(deal(f"{THREE_MELDS} 4S", hands=2), size=(640, 400))
    table = driver.table

    def shown():
        return sorted(table["hand-0"], key=lambda card: driver.point(card)[0])

    driver.drag("4S", "AH")
    driver.settle()
    assert shown()[-1].code == "JS"
    play(table, "KD", KNOCK, "4S")
    driver.settle()
    best = RULES.best(table["hand-0"])
    loose = [card.rank for card in shown() if card in best.deadwood]
    assert (table.round, loose) == (2, sorted(loose))
