"""Pauses, sayings, summaries and the score sheet, as a player at the window meets them."""

from pathlib import Path

import pytest

import cardecs as cx
from cardecs.authoring.catalogue import find_game
from cardecs.match.match import Match
from cardecs.protocol import codec, scores
from cardecs.protocol.update import Saying, Update
from cardecs.stage.state import ROOT
from cardecs.stage.widgets.model import Widgets

AUCTION = find_game(Path(__file__).with_name("auction.py"))
SIZE = 640, 480


def seated(*flow, seats=2):
    game = cx.Game("telling", seats=seats, undo=cx.Undo.FREELY)

    @game.setup
    def sit_down(table):
        table.pile("middle", cx.Zone("middle"), cx.Face(), cards=cx.standard_deck()[:4])
        table.pile("won", cx.Zone("side"), cx.Owner(0), cx.Face())

    game.flow = cx.For(0, *flow)
    return game


def sweep(table):
    table.say("take the trick", by=1)
    table.emit(cx.Pause(2.0))
    table.move(table["middle"], "won")


def scoring(*points, **settings):
    return lambda table: table.score_round(points, **settings)


GO, AGAIN = cx.Ask.choice("Ready?", ["go"]), cx.Ask.choice("More?", ["again"])


def widgets(driver, kind):
    return [w for w in driver._stage.need(ROOT, Widgets).shown if w.kind == kind]


def test_a_pause_holds_the_picture_and_the_next_question_but_not_the_rules(drive):
    driver = drive(seated(GO, sweep, AGAIN), size=SIZE)
    middle = driver.point("middle")
    driver.click("Go")
    driver.wait(1.8)
    assert (len(driver.table["won"]), driver.table.actions) == (4, [cx.Answer("go")])
    assert driver.card_at(middle) is not None
    assert "Takes the trick" in driver.words
    assert not {"More?", "Again"} & {*driver.words}
    assert not any(widget.plate.is_lit for widget in widgets(driver, "plate"))
    driver.wait(1.5)
    assert driver.card_at(middle) is None
    assert {"More?", "Again"} <= {*driver.words}
    assert "Takes the trick" not in driver.words


def test_a_key_skips_a_pause_and_does_not_answer_what_it_hid(drive):
    driver = drive(seated(GO, sweep, AGAIN), size=SIZE)
    driver.click("Go")
    driver.wait(0.5)
    driver.keys("enter")
    driver.step(2)
    assert "Again" in driver.words
    assert driver.table.actions == [cx.Answer("go")]


@pytest.mark.parametrize("seconds", [-1, 61, "1", float("nan")])
def test_a_pause_of_no_sensible_length_is_refused(seconds):
    with pytest.raises(cx.SetupError, match="Give 0 to 60 seconds"):
        cx.Pause(seconds)


def test_one_saying_waits_until_the_last_could_be_read(drive):
    driver = drive(seated(GO, lambda t: t.say("One"), lambda t: t.say("Two"), AGAIN), size=SIZE)
    driver.click("Go")
    heard = []
    for _ in range(12):
        driver.wait(0.1)
        heard += [widget.text for widget in widgets(driver, "bubble")]
    assert heard == sorted(heard)
    assert min(map(heard.count, ("One", "Two"))) >= 5


def test_what_is_told_crosses_as_data_and_an_undo_tells_none_of_it_again():
    match = Match(seated(GO, sweep, scoring(3, 0), AGAIN).start(seed=1), people=[0, 1])
    channels = [match.join([seat]) for seat in range(2)]

    def told(channel):
        updates = [m for m in channel.receive() if isinstance(m, Update)]
        encoder, decoder = codec.Encoder(pytest.fail), codec.Decoder(Update)
        sent = [decoder.decode(encoder.encode(update)) for update in updates]
        return [what for u in sent for what in (u.said, u.pause, u.scored) if what]

    match.do(cx.Answer("go"), 0)
    assert told(channels[0]) == [Saying("Player 2 takes the trick", 1, "Takes the trick"), 2.0, 1]
    assert told(channels[1])[0] == Saying("You take the trick", 1, "You take the trick")
    match.table.undo()
    assert told(channels[0]) == []


@pytest.mark.parametrize("way", ["button", "enter", "escape"])
def test_a_summary_waits_for_a_lone_player(drive, way):
    driver = drive(seated(GO, scoring(7, -2, title="Board 9"), AGAIN), size=SIZE)
    driver.click("Go")
    driver._runner.step(seconds=0.5)
    driver._runner.step(seconds=60)
    driver.step(2)
    assert {"Board 9", "Points +7 −2", "Total 7 −2"} <= {*driver.words}
    assert "Again" not in driver.words
    driver.click("Continue") if way == "button" else driver.keys(way)
    driver.step(5)
    assert ("Board 9" in driver.words, "Again" in driver.words) == (False, True)
    assert driver.table.actions == [cx.Answer("go")]


def test_the_sheet_keeps_every_round_with_partners_side_by_side():
    table = AUCTION.start(seed=1)
    while not table.over:
        table.do(table.legal_actions()[0])
    table.undo()
    assert len(table.need(cx.ScoreSheet).rounds) == 1
    table.redo()
    assert scores.grid_lines(scores.history(table.view(2).status, 2)) == [
        "           You & Sam   Ada & Cleo",
        "Hand 1            30           −5",
        "  Tricks       0 / 1        0 / 0",
        "  Bags             2            3",
        "Hand 2            30           −5",
        "  Tricks       0 / 1        0 / 0",
        "  Bags             2            3",
        "Total             60          −10",
    ]


def test_a_hand_that_was_thrown_in_keeps_its_number():
    game = cx.Game("odd", seats=2)
    odd = cx.If(lambda table: table.round % 2, scoring(1, 0, details={"Taken": [1, 0]}))
    game.flow = cx.Rounds(odd, until=lambda table: table.round == 3)
    rows = scores.history(game.start(seed=1).view(0).status, 0)
    assert [row.cells[0] for row in rows] == ["", "Hand 1", "Hand 3", "Total"]


def test_a_long_sheet_opens_at_its_last_page_and_every_page_has_the_totals(drive):
    driver = drive(seated(cx.Repeat(scoring(2, 1), times=25), AGAIN), size=(390, 480))
    driver.click("Scores")
    seen = []
    for _ in range(4):
        assert "Total 50 25" in driver.words
        seen.append([word for word in driver.words if word.startswith("Round")])
        driver.keys("page_up")
    assert seen[0][-1] == "Round 25 2 1"
    assert {word for page in seen for word in page} == {f"Round {n} 2 1" for n in range(1, 26)}


def test_the_ending_has_the_last_round_and_leaves_the_cards_where_they_lie(drive):
    driver = drive(seated(scoring(1, 5), GO, scoring(9, 0)), size=SIZE)
    middle = driver.point("middle")
    driver.click("Go")
    driver.settle()
    assert {"You win", "Points +9 0", "1. You 10", "2. Ada 5"} <= {*driver.words}
    assert driver.point("middle") == middle


def test_equal_scores_are_a_draw(drive):
    driver = drive(seated(scoring(4, 4)), size=SIZE)
    assert {"It is a draw", "1. You 4", "1. Ada 4"} <= {*driver.words}


def test_the_back_peg_jumps_the_front_one_and_an_undo_puts_it_back(drive):
    def board(table):
        table.set(cx.PegBoard(61))

    driver = drive(seated(board, cx.Repeat(GO, lambda table: table.score(4, seat=0))), size=SIZE)

    def pegs():
        driver.settle()
        mine = widgets(driver, "peg")[:2]
        return {bool(w.amount): (w.box[0] + w.box[2] / 2, w.box[1] + w.box[3] / 2) for w in mine}

    driver.click("Go")
    first = pegs()
    driver.click("Go")
    second = pegs()
    assert second[False] == first[True] != second[True]
    driver.keys("u")
    assert pegs() == first


@pytest.mark.parametrize("by_keys", [False, True])
def test_the_last_trick_can_be_looked_at(drive, by_keys):
    hands = {f"hand-{n}": [f"{n + 2}C", f"{n + 2}D"] for n in range(4)}
    driver = drive("hearts", position=hands, options={"passing": False}, size=SIZE)
    driver.tap("2C")
    driver.settle()
    if by_keys:
        driver.keys("v")
    else:
        driver.tap("won-3")
    assert "Last trick, led by you" in " ".join(driver.words)
    assert len(widgets(driver, "card")) == 4
