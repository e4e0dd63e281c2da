import pytest
from saltmarket import game

import cardecs as cx
from cardecs import kits
from cardecs.testing import check_game

MARKET = "market-0: pearl; market-1: beacon; market-2: palace; market-3: pilot"


@pytest.fixture
def dealt(cardecs_table):
    def lay_out(piles):
        return cardecs_table(game, f"{MARKET}; stock: -ingot -ingot -ingot -clipper; {piles}")

    return lay_out


def test_money_is_counted_and_spent_and_a_landmark_scores_at_once(dealt):
    table = dealt("hand-0: pearl pearl penny penny beacon; hand-1: pearl")

    assert table.refusal(cx.Play("palace")) == "The Palace costs 7, and you have 6."
    table.do(cx.Play("beacon"))
    assert (table.scores, kits.counter(table.seat(0), "coins")) == ([2, 0], 2)

    table.do(cx.Answer("End turn"))
    assert (table.turn, len(table["hand-0"]), table["market-1"].top.code) == (1, 5, "clipper")


def test_a_pilot_draws_one_more_card_than_it_discards(dealt):
    table = dealt("hand-0: pilot beacon palace; deck-0: -pearl -smuggler -smuggler -smuggler")

    table.do(cx.Play("pilot"))
    table.do(cx.PickCards(["beacon", "palace"]))
    assert table.position()["hand-0"] == ["smuggler"] * 3


def test_a_corsair_makes_the_rival_discard_two(dealt):
    table = dealt("hand-0: corsair; hand-1: penny penny pearl")

    table.do(cx.Play("corsair"))
    assert table.refusal(cx.Answer("show Bastion"), 1) == "That is not one of your choices."
    table.do(cx.PickCards(["penny", "penny"]), 1)
    assert (table.position()["hand-1"], table.legal_actions(0)[0]) == (["pearl"], cx.Play("pilot"))


def test_a_bastion_blocks_an_attack_and_draws_a_card(dealt):
    table = dealt("hand-0: corsair; hand-1: bastion penny; deck-1: -pearl")

    table.do(cx.Play("corsair"))
    table.do(cx.Answer("show Bastion"), 1)
    assert (table.position()["hand-1"], table.turn) == (["bastion", "penny", "pearl"], 0)


def test_buying_nothing_clears_the_market_and_the_game_ends_when_it_runs_out(dealt):
    table = dealt("hand-0: pearl; hand-1: pearl pearl pearl pearl")

    table.do(cx.Answer("End turn"))
    assert table.position()["scrap"] == ["pearl", "beacon", "palace", "pilot"]
    table.do(cx.Play("ingot", source="market-1"))
    assert table.over


def test_the_game_keeps_the_promises_of_every_game():
    check_game(game, games=1)
