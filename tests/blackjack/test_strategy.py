import itertools
import json

import pytest
from support import outside_data

from cardecs.games.blackjack.charts import chart_of, rule_for
from cardecs.games.blackjack.kept import Rules
from cardecs.games.blackjack.strategy import best_move
from cardecs.games.blackjack.totals import half_decks, hi_lo, true_count

YES_AND_NO = (True, False)


def meaning(code, may_double, may_surrender, das):
    """The published chart's legend."""
    if code in ("Ph", "Pd", "Ps", "Pr"):
        code = "P" if das else {"Ph": "H", "Pd": "Dh", "Ps": "S", "Pr": "Rp"}[code]
    if len(code) == 2:
        code = code[0] if (may_double if code[0] == "D" else may_surrender) else code[1].upper()
    return {"H": "hit", "S": "stand", "D": "double", "P": "split", "R": "surrender"}[code]


@pytest.mark.parametrize("decks", [1, 2, 4, 6, 8])
def test_every_square_and_every_fallback_agrees_with_the_published_charts(decks):
    data = json.loads(outside_data("basic-strategy.json").read_text(encoding="utf-8"))
    hands = [
        h
        for n in (2, 3)
        for h in itertools.combinations_with_replacement(range(1, 11), n)
        if sum(h) <= 21
    ]
    for h17, das, surrender, has_money in itertools.product(YES_AND_NO, repeat=4):
        chart = data["charts"]["4-8" if decks > 2 else str(decks)]["h17" if h17 else "s17"]
        rules = Rules(decks, "3:2", h17, das, surrender)
        for hand in hands:
            may_double, may_surrender = len(hand) == 2 and has_money, len(hand) == 2 and surrender
            may_split = may_double and hand[0] == hand[1]
            allowed = {"double": may_double, "split": may_split, "surrender": may_surrender}
            legal = ["hit", "stand", *(move for move in allowed if allowed[move])]
            if may_split:
                row = chart["pairs"]["A" if hand[0] == 1 else str(hand[0])]
            elif hand[0] == 1 and sum(hand) < 12:
                row = chart["soft"].get(str(sum(hand) + 10), "H" * 10)
            else:
                row = chart["hard"].get(str(sum(hand)), "H" * 10)
            found = [best_move(hand, up, rules, legal) for up in (*range(2, 11), 1)]
            assert found == [meaning(code, may_double, may_surrender, das) for code in row], (
                hand,
                rules,
            )


def test_a_row_is_put_in_words():
    assert (
        rule_for("hard", 12, Rules())
        == "Hard 12: hit against 2, 3 and 7 to A; stand against 4 to 6."
    )
    assert rule_for("pair", 8, Rules()) == "Pair of 8s: always split."


def test_a_chart_parts_the_rows_that_the_rules_part():
    rows = dict(chart_of("hard", Rules(1, hits_soft_17=True, surrender=True)).rows)
    codes = {
        name: "".join(square.text for square in rows[name]) for name in ("5-7", "8", "17", "18+")
    }
    assert codes == {"5-7": "H" * 10, "8": "HHHDDHHHHH", "17": "SSSSSSSSSR", "18+": "S" * 10}
    assert len(chart_of("hard", Rules()).rows) == 10


def test_hi_lo_and_the_true_count_round_as_a_counter_does():
    assert [hi_lo(value) for value in range(1, 11)] == [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1]
    assert [half_decks(cards) / 2 for cards in (0, 38, 39, 64, 65, 312)] == [0.5, 0.5, 1, 1, 1.5, 6]
    assert [true_count(*case) for case in ((7, 156), (-7, 156), (-1, 104), (3, 5))] == [2, -2, 0, 6]
