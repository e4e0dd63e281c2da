"""Bridge against outside truth: recorded boards, and OpenSpiel at every step."""

import random
import re

import pytest
from holdem.replays import run
from support import outside_data

import cardecs as cx
from cardecs import kits
from cardecs.games.bridge import game


def tags_of_boards(text):
    return [dict(re.findall(r'\[(\w+) "(.*)"\]', board)) for board in text.strip().split("\n\n")]


def test_every_board_scores_as_recorded_from_its_auction_and_play(tmp_path):
    text = outside_data("pbn/scored.pbn").read_text(encoding="utf-8")
    expected = []
    for tags in tags_of_boards(text):
        # With no side named, a score is declarer's.
        side, _, points = tags["Score"].rpartition(" ")
        expected.append(int(points) * (1 if (side or tags["Declarer"]) in "NS" else -1))
    bare = re.sub(r"\[(Score|Result|Contract|Declarer) .*\n", "", text)
    (path := tmp_path / "bare.pbn").write_text(bare, encoding="utf-8")
    status, results, _ = run(path)
    assert (status, len(results)) == (0, 200)
    assert [result["scores"][0] for result in results] == expected


@pytest.mark.parametrize("name", ["f0braus1", "f1us1bra"])
def test_boards_that_end_in_a_claim_reach_their_contracts_and_results(name):
    path = outside_data(f"pbn/{name}.pbn")
    status, results, _ = run(path)
    assert status == 0
    assert [(r["over"], r["contract"], r["declarer"][0], str(r["tricks"])) for r in results] == [
        (True, tags["Contract"], tags["Declarer"], tags["Result"])
        for tags in tags_of_boards(path.read_text(encoding="utf-8"))
    ]


def word_for(state, action):
    """OpenSpiel's action as one of our codes or calls."""
    said = state.action_to_string(action).translate(str.maketrans("♠♥♦♣", "SHDC"))
    if said[0] in "SHDC" and said != "Dbl":
        return said.replace("10", "T")[::-1]
    return {"Pass": "pass", "Dbl": "X", "RDbl": "XX"}.get(said, said)


def compare(pyspiel, seed):
    luck = random.Random(seed)
    # North deals, and on these boards nobody, North-South, East-West and both are vulnerable.
    board = 1 + 4 * (sides := seed % 4)
    settings = {"dealer_vul": sides in (1, 3), "non_dealer_vul": sides > 1}
    state = pyspiel.load_game("bridge", {"use_double_dummy_result": False, **settings})
    state, cards = state.new_initial_state(), []
    while state.is_chance_node():
        cards.append(word_for(state, action := luck.choice(state.legal_actions())))
        state.apply_action(action)
    position = {f"hand-{seat}": cards[seat::4] for seat in range(4)}
    table = game.start(options={"hands": 1, "board": board, "claims": "nobody"}, position=position)
    while not state.is_terminal():
        theirs = {word_for(state, action): action for action in state.legal_actions()}
        ours = {a.card if isinstance(a, cx.Play) else a.bid: a for a in table.legal_actions()}
        assert (table.turn, set(ours)) == (state.current_player(), set(theirs)), seed
        # Even odds would nearly always end in a grand slam that fails.
        words = ["pass"] * 8 + [*theirs][:7] if table.running(kits.Bidding) else [*theirs]
        state.apply_action(theirs[word := luck.choice(words)])
        table.do(ours[word])
    assert (table.over, table.scores) == (True, state.returns()), seed
    return table


def test_legal_calls_and_plays_and_scores_agree_with_open_spiel():
    pyspiel = pytest.importorskip("pyspiel")
    for seed in range(24):
        compare(pyspiel, seed)
