from crazy_eights import game

import cardecs as cx
from cardecs.testing import check_game


def test_a_card_must_match_the_discard(cardecs_table):
    table = cardecs_table(game, "discard: 5H; hand-0: 5C 9H KS; hand-1: ?; hand-2: ?; stock: -*")

    assert table.legal_actions() == [cx.Play("5C"), cx.Play("9H")]


def test_an_eight_names_the_suit_that_must_follow(cardecs_table):
    table = cardecs_table(game, "discard: 5H; hand-0: 8S ?; hand-1: 3S 3D; hand-2: ?; stock: -*")

    table.do(cx.Play("8S"))
    table.do(cx.Answer("diamonds"))
    assert table.legal_actions(1) == [cx.Play("3D")]


def test_the_last_card_scores_on_the_table_itself(cardecs_stage):
    position = "discard: 5H; hand-0: 5C; hand-1: 8S; hand-2: QD; stock: -*"
    player = cardecs_stage(game, position, options={"hands": 1}, size=(480, 360))

    player.drag("5C", "discard")
    assert player.table.scores == [50 + 10, 0, 0]


def test_the_game_keeps_the_promises_of_every_game():
    check_game(game, games=1, options={"hands": 1})
