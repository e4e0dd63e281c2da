"""The terminal at a hosted table, while the server is down and while people come and go."""

import io

import pytest
from msgspec.structs import replace

from cardecs.errors import RefusedError
from cardecs.protocol.requests import Do
from cardecs.terminal.console import Console, Quit
from cardecs.terminal.hosted import HostedConversation, _is_due


class Keyboard(Console):
    def __init__(self):
        self.screen, self.typed = io.StringIO(), None
        super().__init__(None, self.screen)
        self.is_a_person = True

    def peek(self):
        return self.typed


@pytest.fixture
def seated(bench):
    """Bo has the terminal, and everyone is to pass three cards."""
    table = bench("hearts", people=2)
    ann, bo = table.join("Ann"), table.join("Bo")
    bo.leave()
    bo.client, bo.wait = None, lambda seconds: None
    bo.come_back()
    talk = HostedConversation(Keyboard(), bo)
    talk.hear()
    return ann, bo, talk


def cut_off(talk):
    talk.client.room = replace(talk.room, is_cut_off=True)


def test_a_piped_line_waits_for_the_server_unless_it_is_to_leave(seated):
    *_, talk = seated
    lines = "2C 3C 4C\n", "say Hello\n", "quit\n", ""
    assert [_is_due(talk, line) for line in lines] == [True] * 4
    cut_off(talk)
    assert [_is_due(talk, line) for line in lines] == [False, False, True, True]


def test_a_person_is_not_left_waiting_for_a_server_that_is_down(seated):
    _, bo, talk = seated
    bo.send = lambda request: cut_off(talk)
    talk.console.typed = "quit\n"
    with pytest.raises(Quit):
        talk.ask(Do("hint"))
    with pytest.raises(RefusedError, match="no connection"):
        talk.ask(Do("hint"))


def test_someone_who_moves_and_leaves_is_told_of_in_that_order(seated):
    ann, bo, talk = seated
    ann.does(ann.choice())
    send = bo.send
    bo.send = lambda request: (ann.leave(), setattr(bo, "send", send), send(request))
    talk.hear()
    said = talk.console.screen.getvalue()
    assert said.index("Ann chooses 3 cards.") < said.index("Ann is away.")
