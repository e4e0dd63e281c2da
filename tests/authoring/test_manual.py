"""The tutorial, its files and the reference agree with each other and with the code."""

import re

import pytest
from support import ROOT

import cardecs as cx
from cardecs.authoring.catalogue import find_game

STEPS = ROOT / "examples" / "crazy_eights"
SECTIONS = re.split(r"^## \d\. ", (ROOT / "docs" / "tutorial.md").read_text("utf-8"), flags=re.M)[
    1:
]


def file_of(section):
    return STEPS / re.search(r"\.\./examples/crazy_eights/(\w+\.py)", section)[1]


@pytest.mark.parametrize("step", range(6))
def test_a_step_quotes_its_file_and_all_that_is_new_in_it(step):
    source = file_of(SECTIONS[step]).read_text("utf-8")
    before = file_of(SECTIONS[step - 1]).read_text("utf-8") if step else ""
    quotes = re.findall(r"^```py\n(.*?)^```", SECTIONS[step], re.M | re.S)
    assert [quote for quote in quotes if quote not in source] == []
    assert set(source.splitlines()) - set((before + "".join(quotes)).splitlines()) <= {""}


@pytest.mark.parametrize(
    ("step", "questions", "hands"), [(0, 1, 1), (1, 2, 1), (2, 3, 1), (3, 3, 2), (4, 3, 2)]
)
def test_each_step_plays_to_its_end_and_asks_what_it_has_rules_for(step, questions, hands):
    game, asked = find_game(str(file_of(SECTIONS[step]))), set()
    table, chance = game.start(seed=1), cx.Chance(1)
    while not table.over:
        asked.add(table.view(table.turn).status.components.need(cx.Label).text)
        table.do(chance.shuffled(table.legal_actions())[0])
    assert (len(asked), min(table.round, 2)) == (questions, hands)
