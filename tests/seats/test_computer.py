"""The computer's seats."""

import threading
from dataclasses import dataclass

import pytest
from players import Player
from support import cardecs, let_computer_play

import cardecs as cx
from cardecs.cli import flags
from cardecs.rules.engine import history_of

SIZE = (480, 360)


@dataclass(frozen=True)
class Say(cx.Action):
    number: int

    @classmethod
    def offer(cls, table, seat):
        return [cls(n) for n in range(1, 4)] if table.scores[seat] < 100 else []

    def apply(self, table, seat):
        table.score(self.number)
        if table.turn is not None:
            table.pass_turn()


def counting(*, turn=0, scores=(), seats=3, **settings):
    game = cx.Game("counting", seats=seats, **settings)
    game.action(Say)

    @game.setup
    def lay_out(table):
        table.pile("spot", cx.Position(0, 0))
        table.turn = turn
        for seat, points in enumerate(scores):
            table.score(points, seat=seat)

    return game


def highest(decision):
    return decision.actions[-1]


def movers(table):
    return [entry.seat for entry in history_of(table).done]


def test_each_seat_has_its_own_bot():
    player = Player(counting().start(seed=1), bots=[highest, lambda decision: Say(1)])
    player.do(Say(2))
    let_computer_play(player)
    assert (player.table.scores, player.table.turn) == ([2, 3, 1], 0)


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (lambda decision: 1 / 0, "ZeroDivisionError: division by zero"),
        (lambda decision: Say(9), "chose Say(number=9)"),
        (lambda decision: None, "It is not an action"),
    ],
)
def test_a_faulty_bot_is_reported_once_and_play_goes_on(bot, words):
    player = Player(counting(seats=2).start(seed=1), bots=[bot])
    for _ in range(2):
        player.do(Say(1))
        let_computer_play(player)
    (notice,) = player.take_notices()
    assert words in notice
    assert notice.endswith("Player 2 moved at random instead.")
    assert movers(player.table) == [0, 1, 0, 1]


def test_undo_takes_back_the_replies_and_the_same_move_gets_the_same_ones():
    player = Player(counting(seats=9, undo=cx.Undo.FREELY).start(seed=5))
    replies = []
    for _ in range(2):
        player.do(Say(1))
        let_computer_play(player)
        replies.append(player.table.actions[1:])
        player.undo()
        assert (player.table.actions, player.computers_seat) == ([], None)
    assert replies[0] == replies[1]
    assert len(set(replies[0])) > 1


def test_undo_does_not_hang_on_being_quicker_than_the_bot():
    player = Player(counting().start(seed=1))
    player.do(Say(1))
    with pytest.raises(cx.RefusedError, match="The turn has passed"):
        player.undo()


def test_with_no_turn_each_seat_answers_once_and_plays_on_when_the_person_cannot():
    player = Player(counting(turn=None, scores=(96, 85, 88)).start(seed=1), bots=[highest])
    let_computer_play(player)
    player.do(Say(3))
    let_computer_play(player)
    assert movers(player.table) == [1, 2, 0, 1, 2]
    assert player.stuck is None
    player.do(Say(3))
    let_computer_play(player)
    assert movers(player.table)[5:] == [0, 1, 2, 1, 2, 1]
    assert player.stuck == "No player has a legal move, so the game cannot go on."


def test_a_thought_aside_is_the_same_as_one_in_place():
    player = Player(counting(turn=None, seats=9).start(seed=3))
    for seat in range(1, 9):
        aside = player.computer.think(seat, aside=True)
        assert aside.is_done(30)
        assert aside.action == player.computer.think(seat).action


def test_moves_are_paced_and_input_skips_the_pauses(drive):
    driver = drive(counting(seats=4), size=SIZE)
    driver.click("Say 1")
    driver.wait(0.3)
    assert movers(driver.table) == [0]
    driver.wait(0.3)
    assert movers(driver.table) == [0, 1]
    driver.tap((5, 200))
    assert movers(driver.table) == [0, 1, 2, 3]


def test_frames_go_on_while_a_bot_thinks_and_a_stale_answer_is_dropped(drive):
    may_answer = threading.Event()
    game = counting(seats=2, undo=cx.Undo.FREELY)

    @game.bot
    def mimic(decision):
        assert may_answer.wait(60)
        return Say(decision.view.status.scores[0])

    driver = drive(game, size=SIZE)
    driver._runner.is_live = True
    driver.click("Say 1")
    driver.wait(3)
    assert "Player 2 is thinking." in driver.words
    driver.keys("u")
    driver.click("Say 3")
    may_answer.set()
    assert driver._runner.match.clocks._thought.is_done(60)
    driver.settle()
    assert driver.table.actions == [Say(3), Say(3)]


def test_a_stuck_seat_gets_a_notice(drive):
    driver = drive(counting(scores=(0, 100)), size=SIZE)
    driver.click("Say 1")
    driver.settle()
    assert "Player 2 has no legal move, so the game cannot go on." in driver.words


def test_bots_are_counted_against_the_computers_seats():
    table = counting(seats=cx.Seats(4, people=2)).start(seed=1)
    assert len(flags.read_bots(["random,random"], table)) == 2
    with pytest.raises(cx.InputError, match="3 bots were named for 2 seats"):
        flags.read_bots(["random"] * 3, table)
    with pytest.raises(cx.InputError, match="The computer has no seat"):
        flags.read_bots(["random"], counting(seats=1).start(seed=1))


def test_play_seats_a_bot_from_a_file(tmp_path, opengl):
    (tmp_path / "game.py").write_text(
        "import cardecs as cx, dataclasses\n"
        "game = cx.Game('one', seats=2)\n"
        "@game.setup\n"
        "def deal(table):\n"
        "    table.pile('spot'); table.turn = 1\n"
        "@game.action\n"
        "@dataclasses.dataclass(frozen=True)\n"
        "class Go(cx.Action):\n"
        "    def apply(self, table, seat): table.pass_turn()\n"
    )
    (tmp_path / "mine.py").write_text(
        "def loud(d):\n    print('asked', d.seat)\n    return d.actions[0]"
    )
    picture = "--size", "160x120", "--screenshot", "out.png"
    result = cardecs("play", "game.py", "--bot", "mine.py:loud", *picture, cwd=tmp_path)
    assert (result.returncode, result.stdout.splitlines()[0]) == (0, "asked 1")
