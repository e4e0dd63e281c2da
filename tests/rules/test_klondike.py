import pytest
from support import suit_run, vectors

from cardecs import Card, Draw, Move, standard_deck
from cardecs.games.klondike import game as klondike


def test_a_seed_deals_the_vectors_deck_from_its_end():
    codes = {card.id: card.code for card in standard_deck()}
    for case in vectors("shuffled_deck")["cases"]:
        deck = [codes[name] for name in case["cards"]]
        position = klondike.start(seed=case["seed"]).position()
        for column in range(7):
            *hidden, top = (deck.pop() for _ in range(column + 1))
            assert position[f"column-{column}"] == [*(f"-{code}" for code in hidden), top]
        assert position["stock"] == [f"-{code}" for code in deck]


def test_only_a_king_may_fill_an_empty_column():
    table = klondike.start(position={"column-0": ["-4C", "QH"], "column-1": ["-9D", "KS"]})
    assert table.refusal(Move("QH", to="column-2")) == "Only a king can fill an empty column."
    table.do(Move("KS", to="column-2"))
    assert table.position()["column-2"] == ["KS"]
    assert table.position()["column-1"] == ["9D"]


@pytest.mark.parametrize(
    ("card", "fits"), [("7H", True), ("7D", True), ("7C", False), ("6H", False), ("9H", False)]
)
def test_columns_build_down_in_the_other_colour(card, fits):
    table = klondike.start(position={"column-0": ["8S"], "waste": [card]})
    reason = "A card on the eight of spades must be one rank lower and the other colour."
    assert table.refusal(Move(card, "column-0")) == (None if fits else reason)


def test_part_of_a_run_moves_with_all_on_top_of_it():
    table = klondike.start(position={"column-0": ["9H", "8S", "7H", "6C"], "column-1": ["8C"]})
    table.do(Move("7H", "column-1"))
    assert table.position()["column-1"] == ["8C", "7H", "6C"]


def test_a_foundation_takes_its_own_suit_upwards_one_card_at_a_time():
    table = klondike.start(
        position={"column-0": ["2H", "AS"], "foundation-1": ["AH"], "waste": ["3H"]}
    )
    assert "at once" in table.refusal(Move("2H", "foundation-1"))
    assert "one rank higher" in table.refusal(Move("3H", "foundation-1"))
    assert "ace of diamonds" in table.refusal(Move("AS", "foundation-2"))
    table.do(Move("AS", "foundation"))
    assert table["foundation-0"].top.card == Card(1, table.card("AS").suit)


def test_only_the_top_of_the_waste_moves_and_nothing_goes_back():
    table = klondike.start(position={"waste": ["AS", "5D"], "column-0": ["9C"]})
    assert table.refusal(Move("AS", "foundation")) == "Only the top card of the waste can be moved."
    assert table.refusal(Move("9C", "waste")) == "Cards cannot be put on the waste."


def test_draw_three_turns_cards_one_by_one_and_an_empty_stock_only_refills():
    stock = ["-2C", "-3C", "-4C", "-5C"]
    table = klondike.start(position={"stock": stock}, options={"draw": 3})
    table.do(Draw())
    assert table.position()["waste"] == ["5C", "4C", "3C"]
    table.do(Draw())
    assert table.position()["waste"] == ["5C", "4C", "3C", "2C"]
    table.do(Draw())
    assert (table.position()["stock"], table.position()["waste"]) == (stock, [])
    assert klondike.start(position={}).refusal(Draw()) == "The stock is empty."


def test_standard_scoring():
    table = klondike.start(
        position={
            "waste": ["AH", "3S"],
            "column-0": ["-KD", "2H"],
            "column-1": ["4D"],
            "column-2": ["3C"],
        }
    )
    for move, score in [
        (Move("3S", "column-1"), 5),
        (Move("AH", "foundation"), 15),
        (Move("2H", "foundation"), 30),
        (Move("2H", "column-1"), 15),
        (Move("2H", "column-2"), 15),
    ]:
        table.do(move)
        assert table.scores == [score]


@pytest.mark.parametrize(("draw", "scores"), [(1, [30, 0, 0, 0]), (3, [130, 130, 110, 90])])
def test_extra_passes_cost_points_down_to_zero(draw, scores):
    table = klondike.start(position={"waste": ["9D", *suit_run("S")[::-1]]}, options={"draw": draw})
    for card in suit_run("S"):
        table.do(Move(card, "foundation"))
    for score in scores:
        table.do(Draw())
        assert table.scores == [score]
        table.do(Draw())


def test_the_last_king_home_wins():
    home = {f"foundation-{i}": suit_run(suit) for i, suit in enumerate("SHDC")}
    table = klondike.start(position={**home, "foundation-3": suit_run("C", 1, 12), "waste": ["KC"]})
    assert not table.over
    table.do(Move("KC", "foundation"))
    assert (table.over, table.winners, table.legal_actions()) == (True, [0], [])
    assert table.refusal(Move("KC", "column-0")) == "The game is over."
