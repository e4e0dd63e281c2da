import pytest
from bouquet import game

import cardecs as cx
from cardecs.testing import check_game


@pytest.mark.parametrize(
    ("bouquets", "scores"),
    [
        (["daisy daisy", "rose rose rose", "tulip tulip tulip"], [4, 9, 6]),
        (["rose rose rose rose rose", "orchid", "orchid orchid"], [16, 4, 0]),
        (["sunflower sunflower", "sunflower", "daisy"], [7, 0, 2]),
        (["sunflower", "sunflower", "tulip"], [3, 3, 0]),
        (["bee tulip orchid orchid", "ivy ivy", "rose rose"], [2, 4, 4]),
    ],
)
def test_each_card_scores_as_it_says(cardecs_table, bouquets, scores):
    kept = {f"kept-{seat}": cards for seat, cards in enumerate(bouquets)}

    assert cardecs_table(game, kept, options={"hands": 1}).scores == scores


def test_the_hands_go_left_and_the_last_card_is_kept_without_asking(cardecs_table):
    hands = "hand-0: rose daisy; hand-1: tulip bee; hand-2: orchid rose"
    table = cardecs_table(game, hands, options={"hands": 1})

    for seat, card in enumerate(["daisy", "tulip", "orchid"]):
        table.do(cx.Play(card), seat)
    kept = [table.position()[f"kept-{seat}"] for seat in range(3)]
    assert kept == [["daisy", "rose"], ["rose", "tulip"], ["bee", "orchid"]]
    assert table.winners == [2]


def test_the_game_keeps_the_promises_of_every_game():
    check_game(game, games=1, options={"hands": 1})
