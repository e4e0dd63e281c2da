"""Every kind of question, and the button box, by pointer, by keys alone and in the terminal."""

import io
import re
from pathlib import Path

import pytest

import cardecs as cx
from cardecs import kits
from cardecs.authoring.catalogue import find_game, installed_game
from cardecs.geometry.shapes import Rect
from cardecs.match.match import Match
from cardecs.stage.state import ROOT
from cardecs.stage.widgets.model import Widgets
from cardecs.terminal.console import Console
from cardecs.terminal.playing import play_in_text

AUCTION = find_game(Path(__file__).with_name("auction.py"))
QUIZ = cx.Game("quiz", seats=2)


@QUIZ.setup
def sit_down(table):
    own = cx.Owner(0), cx.Private(), cx.Face()
    clubs = cx.standard_deck(suits=[cx.CLUBS], ranks=range(2, 10))
    table.pile("hand-0", cx.Zone("hand"), cx.Hand(sort="suit"), *own, cards=clubs)
    table.pile("discard", cx.Zone("middle"), cx.Face())


def no_twos(table, player, card):
    return "No twos." if card.rank == 2 else None


QUIZ.flow = cx.For(
    0,
    cx.Ask.play("Play.", to="discard", rule=no_twos),
    cx.Ask.cards("Two.", count=2, to="discard", button="Pass"),
    cx.Ask.cards("Any.", to="discard", button="Trade"),
    cx.Ask.cards("Any more.", to="discard", button="Trade"),
    cx.Ask.choice("Which?", ["red", "black"]),
    cx.Ask.number("How many?", 0, 20),
    cx.Ask.yes_no("Sure?"),
)
ANSWERS = [
    cx.Play("3C"),
    cx.PickCards(["2C", "4C"]),
    cx.PickCards(["5C", "6C", "8C"]),
    cx.PickCards([]),
    cx.Answer("black"),
    cx.Answer(2),
    cx.Answer(False),
]


@QUIZ.bot
def by_heart(decision):
    return ANSWERS[decision.view.status.moves]


def in_text(table, *lines):
    said = io.StringIO()
    play_in_text(Match(table), Console(io.StringIO("".join(f"{x}\n" for x in lines)), said))
    return said.getvalue()


def shown(driver, *kinds):
    return [w for w in driver._stage.need(ROOT, Widgets).shown if w.kind in kinds]


def rects(driver, *kinds):
    """In pixels."""
    scale, boxes = driver._stage.need(ROOT, Widgets).scale, (w.box for w in shown(driver, *kinds))
    return [Rect(*(scale * n for n in (x, y, x + w, y + h))) for x, y, w, h in boxes]


def test_every_question_is_answered_by_pointer(drive):
    driver = drive(QUIZ, size=(390, 844))
    driver.tap("2C")
    assert "No twos." in driver.words
    steps = "3C 2C Pass 4C Pass 5C 7C 6C 7C 8C Trade Trade Black"
    for step in steps.split():
        driver.tap(step) if step[0].isdigit() else driver.click(step)
        driver.settle()
    driver.tap(rects(driver, "slider")[0].centre)
    driver.click("More")
    driver.click(shown(driver, "primary")[0].text)
    driver.settle()
    driver.click("No")
    assert driver.table.actions == [*ANSWERS[:5], cx.Answer(11), ANSWERS[6]]


def test_every_question_is_answered_by_keys_alone(drive):
    driver = drive(QUIZ, size=(640, 480))
    for keys in (
        "right enter",
        "space right space enter",
        "space right space right right space tab enter",
        "tab enter",
        "right enter",
        "right right enter",
        "n",
    ):
        for key in keys.split():
            driver.keys(key)
            driver.settle()
    assert driver.table.actions == ANSWERS


def test_a_hint_and_enter_answer_every_question(drive):
    driver = drive(QUIZ, size=(640, 480))
    for _ in ANSWERS:
        for key in ("h", "enter"):
            driver.keys(key)
            driver.settle()
    assert driver.table.actions == ANSWERS


def test_a_hint_and_enter_make_a_bid(drive):
    driver = drive("oh-hell", options={"cards": 1}, size=(640, 480))
    for key in ("h", "enter"):
        driver.keys(key)
        driver.settle()
    assert driver.table.phase == "tricks"


def test_every_question_is_answered_in_the_terminal():
    table = QUIZ.start(seed=1)
    lines = "2C", "3c", "2C", "2C 2C", "2C, 4C", "5C 6C 8C", "none", "b", "21", "2", "n"
    said = in_text(table, *lines)
    assert table.actions == ANSWERS
    for refusal in ("No twos.", "Pick 2 cards.", "more often than", "a number from 0 to 20"):
        assert refusal in said


@pytest.mark.parametrize("size", [(1280, 720), (390, 844)])
def test_the_box_and_the_panel_hide_neither_a_card_nor_each_other(drive, size):
    driver = drive("euchre", seed=2, size=size)
    assert [cell.text for cell in shown(driver, "cell")] == ["♠ Spades", "Pass"]
    driver = drive("bridge", seed=1, size=size)
    assert len(shown(driver, "cell")) >= 36
    box, panel = rects(driver, "panel", "slate")
    assert not box.overlap(panel)
    for rect in (box, panel):
        assert rect.overlap(Rect(0, 0, *size)) == pytest.approx(rect.width * rect.height)
        for x, y in map(driver.point, driver.table[f"hand-{driver.table.turn}"]):
            assert not rect.overlap(Rect.at(x, y, 10, 10))


def test_a_saying_makes_way_for_the_box(drive):
    driver = drive("bridge", seed=3)
    driver.click("1♦")
    driver.settle()
    box, bubbles = rects(driver, "panel")[0], rects(driver, "bubble")
    assert len(bubbles) > 1
    assert not any(box.overlap(bubble.grown(-8)) for bubble in bubbles)


def test_in_a_squat_window_the_box_hides_neither_a_plate_nor_the_status_line(drive):
    driver = drive("bridge", seed=1, size=(844, 390))
    (box,), (status,) = rects(driver, "panel"), rects(driver, "status")
    plates = [plate.grown(-12) for plate in rects(driver, "plate")]
    assert not any(one.overlap(plate) for plate in plates for one in (box, status))
    assert not box.overlap(status)
    driver.click("3NT")
    assert kits.Bid("3NT") in driver.table.actions


@pytest.mark.parametrize(
    ("keys", "call"),
    [("3 n enter", "3NT"), ("4 s enter", "4♠"), ("tab right down enter", "2♦")],
)
def test_a_cell_of_the_box_is_reached_by_typing_or_by_arrows(drive, keys, call):
    driver = drive(AUCTION, size=(640, 900))
    driver.keys(*keys.split())
    assert driver.table.actions[0].call == call


def test_a_refused_cell_says_why(drive):
    driver = drive(AUCTION, size=(640, 480))
    driver.click("Redouble")
    assert ("Nobody has doubled." in driver.words, driver.table.actions) == (True, [])


@pytest.mark.parametrize(
    ("typed", "call"),
    [("1s", "1♠"), ("2 hearts", "2♥"), ("3 no-trumps", "3NT"), ("7♣", "7♣"), ("p", "Pass")],
)
def test_a_cell_is_typed_in_the_terminal_in_any_usual_spelling(typed, call):
    table = AUCTION.start(seed=1)
    said = in_text(table, "redouble", typed)
    assert table.actions[0].call == call
    assert "  1C    1D    1H    1S    1NT" in said
    assert "Nobody has doubled." in said
    assert re.search(r"Auction:\n +N +E +S +W\n", said)


def test_the_terminal_tells_a_trick_once_and_shows_it_again():
    hands = {f"hand-{n}": [f"{n + 2}C", f"{n + 2}D"] for n in range(4)}
    said = in_text(
        installed_game("hearts").start(position=hands, options={"passing": False}),
        "last",
        "2C",
        "last",
    )
    assert "There is no last trick" in said
    assert "Cleo plays the five of clubs.\nCleo takes the trick.\nCleo plays the five of d" in said
    assert "led by you: two of clubs, three of clubs, four of clubs, five of clubs." in said


def test_twins_in_a_hand_are_one_choice_in_the_terminal():
    game, (two, three) = cx.Game("twins"), cx.standard_deck(suits=[cx.CLUBS], ranks=[2, 3])

    @game.setup
    def deal(table):
        table.pile("hand", cx.Hand(), cx.Face(), cards=[two, two, two, three])
        table.pile("table", cx.Face())

    game.flow = cx.Ask.play("Play.", to="table")
    said = in_text(game.start(seed=1))
    assert "hand: two of clubs 3 times, three of clubs." in said
    assert "1. Play the two of clubs\n2. Play the three of clubs\n>" in said


class FollowsHints(io.StringIO):
    """A player who asks for a hint, and types what it says to."""

    def __init__(self, screen):
        super().__init__()
        self.screen = screen

    def readline(self, size=-1):
        last = self.screen.getvalue().rstrip("> \n").rpartition("\n")[2]
        if last.endswith(":"):
            # A form, which opens at the value that was hinted.
            return "\n"
        if last.startswith("Hint:"):
            return re.search(r"(?:That is|Type) (.*)\.$", last)[1] + "\n"
        return "" if "Type new or quit" in last or self.screen.tell() > 200_000 else "hint\n"


@pytest.mark.parametrize(
    "name", ["hearts", "spades", "oh-hell", "euchre", "gin-rummy", "cribbage", "bridge"]
)
def test_a_game_is_played_to_its_end_in_the_terminal_by_its_hints(name):
    table, screen = installed_game(name).start(seed=3, options={"hands": 1}), io.StringIO()
    play_in_text(Match(table), Console(FollowsHints(screen), screen))
    assert table.over
    standings = re.search("Standings: (.*)", screen.getvalue())[1]
    assert f" with {table.scores[0]:,}" in standings
