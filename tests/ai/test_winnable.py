"""New, when only winnable deals are wanted."""

import itertools

import pytest

import cardecs as cx
from cardecs.ai.solving import solver
from cardecs.app import runner
from cardecs.stage.handling.commands import new_deal
from cardecs.stage.inputs import Key

game = cx.Game("one-card")
lucky = []


@game.setup
def deal(table):
    """One move wins it, if a card is dealt at all."""
    cards = table.shuffled(cx.standard_deck())[:1] if lucky else []
    table.pile("hand", cx.Position(0, 0), cx.Face(), cx.Gives.top(), cards=cards)
    table.pile("home", cx.Position(2, 0), cx.Accepts(), cx.Home())


@game.system(on=cx.Moved)
def win(table, moved):
    table.finish([0])


@pytest.fixture
def seeking(drive, monkeypatch):
    """In a window whose clock lets a frame try about one deal, none of which can yet be won."""
    lucky.append(True)
    driver = drive(game, size=(400, 300))
    lucky.clear()
    ticks = itertools.count(step=0.015)
    monkeypatch.setattr(runner, "time", type("Clock", (), {"monotonic": lambda: next(ticks)}))
    driver._runner.is_live, driver._runner.match.deals_winnable = True, True
    old = driver.table
    new_deal(driver._stage)
    driver.step()
    return driver, old


def said(driver):
    return " ".join(driver.words)


def test_frames_go_on_under_a_notice_until_a_deal_is_found(seeking):
    driver, old = seeking
    driver.step(3)
    assert (driver.table is old, "No win yet, after" in said(driver)) == (True, True)
    lucky.append(True)
    driver.step(5)
    assert (driver.table is old, "Cancel" in driver.words) == (False, False)
    assert solver.solve(driver.table)


def test_cancel_keeps_the_game_in_progress(seeking):
    driver, old = seeking
    driver.step(2)
    assert "Cancel" in driver.words
    driver._runner.step([Key("escape")])
    lucky.append(True)
    driver.step(5)
    assert (driver.table is old, "Cancel" in driver.words) == (True, False)


def test_a_search_that_fails_says_so(seeking):
    driver, old = seeking
    driver.step(solver._MOST_DEALS)
    assert (driver.table is old, "Cancel" in driver.words) == (True, False)
    assert "No win was found in 40 deals" in said(driver)
