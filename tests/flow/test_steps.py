"""The order in which a flow's steps run, and whom it waits for."""

from dataclasses import dataclass

import pytest

import cardecs as cx


@dataclass(frozen=True)
class Trace:
    marks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Go(cx.Action):
    def apply(self, table, seat):
        pass


@dataclass(frozen=True)
class Quit(cx.Action):
    def apply(self, table, seat):
        table.end_phase("round")


@dataclass(frozen=True)
class Aside(cx.Action):
    def apply(self, table, seat):
        table.push(mark("aside"))


def mark(word):
    return lambda table: table.set(Trace((*table.get(Trace, Trace()).marks, word))) and None


def note_seat(table, player):
    mark(str(player.seat))(table)


def traced(table):
    return " ".join(table.get(Trace, Trace()).marks)


def started(flow, seats=3, **settings):
    game = cx.Game("flowing", seats=seats, undo=cx.Undo.FREELY, **settings)
    game.flow = flow
    return game.start(seed=1)


def is_seat_one(table, player):
    return player.seat == 1


@pytest.mark.parametrize(
    ("flow", "expected"),
    [
        ([mark("a"), None, [mark("b"), mark("c")]], "a b c"),
        (cx.InTurn(note_seat), "0 1 2"),
        (cx.InTurn(note_seat, first=2), "2 0 1"),
        (cx.InTurn(note_seat, skip=is_seat_one), "0 2"),
        (cx.InTurn(note_seat, until=is_seat_one), "0"),
        (cx.For(1, cx.InTurn(note_seat, others=True)), "2 0"),
        (cx.For(1, cx.InTurn(note_seat)), "2 0 1"),
        (cx.For(1, cx.Together(note_seat, others=True), mark("end")), "0 2 end"),
        (cx.Together(note_seat, skip=lambda table: True), ""),
        (cx.Turns(note_seat, until=lambda table: len(traced(table)) > 7), "0 1 2 0 1"),
        (cx.Turns(note_seat, next=lambda table, player: player.right, until=is_seat_one), "0 2"),
        (cx.Repeat(mark("x"), times=2), "x x"),
        (cx.InTurn(cx.If(is_seat_one, mark("yes"), otherwise=mark("no"))), "no yes no"),
        ([lambda table: [mark("a"), mark("b")], mark("c")], "a b c"),
        ([lambda table: (table.push(mark("a")), table.push(mark("b")))[0], mark("c")], "a b c"),
        ([cx.Steps(lambda table: table.end_phase(), mark("a"), name="p"), mark("b")], "b"),
        (cx.Rounds(cx.InTurn(note_seat), until=lambda table: table.round == 2), "0 1 2 1 2 0"),
        ([lambda table: table.finish([1]), mark("never")], ""),
    ],
)
def test_steps_run_in_the_order_declared(flow, expected):
    table = started(flow)
    assert (traced(table), table.over) == (expected, True)


def test_only_the_action_that_is_waited_for_is_legal_and_only_for_its_seat():
    table = started([cx.For(1, Go), cx.For(2, Quit)])
    assert (table.turn, table.legal_actions()) == (1, [Go()])
    assert table.refusal(Quit()) == "That cannot be done now."
    assert table.refusal(Go(), 2) == "It is not your turn."


def test_everyone_chooses_at_once_and_the_flow_goes_on_after_the_last():
    table = started([cx.Together(Go, note_seat, cx.If(is_seat_one, Go)), mark("all")])
    assert (table.turn, table.need(cx.Waiting).seats) == (None, (0, 1, 2))
    table.do(Go(), 2)
    assert table.refusal(Go(), 2) == "The other players are still choosing."
    table.do(Go(), 1)
    table.do(Go(), 0)
    assert (traced(table), table.turn) == ("2 1 0", 1)
    table.do(Go())
    assert traced(table) == "2 1 0 all"


def test_ending_a_phase_stops_the_wait_for_every_seat_in_it():
    table = started(cx.Rounds(mark("deal"), cx.Together(cx.OneOf(Go, Quit)), mark("score")))
    table.do(Go(), 0)
    table.do(Quit(), 1)
    assert (traced(table), table.round, table.dealer.seat) == ("deal deal", 2, 0)
    assert table.need(cx.Waiting) == cx.Waiting((0, 1, 2), "round")


def test_an_allowed_action_does_not_answer_the_wait():
    table = started([cx.Allowing(Aside, cx.For(0, Go)), cx.For(0, Go)])
    table.do(Aside())
    assert (traced(table), table.legal_actions()) == ("aside", [Go(), Aside()])
    table.do(Go())
    assert table.legal_actions() == [Go()]


def test_a_system_on_acted_may_push_a_question():
    game = cx.Game("pushing", seats=2)
    game.flow = cx.Turns(Go)

    @game.system(on=cx.Acted)
    def interrupt(table, acted):
        if isinstance(acted.action, Go):
            table.push(cx.Ask.yes_no("Sure?"), player=acted.seat)

    table = game.start(seed=1)
    table.do(Go())
    assert (table.turn, table.legal_actions()) == (0, [cx.Answer(True), cx.Answer(False)])
    table.do(cx.Answer(False))
    assert (table.turn, table.legal_actions()) == (1, [Go()])


def test_undo_and_a_rule_that_raises_both_leave_the_flow_where_it_was():
    def fail(table):
        raise ZeroDivisionError

    table = started(cx.Turns(Go, cx.If(is_seat_one, fail)))
    table.do(Go())
    with pytest.raises(ZeroDivisionError):
        table.do(Go())
    assert (table.turn, table.active_player.seat) == (1, 1)
    table.undo()
    assert (table.turn, table.legal_actions()) == (0, [Go()])


def test_partners_score_and_win_together():
    def score(table):
        table.score_round([10, 30], {"Tricks": [1, 2, 3, 7]})
        table.score(1, seat=table.seat(2))

    table = started(score, seats=cx.Seats(4, teams=2))
    assert (table.scores, table.winners) == ([11, 30, 11, 30], [1, 3])
    assert table.need(cx.ScoreSheet).rounds == (
        cx.RoundScore(
            (10, 30, 10, 30), (("Tricks", ("1", "2", "3", "7")),), "Round 1", ("Tricks",)
        ),
    )
    assert started(lambda table: table.finish([2]), cx.Seats(4, teams=2)).winners == [0, 2]


def test_a_tie_for_the_lead_is_played_off():
    def score(table):
        table.score_round([[0, 0, 100], [5, 0, 0]][table.round - 1])

    table = started(cx.Rounds(score, until=cx.score_reaches(100)), wins="lowest")
    assert (table.round, table.winners) == (2, [1])


def hold_a_player(table):
    player = table.seat(0)
    return lambda table: table.score(1, seat=player)


@pytest.mark.parametrize(
    ("flow", "message"),
    [
        (lambda: Go, "waits for Go, and it is nobody's turn"),
        (lambda: note_seat, "note_seat takes a player"),
        (lambda: cx.Turns(mark("x"), skip=lambda table: True), "runs on and on"),
        (lambda: hold_a_player, "holds on to Seat 0"),
        (lambda: lambda table: 5, "returned 5"),
        (lambda: lambda table: cx.For(0, Go), "needs the action Go"),
        (lambda: cx.For(0, Go()), "Write Go, with no brackets"),
        (lambda: cx.Repeat(Go, until=False), "until= takes a function"),
        (lambda: [lambda: None], r"takes \(table\) or \(table, player\)"),
        (lambda: lambda table: table.score_round([1]), "Give a list for 3 seats"),
    ],
)
def test_a_mistake_in_a_flow_is_named(flow, message):
    with pytest.raises(cx.SetupError, match=message):
        started(flow())


def test_a_step_pushed_on_acted_is_for_the_seat_that_acted_and_holds_up_no_other():
    game = cx.Game("pushing", seats=3)
    game.flow = cx.Together(Go, Quit)

    @game.system(on=cx.Acted)
    def interrupt(table, acted):
        table.push(cx.Ask.yes_no("Sure?"))

    table = game.start(seed=1)
    table.do(Go(), 2)
    asked = [table.legal_actions(seat) for seat in range(3)]
    assert asked == [[Go()], [Go()], [cx.Answer(True), cx.Answer(False)]]


def test_a_seat_that_is_asked_twice_at_once_keeps_the_question_that_it_was_shown():
    table = started(cx.Together(Go, cx.If(is_seat_one, cx.For(0, Quit))))
    table.do(Go(), 1)
    assert table.legal_actions(0) == [Go()]
    table.do(Go(), 0)
    assert table.legal_actions(0) == [Quit()]
