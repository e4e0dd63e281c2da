"""The window at a hosted table: the lobby, talk, a request to undo, and who is away."""

import pytest
from hosting import shown_by
from msgspec.structs import replace

from cardecs.protocol.requests import Choose, Do, Say, Start
from cardecs.stage.state import ROOT, Focus
from cardecs.stage.widgets.model import Widgets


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


def test_a_line_of_talk_outlasts_the_start_and_a_new_connection(bench, drive):
    table = bench("oh-hell", {"seats": 3, "cards": 2})
    ann, bo = table.join("Ann"), table.join("Bo")
    window = shown_by(bo, drive(size=(390, 844), position={}))
    window.click("Talk")
    window.type("Good")
    ann.does(Start())
    window.step(3)
    window.type(" lu")
    bo.leave()
    bo.come_back()
    window.step(3)
    window.type("ck")
    window.keys("enter")
    assert [line.text for line in ann.client.news] == ["Good luck"]


def test_on_anothers_turn_the_cursor_begins_in_the_players_own_hand(seated):
    _, window, _ = started(seated)
    window.click("0")
    window.keys("right")
    stage = window._stage
    assert stage.need(ROOT, Focus).pile == stage.piles["hand-0"]


def test_nobodys_turn_is_shown_while_there_is_no_connection(bench, drive):
    table = bench("holdem", {"seats": 2})
    ann, _ = table.join("Ann"), table.join("Bo")
    window = shown_by(ann, drive(size=(900, 640), position={}))
    assert {"Your turn", "Bo’s turn"} & set(window.words)
    window._stage.client.room = replace(window._stage.client.room, is_cut_off=True)
    window.step(2)
    assert "No connection" in window.words
    assert not {"Your turn", "Bo’s turn"} & set(window.words)


def test_a_pause_says_that_a_race_against_people_goes_on(bench, drive):
    table = bench("nertz", {"seats": 2})
    ann, bo = table.join("Ann"), table.join("Bo")
    window = shown_by(ann, drive(size=(390, 844), position={}))
    window.lose_focus()
    assert "Go on" not in window.words
    window.keys("p")
    assert "The race goes on until everyone has paused." in " ".join(window.words)
    window.click("Go on")
    bo.leave()
    window.step(2)
    window.lose_focus()
    assert "Paused" in window.words


def test_a_spectator_is_told_whose_side_of_a_duel_is_whose(bench):
    table = bench("goldkeeper")
    _, _, watcher = table.join("Ann"), table.join("Bo"), table.join("Cy", watch=True)
    assert all(f"{name}’s hand".encode() in b"".join(watcher.frames) for name in ("Ann", "Bo"))


def test_the_ending_waits_for_a_line_of_talk(bench, drive):
    table = bench("holdem", {"seats": 2, "hands": 1})
    guests = table.join("Ann"), table.join("Bo")
    folder, talker = sorted(guests, key=lambda guest: not guest.legal)
    window = shown_by(talker, drive(size=(390, 844), position={}))
    window.click("Talk")
    folder.does(folder.choice("fold"))
    window.settle()
    window.type("Thanks")
    window.keys("enter")
    window.settle()
    assert folder.client.news[-1].text == "Thanks"
    assert "Rematch" in window.words


def test_the_ending_keeps_clear_of_the_hand_that_decided_it(bench, drive):
    table = bench("holdem", {"seats": 2, "hands": 1})
    guests = table.join("Ann"), table.join("Bo")
    while movers := [guest for guest in guests if guest.legal]:
        movers[0].does(Choose(movers[0].legal[-2].id, is_sure=True))
    loser = 1 - table.match.table.winners[0]
    window = shown_by(guests[loser], drive(size=(900, 640), position={}))
    window.settle()
    panel = next(w for w in window._stage.need(ROOT, Widgets).shown if w.kind == "panel")
    left, top, width, height = panel.box
    for card in (*table.match.table["board"], *table.match.table[f"hole-{loser}"]):
        x, y = window.point(card)
        assert not (left < x < left + width and top < y < top + height)
