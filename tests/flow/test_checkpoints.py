"""An endless game that has a flow keeps its save short, and resumes as it stood."""

import json
from dataclasses import dataclass

import pytest
from players import Player

import cardecs as cx
from cardecs import kits
from cardecs.rules.record import read_record, record_of, start_of
from cardecs.storage.saves import Save

ACTIONS_A_HAND = 3 * 3


@dataclass(frozen=True)
class Carried:
    points: int = 0


def score_hand(table):
    carried = table.get(Carried, Carried()).points
    table.score_round([kits.tricks_won(p) + carried for p in table.players], {"Seat": range(3)})
    table.set(Carried(carried + 1))


def endless(*listed):
    seats, saving = cx.Seats(3, people=3), cx.Saving(checkpoint=listed)
    game = cx.Game("endless", seats=seats, undo=cx.Undo.NEVER, saving=saving)
    game.flow = cx.Rounds(kits.Deal(3), kits.Tricks(), score_hand)
    return game


def everything(table):
    seen = table.position(), table.scores, table.round, table.dealer.seat, table.legal_actions()
    return *seen, table.get(cx.ScoreSheet), table.get(Carried)


@pytest.fixture(autouse=True)
def sooner(monkeypatch):
    monkeypatch.setattr("cardecs.match.match._ACTIONS_TO_A_CHECKPOINT", 12)


def played(game, actions):
    """The save after each action is compared with a table that has forgotten nothing."""
    save, plain = Save(game, None, pytest.fail), game.start(seed=2**40)
    player = Player(game.start(seed=2**40), save)
    for _ in range(actions):
        action = plain.legal_actions()[0]
        player.match.do(action, plain.turn)
        plain.do(action)
        assert everything(save.load()) == everything(player.table) == everything(plain)
    return player.table


def test_a_checkpoint_is_taken_between_hands_and_play_goes_on_from_it():
    table = played(endless(Carried), 4 * ACTIONS_A_HAND + 2)
    assert (len(table.actions), record_of(table).checkpoint.between.played) == (2, 4)


def test_none_is_taken_that_would_lose_what_the_game_has_not_listed():
    table = played(endless(), 2 * ACTIONS_A_HAND + 2)
    assert (len(table.actions), record_of(table).checkpoint) == (20, None)


@pytest.mark.parametrize(
    ("between", "words"),
    [
        (None, "'between'"),
        ({"played": 0, "dealer": 0}, "played"),
        ({"played": 2, "dealer": 3}, "'dealer'"),
        ({"played": 2, "dealer": 0, "sheet": [{"points": [1]}]}, "'sheet'"),
    ],
)
def test_a_damaged_checkpoint_is_refused_in_words(between, words):
    game = endless(Carried)
    document = json.loads(record_of(played(game, 18)).to_json())
    document["checkpoint"]["between"] = between
    with pytest.raises(cx.InputError, match=words):
        start_of(read_record(document), game)


def test_a_flow_that_has_no_hands_is_told_why_it_can_have_no_checkpoint():
    game = cx.Game("turns", undo=cx.Undo.NEVER, saving=cx.Saving(checkpoint=[]))
    with pytest.raises(cx.SetupError, match="between hands"):
        game.flow = cx.Turns(cx.Ask.yes_no("Go on?"))
