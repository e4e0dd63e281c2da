from crazy_eights import Draw, Name, Play, game

from cardecs.testing import check_game


def test_a_card_must_match_the_discard(cardecs_table):
    table = cardecs_table(game, "discard: 5H; hand-0: 5C 9H KS")

    assert table.legal_actions() == [Play("5C", "discard"), Play("9H", "discard")]
    assert table.refusal(Draw()) == "You have a card to play."


def test_an_eight_names_the_suit_that_must_follow(cardecs_table):
    table = cardecs_table(game, "discard: 5H; hand-0: 8S 2S; hand-1: 3S 3D")

    table.do(Play("8S", "discard"))
    assert table.refusal(Play("2S", "discard")) == "Name a suit first."

    table.do(Name("diamonds"))
    assert table.legal_actions(1) == [Play("3D", "discard")]


def test_an_empty_stock_is_refilled_from_under_the_top_discard(cardecs_table):
    table = cardecs_table(game, "discard: ? ? ? 5H; hand-0: KS")

    table.do(Draw())
    assert table.position()["discard"] == ["5H"]
    assert (len(table["stock"]), len(table["hand-0"])) == (2, 2)


def test_with_nothing_to_draw_the_lightest_hand_wins(cardecs_table):
    table = cardecs_table(game, "discard: 5H; hand-0: KS; hand-1: 8C; hand-2: 2S 7C")

    table.do(Draw())
    assert table.winners == [2]


def test_the_last_card_wins_on_the_table_itself(cardecs_stage):
    player = cardecs_stage(game, "discard: 5H; hand-0: 5C; hand-1: 8S; hand-2: QD", size=(480, 360))

    player.drag("5C", "discard")
    player.settle()
    assert "You win" in player.words
    assert player.table.scores == [50 + 10, 0, 0]


def test_the_game_keeps_the_promises_of_every_game():
    check_game(game, games=2)
