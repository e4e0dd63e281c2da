"""The window at a hosted table: the lobby, talk, a request to undo, and who is away."""

import pytest
from hosting import shown_by

from cardecs.protocol.requests import Do, Say


@pytest.fixture
def seated(bench, drive):
    """Ann has the window. Bo has sat down too, and the game is yet to start."""
    table = bench("oh-hell", {"seats": 3, "cards": 2}, clock=60)
    window = shown_by(table.join("Ann"), drive(size=(390, 844), position={}))
    bo = table.join("Bo")
    window.step(3)
    return table, window, bo


def started(seated):
    table, window, bo = seated
    window.click("Start")
    window.wait(6)
    return table, window, bo


def test_the_lobby_shows_who_has_sat_and_the_host_moves_and_starts(seated):
    table, window, bo = seated
    # One bare table follows another, as when the connection comes back.
    shown_by(table.join("Ann"), window)
    assert {"1. Ann", "you", "2. Bo", "here", "free", "Start"} <= set(window.words)
    window.click("3")
    assert [chair.name for chair in bo.room.chairs] == ["", "Bo", "Ann"]
    started(seated)
    assert bo.room.has_started
    assert "Start" not in window.words


def test_talk_is_typed_and_heard(seated):
    _, window, bo = started(seated)
    bo.does(Say("Hello"))
    window.step(2)
    assert "Bo: Hello" in window.words
    window.click("Talk")
    window.type("Good")
    bo.does(Say("Again"))
    window.type(" luck")
    window.wait(0.5)
    window.keys("enter")
    assert [line.text for line in bo.client.news] == ["Hello", "Again", "Good luck"]


def test_the_top_bar_says_who_is_being_asked_and_a_request_waits_for_talk(seated):
    _, window, bo = started(seated)
    window.click("0")
    window.click("Undo")
    window.wait(1)
    assert "Asking Bo" in window.words

    bo.does(bo.choice())
    window.click("Talk")
    bo.ask(Do("undo"))
    window.type("Hm")
    window.keys("enter")
    window.wait(1)
    assert "Agree" in window.words


def test_a_request_to_undo_is_put_to_the_player_who_then_plays_on_without_the_asker(seated):
    table, window, bo = started(seated)
    assert "Time 1:00" in window.words
    window.click("0")
    bo.does(bo.choice())
    bo.ask(Do("undo"))
    window.wait(1)
    assert "Bo asks to take back their last move." in window.words
    window.click("Agree")
    assert bo.status.moves == 1

    bo.leave()
    window.wait(1)
    assert "Away Bo" in window.words
    window.click("Players")
    window.click("Play on without Bo")
    assert table.match.substitutes == (1,)
