"""Several stages at one match, each of which hears only bytes, and hears them late."""

from dataclasses import dataclass

import pytest
from wires import Wire

import cardecs as cx
from cardecs.games import holdem
from cardecs.match.match import Match
from cardecs.protocol.client import Client
from cardecs.protocol.messages import Prompt
from cardecs.protocol.requests import Choose
from cardecs.protocol.update import Update
from cardecs.protocol.views import Status
from cardecs.render.graph import SceneGraph
from cardecs.stage.hud.listing import widgets_of
from cardecs.stage.inputs import Pressed, Released
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT
from cardecs.storage.preferences import Preferences
from cardecs.systems.schedule.desktop import SYSTEMS

NAMES = {1: "Ana", 3: "Bo"}
FRAME = 0.1


def headless_stage(connection):
    graph = SceneGraph(has_shaders=False, any_texture_size=True, has_gpu=False)
    return Stage(connection, Preferences(), SYSTEMS, (1280, 720), graph)


def press(stage, *labels):
    """The input that presses the first of these buttons that is on show."""
    for widget in widgets_of(stage).shown:
        if widget.text.startswith(labels) and widget.button and widget.is_enabled:
            left, top, width, height = widget.box
            return [Pressed(*(at := (left + width / 2, top + height / 2))), Released(*at)]
    return []


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    table = holdem.game.start(seed=11, options={"seats": 4, "hands": 4})
    match = Match(table, people=NAMES, names=NAMES)
    folder = tmp_path_factory.mktemp("pictures")
    wires = [Wire(match.join(seats), folder, lag=2) for seats in ([1], [3], [])]
    stages = [headless_stage(wire) for wire in wires]
    words = [set() for _ in stages]
    for frame in range(6000):
        match.advance(FRAME)
        for wire, stage, read in zip(wires, stages, words, strict=True):
            wire.deliver()
            is_looking = frame % 8 == 7 and stage.is_set_out
            stage.frame(FRAME, press(stage, "Check", "Call", "Next hand") if is_looking else ())
            if is_looking:
                read.update(widget.text for widget in widgets_of(stage).shown)
        if all(stage.get(ROOT, Status) and stage.need(ROOT, Status).over for stage in stages):
            break
    return match, wires, stages, words


def test_two_stages_play_holdem_from_different_seats_while_a_third_watches(played):
    match, _, stages, _ = played
    assert match.table.over
    by_hand = {entry.seat for entry in match.history.done if not entry.automatic}
    assert by_hand == set(NAMES)
    for stage in stages:
        assert list(stage.need(ROOT, Status).scores) == match.table.scores


def test_each_player_is_you_on_their_own_screen_and_named_on_the_others(played):
    turns = [{"Your turn", "Ana’s turn", "Bo’s turn"} & read for read in played[3]]
    assert turns == [
        {"Your turn", "Bo’s turn"},
        {"Your turn", "Ana’s turn"},
        {"Ana’s turn", "Bo’s turn"},
    ]
    assert "You" not in " ".join(played[3][2])


def test_a_spectator_has_no_tool_that_would_change_the_game(played):
    assert {"Help", "Settings"} <= played[3][2]
    assert not {"Undo", "Hint", "New", "Restart"} & played[3][2]


def test_a_hand_that_is_held_is_sent_only_to_its_owner(played):
    def seen_in_hand(wire):
        return {
            pile.components.need(cx.Owner).seat
            for message in wire.heard
            if isinstance(message, Update)
            for pile in message.piles
            if pile.components.get(cx.Private) and any(card.card for card in pile.cards)
        }

    assert [seen_in_hand(wire) for wire in played[1]] == [{1}, {3}, set()]


def test_a_stage_shows_nothing_of_a_view_until_it_has_come_whole():
    channel = Match(holdem.game.start(seed=1)).join()
    coming = channel.receive()
    channel.receive = lambda: [coming.pop(0)] if coming else []
    stage = headless_stage(channel)
    while any(isinstance(message, Prompt) for message in coming):
        assert not stage.piles
        stage.frame(FRAME, [Pressed(640, 360), Released(640, 360)])
    assert "deck" in stage.piles


def test_an_offer_crosses_whatever_its_fields_are_called(tmp_path):
    game = cx.Game("naming")

    @game.setup
    def lay_out(table):
        table.pile("deck", cards=cx.standard_deck())

    @game.action
    @dataclass(frozen=True)
    class Name(cx.Action):
        name: str
        glyph: tuple[int, ...]
        suit: cx.Suit

        @classmethod
        def offer(cls, table, seat):
            return [cls("trumps", (1, 2), cx.HEARTS)]

        def apply(self, table, seat):
            table.finish([0])

    match = Match(game.start(seed=1))
    client = Client(Wire(match.join(), tmp_path))
    client.listen()
    client.ask(Choose(client.prompt.offers[0].id))
    assert match.table.actions == [Name("trumps", (1, 2), cx.HEARTS)]
