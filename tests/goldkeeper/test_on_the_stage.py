"""Goldkeeper as a player meets it."""

import numpy as np
import pytest
from PIL import Image
from support import ROOT, lacking

import cardecs as cx
from cardecs.games.goldkeeper import Play, game, state_of
from cardecs.games.goldkeeper.cards import STOCK_CARDS
from cardecs.games.goldkeeper.faces import ART

STORED = str(ROOT / "tests" / "stored" / "goldkeeper-scenario-format-1.toml")


@pytest.fixture
def driver(drive):
    return drive(game, options={"mode": "test", "scenario": STORED}, size=(560, 480))


def test_a_book_takes_two_targets(driver):
    table = driver.table
    driver.aim(table.card("book-of-ash"), table.card("haunt"))
    assert [card.ref for card in driver.lit] == ["board-1#0", "board-1#2"]
    driver.tap(table.card("board-1#2"))
    assert table.actions == [Play("hand-0#0", None, "discard-0#0", "board-1#2")]


def test_a_play_that_spends_the_last_coin_asks_first(drive):
    scenario = '[[players]]\ncoins = 2\nhand = ["cook"]\n[[players]]\n'
    driver = drive(game, options={"scenario": scenario}, size=(480, 400))
    driver.aim("cook", cx.Slot(driver.table["board-0"], 0))
    assert any("last coin" in words for words in driver.words)
    driver.keys("enter", "n")
    assert driver.table.actions == []
    assert "Leave Scenario empty for a random deal." in driver.words


def test_a_scenario_is_edited_saved_and_loaded_on_the_table(driver, home):
    def use_the_file(button, name):
        driver.click("Save or load")
        driver.set("File", name)
        driver.click(button)

    driver.click("Edit")
    driver.tap("temple-guard")
    driver.click("Change card")
    driver.set("Strength", 7)
    driver.click("Save")
    edited = state_of(driver.table)
    use_the_file("Save", "mine")
    saved = home / "files" / "goldkeeper" / "mine.toml"
    assert '{ card = "temple-guard", strength = 7 }' in saved.read_text()

    driver.click("Remove")
    driver.click("Save or load")
    assert driver.controls == {"File": "mine", "Saved": "mine"}
    driver.click("Save")
    assert "mine.toml already exists." in driver.words
    driver.click("Cancel")
    driver.click("Load")
    assert (state_of(driver.table), driver.table.actions) == (edited, [])

    saved.write_text(saved.read_text().replace("strength = 7", "strength = 0"))
    use_the_file("Load", str(saved))
    assert any("players[1].board[0].strength" in words for words in driver.words)
    assert state_of(driver.table) == edited


def test_two_people_see_only_their_own_hands(drive):
    driver = drive(game, seed=8, options={"mode": "two-people"}, size=(480, 400))
    for _ in range(2):
        driver.settle()
        assert driver.lit == []
        driver.click("Show my cards")
        driver.settle()
        table, seat = driver.table, driver.table.turn
        mine, theirs = table[f"hand-{seat}"], table[f"hand-{1 - seat}"]
        assert driver.point(mine.name)[1] > driver.point(theirs.name)[1]
        driver.hover(theirs.name)
        assert driver.enlarged is None
        card = driver.lit[0]
        driver.hover(card)
        assert driver.enlarged == card.spoken
        driver.aim(card, cx.Slot(table[f"board-{seat}"], 0))
        assert table.turn == 1 - seat


def test_the_shipped_art_is_that_of_the_emblems(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    try:
        from tools.emblems import pictures
    except OSError:
        lacking("libcairo is not installed")
    drawn = pictures()
    assert {f"{card.id}.jpg" for card in STOCK_CARDS} <= set(drawn)
    for name, picture in drawn.items():
        difference = np.abs(np.asarray(Image.open(ART / name), int) - np.asarray(picture))
        assert np.percentile(difference, 99.9) < 40, f"{name} is stale: python -m tools.emblems"
