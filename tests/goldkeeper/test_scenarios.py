"""The test table: its edits, and scenarios as files."""

import pytest
from duels import row
from support import ROOT

import cardecs as cx
from cardecs.games.goldkeeper import Earn, game, read_scenario, state_of, write_scenario
from cardecs.games.goldkeeper.card_edits import AddCard, ChangeCard, RemoveCard, Select, Shift
from cardecs.games.goldkeeper.editing import Edit, EditDuel
from cardecs.rules.record import play_out, record_of, start_of

STORED = ROOT / "tests" / "stored" / "goldkeeper-scenario-format-1.toml"


def at_the_test_table(scenario=STORED):
    return game.start(options={"mode": "test", "scenario": str(scenario)})


def test_a_stored_scenario_sets_out_every_zone():
    table = at_the_test_table()
    state = state_of(table)
    assert ([p.coins for p in state.players], state.turn, table.turn) == ([8, 6], 9, 0)
    assert row(state, 1) == "board-1#0(3) board-1#1(2)? board-1#2(3)!"
    assert table["deck-1"].top.code == "novice"
    assert state.cards[state.players[1].deck[1]].charges == 1
    assert table.position()["discard-0"] == ["haunt", "zombie"]


def test_any_position_of_a_duel_is_saved_and_loaded_whole():
    table, chance = game.start(seed=3, options={"mode": "test", "coins": 15}), cx.Chance(3)
    while not table.over:
        moves = [a for a in table.legal_actions() if a != Edit()]
        table.do(
            chance.shuffled([a for a in moves if not a.warning(table, table.turn)] or moves)[0]
        )
        loaded = game.start(options={"scenario": write_scenario(state_of(table))})
        assert (state_of(loaded), loaded.winners) == (state_of(table), table.winners)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding):
    text = "# Zoë’s\r\n" + STORED.read_text().replace("\n", "\r\n").replace("cook", "Cook")
    (tmp_path / "s.toml").write_bytes(text.encode(encoding))
    assert state_of(at_the_test_table(tmp_path / "s.toml")) == state_of(at_the_test_table())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"ghoul"', '"ghool"', r"players\[0\].deck\[1\] is 'ghool'.*Did you mean 'ghoul'"),
        ('"sweeper"', '"flash-bomb"', r"players\[0\].board\[1\] .*instant"),
        ("strength = 3", "strength = 0", r"players\[1\].board\[2\].strength .*dead"),
        ("strength = 3", "strenght = 3", r"players\[1\].board\[2\].strenght .*'strength'"),
        ("strength = 3", "charges = 3", r"board\[2\].charges .*no charges"),
        ("charges = 1", "hidden = true", r"players\[1\].deck\[1\].hidden"),
        ("hidden = true", "hidden = 1", r"players\[0\].board\[0\].hidden is 1"),
        ("coins = 6", 'coins = "6"', r"players\[1\].coins is '6'"),
        ("coins = 8", "coins = -1", r"players\[0\].coins is -1"),
        ('["smith", "almoner"]', '"smith"', r"players\[1\].hand .*list"),
        ('["smith", "almoner"]', "[[]]", r"players\[1\].hand\[0\] names no card"),
        ('["smith", "almoner"]', str(["cook"] * 200), r"players\[1\].hand .*200 cards"),
        ('["smith", "almoner"]', "[" * 5000, "too deep|not TOML"),
        ("active_player = 0", "active_player = 2", "active_player is 2"),
        ("format = 1", "format = 2\nnew = 1", "Upgrade"),
        ("turn = 9", "turn = ", "line 4"),
        ("[[players]]", "[[players]]\n[[players]]", "players must be two"),
    ],
    ids=lambda text: text[:20],
)
def test_a_wrong_scenario_names_the_entry_at_fault(old, new, message):
    with pytest.raises(cx.InputError, match=message):
        read_scenario(STORED.read_text().replace(old, new, 1))


def test_a_missing_or_empty_file_is_refused(tmp_path):
    with pytest.raises(cx.InputError, match="no file"):
        at_the_test_table(tmp_path / "s.toml")
    (tmp_path / "s.toml").write_text("")
    with pytest.raises(cx.InputError, match="empty"):
        at_the_test_table(tmp_path / "s.toml")


def test_edits_are_undone_and_replay_after_the_file_has_gone(tmp_path):
    (tmp_path / "s.toml").write_text(STORED.read_text())
    table = at_the_test_table(tmp_path / "s.toml")
    before = state_of(table)
    for action in (
        Edit(),
        EditDuel(3, 4, 5, "player-2", 40),
        AddCard("markander", "player-1", "deck"),
        ChangeCard("player-1", "deck", place=2, strength=6, charges=2),
        Shift("discard-0#1", "hand-1"),
        Select("board-1#0"),
        ChangeCard("player-1", "board", 9, strength=5, stunned_turns=2, hidden=True),
        Select("hand-0#0"),
        RemoveCard(),
        Edit(),
    ):
        table.do(action)
    state, piles = state_of(table), table.position()
    assert [player.coins for player in state.players] == [3, 4]
    assert (state.starting_coins, state.active_player, state.turn) == (5, 1, 40)
    assert piles["deck-0"] == ["-ghoul", "-markander", "-cook"]
    assert (state.cards["deck-0#1"].strength, state.cards["deck-0#1"].charges) == (6, 2)
    assert (piles["hand-1"][-1], state.cards["hand-1#2"].strength) == ("zombie", 1)
    assert row(state).endswith("board-0#2(5)?!!")
    assert table.view(1)["board-0"].cards[2].card is None
    assert piles["hand-0"] == ["zombie", "flash-bomb"]

    table.do(Earn())
    (tmp_path / "s.toml").unlink()
    again = start_of(record := record_of(table), game)
    assert play_out(record, again) is None
    assert state_of(again) == state_of(table)
    while table.actions:
        table.undo()
    assert state_of(table) == before


def test_edits_are_for_the_test_table_and_keep_it_sound():
    duel, table = game.start(seed=1), at_the_test_table()
    assert all(duel.refusal(edit) for edit in (Edit(), AddCard(), EditDuel()))
    table.do(Edit())
    assert table.refusal(Earn()) == "Finish editing first."
    assert "instant" in table.refusal(AddCard("flash-bomb", zone="board"))
    assert "instant" in table.refusal(Shift("hand-0#0", "board-0"))
    assert "goes to" in table.refusal(Shift("hand-0#0", "bank"))
    table.do(Select("board-0#1"))
    assert "dead" in table.refusal(ChangeCard(zone="board", strength=0))
