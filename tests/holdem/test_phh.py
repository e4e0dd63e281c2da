import io
import math
import random
import tomllib
from pathlib import Path

import pokerkit
import pytest
from holdem.replays import run
from support import outside_data

from cardecs.games.holdem import game
from cardecs.games.holdem.betting import Betting
from cardecs.games.holdem.moves import Call, Raise
from cardecs.host.replaying import text_of
from cardecs.kits import Settled
from cardecs.storage.saves import Save

SAMPLE = Path(__file__).parent.parent / "stored" / "hand.phh"
HAND = SAMPLE.read_text(encoding="utf-8")
ENDS = [1000, 650, 0, 250]


def by_pokerkit(text):
    """The stacks that PokerKit computes, which must not have needed to mend the hand's betting."""
    for history in pokerkit.HandHistory.load_all(io.BytesIO(text.encode())):
        *_, state = history
        moves = (
            pokerkit.Folding,
            pokerkit.CheckingOrCalling,
            pokerkit.CompletionBettingOrRaisingTo,
        )
        written = [line for line in history.actions if line.split()[1] in ("f", "cc", "cbr")]
        assert sum(isinstance(move, moves) for move in state.operations) == len(written)
        assert not state.status
        yield state.stacks


def test_every_real_hand_ends_with_its_recorded_stacks(replay):
    files = sorted(outside_data("phh/real").glob("*.phh"))
    texts = [file.read_text(encoding="utf-8") for file in files]
    joined = "".join(
        f"[{n}]\n{text.split('finishing_stacks')[0]}\n" for n, text in enumerate(texts)
    )
    status, results, _ = replay(joined, name="real.phhs")

    assert (status, len(results)) == (0, 72)
    for text, result in zip(texts, results, strict=True):
        ends = tomllib.loads(text).get("finishing_stacks", [572100, 1997500, 1109500])
        halves = [seat for seat, stack in enumerate(ends) if stack % 1]
        whole = [math.floor(stack) + (seat in halves[:1]) for seat, stack in enumerate(ends)]
        assert (result["over"], result["stacks"]) == (True, whole)


def test_every_generated_hand_ends_with_its_recorded_stacks_and_is_written_so(tmp_path):
    file, out = outside_data("phh/generated.phhs"), tmp_path / "again.phhs"
    ends = [hand["finishing_stacks"] for hand in tomllib.loads(file.read_text()).values()]
    status, results, _ = run(file, "--write", out)

    assert (status, len(results)) == (0, 80)
    assert [result["stacks"] for result in results] == ends
    assert list(by_pokerkit(out.read_text())) == ends


def random_session(seed):
    """Chips come in multiples of 2520, so that PokerKit's own way with odd chips never shows.

    It stops before a seat could be too short for its blind, where PokerKit departs from the rules.
    """
    chance, unit = random.Random(seed), 2520
    seats = 2 + seed % 9

    def spelt(*amounts):
        return "/".join(str(amount * unit) for amount in amounts)

    options = {
        "seats": seats,
        "hands": 4,
        "stacks": spelt(*(chance.randint(6, chance.choice([12, 80])) for _ in range(seats))),
        "blinds": spelt(*chance.choice([(1, 2), (2, 5), (1, 2, 4)])[:seats]),
        "antes": spelt(*chance.choice([(0,), (1,), (0, 2)])),
        "rebuy": chance.random() < 0.5,
        "ask_to_show": chance.random() < 0.3,
    }
    table = game.start(seed=seed, options=options)
    while not table.over:
        legal, betting = table.legal_actions(), table.get(Betting)
        action = Call() if Call() in legal and chance.random() < 0.5 else chance.choice(legal)
        if isinstance(action, Raise):
            least, most = betting.least(table.turn), betting.most(table.turn)
            action = Raise(min(most, least + unit * chance.choice([0, 1, 7, 99])))
        table.do(action)
        left = table.get(Betting).stacks
        if table.get(Settled) and any(stack % unit or 0 < stack < 6 * unit for stack in left):
            break
    return table


@pytest.mark.parametrize("seed", range(16))
def test_pokerkit_agrees_with_the_random_hands_that_we_write(seed):
    text = text_of([random_session(seed)], Path("session.phhs"))
    ends = [hand["finishing_stacks"] for hand in tomllib.loads(text).values()]
    assert list(by_pokerkit(text)) == ends


def test_a_saved_session_is_written_without_the_hand_in_play(tmp_path, cardecs_home):
    table = game.start(options={"seats": 2, "names": 'Zoë "Z"/Al\\'})
    while table.actions.count(Call()) < 17:
        table.do(Call() if Call() in table.legal_actions() else table.legal_actions()[0])
    Save(game, None, pytest.fail).store(table)
    out = tmp_path / "mine.phhs"

    assert run("holdem", "--write", out)[0] == 0
    hands = tomllib.loads(out.read_text(encoding="utf-8"))
    assert [hand["players"] for hand in hands.values()] == [
        ['Zoë "Z"', "Al\\"],
        ["Al\\", 'Zoë "Z"'],
    ]
    assert [r["stacks"] for r in run(out)[1]] == [h["finishing_stacks"] for h in hands.values()]
    assert "holds one hand, not 2" in run("holdem", "--write", tmp_path / "one.phh")[2]


def test_a_hand_survives_a_trip_through_a_record_with_its_unknown_cards(tmp_path):
    record, again = tmp_path / "hand.json", tmp_path / "again.phh"
    assert run(SAMPLE, "--write", record)[0] == run(record, "--write", again)[0] == 0
    before, after = (tomllib.loads(file.read_text(encoding="utf-8")) for file in (SAMPLE, again))
    assert after["actions"] == [line.split(" #")[0] for line in before["actions"]]
    assert after["finishing_stacks"] == ENDS


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("finishing_stacks = [1000, 650, 0, 250]", "finishing_stacks = [1, 2, 3, 4]"),
        ("d dh p2 AsAh", "d dh p2 ????"),
        ("p2 sm AsAh", "p2 sm -"),
        ("p3 sm KdKc", "p3 sm"),
        ("'p2 sm AsAh', 'p3 sm KdKc'", "'p3 sm KcKd', 'p2 sm AsAh'"),
        ("'p2 sm AsAh', 'p3 sm KdKc',\n  'd db 9c',", "'d db 9c', 'p2 sm AsAh', 'p3 sm KdKc',"),
        ("d db 2c7dTh", "D  DB 2C 7D 10H"),
        ("'p4 f',", "'p4 f', '', '# a pause',"),
        ("cbr 100", "cbr 100.0"),
        ("\n", "\r\n"),
    ],
)
def test_a_hand_reads_the_same_however_it_is_put(replay, old, new):
    assert old in HAND
    status, (result,), _ = replay(HAND.replace(old, new), name="HAND.PHH.txt", encoding="utf-16")
    assert (status, result["over"], result["stacks"]) == (0, True, ENDS)


def test_cents_are_kept(replay):
    hand = HAND.replace("[5, 10, 0, 0]", "[0.25, 10, 0, 0]").replace("cbr 100", "cbr 99.95")
    assert replay(hand)[1][0]["stacks"] == [1004.75, 645.25, 0, 250]


def test_a_hand_that_breaks_off_is_not_finished_with_invented_cards(replay):
    status, (result,), _ = replay(HAND.replace("'d db 9c',", ""))
    assert (status, result["over"], result["stacks"]) == (0, False, [1000, 105, 0, 250])


@pytest.mark.parametrize(
    ("old", "new", "index", "reason"),
    [
        ("p3 cbr 30", "p3 cbr 19", 4, "The least raise is to 20, not 19."),
        ("p3 cbr 30", "p4 cbr 30", 4, "It is p3's turn, not p4's."),
        ("d dh p3 KdKc", "d dh p3 KdAs", 2, "As has already been dealt."),
        ("d dh p3 KdKc", "d dh p3 KdKcKh", 2, "A player is dealt two cards, and no more."),
        ("'d dh p4 8h3d',", "", 3, "p4 has no hole cards yet."),
        ("'p1 f', 'p2 cc',", "'p1 f',", 7, "The betting is not over. It is p2's turn."),
        ("'d db 2c7dTh',", "", 8, "The flop has not been dealt."),
        ("d db 4s", "d db 4s5s", 12, "The turn has no room for 2 cards."),
        ("p3 sm KdKc", "p3 sm QdQc", 16, "p3 was not dealt QdQc."),
        ("p3 sm KdKc", "p4 sm 8h3d", 16, "p4 is out of the hand."),
        ("'d db 9c',", "'d db 9c', 'p2 cc'", 18, "The hand is over."),
    ],
)
def test_an_action_against_the_rules_is_refused_by_its_index(replay, old, new, index, reason):
    status, (result,), _ = replay(HAND.replace(old, new))
    assert (status, result["refused"]) == (1, {"index": index, "reason": reason})


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("'NT'", "'PO'", "'PO' (pot-limit Omaha). Only 'NT'"),
        ("'NT'", "'XYZ'", "The variant is 'XYZ'"),
        ("min_bet = 10", "", "lacks 'min_bet'"),
        ("min_bet = 10", "min_bet = ", "not TOML"),
        ("min_bet = 10", "min_bet = " + "[" * 5000, "too deep"),
        ("[1005,", "[nan,", "'starting_stacks' holds NaN"),
        ("[1005,", "[1e999999,", "'starting_stacks' holds"),
        ("[1005,", "[true,", "'starting_stacks' holds True"),
        ("[5, 10, 0, 0]", "[5, 10]", "each of the 4 players"),
        ("p4 f", "p4 sd", "Action 5, 'p4 sd', is not one of hold'em's"),
        ("p4 f", "p5 f", "names no player"),
        (HAND, "# nothing\n", "no hand in it"),
    ],
    ids=range(12),
)
def test_a_file_that_cannot_be_read_says_why(replay, old, new, words):
    status, results, errors = replay(HAND.replace(old, new))
    assert (status, results) == (2, [])
    assert words in errors


def test_one_bad_hand_costs_no_other_and_nothing_is_written(replay, tmp_path):
    hands = f"[1]\n{HAND}\n[1]\n{HAND.replace('NT', 'FT')}\n[3]\nvariant = \n[4]\n{HAND}"
    out = tmp_path / "out.phhs"
    status, results, errors = replay(hands, "--write", out, name="many.phhs")

    assert (status, [result["stacks"] for result in results]) == (2, [ENDS, ENDS])
    assert "fixed-limit" in errors
    assert f"line {hands.splitlines().index('variant = ') + 1}," in errors
    assert not out.exists()
    assert replay(hands, "--nth", 4, "--write", out, name="many.phhs")[0] == 0
    assert list(by_pokerkit(out.read_text())) == [ENDS]


def test_writing_spares_the_file_read_and_names_the_formats(tmp_path):
    assert "is the file being read" in run(SAMPLE, "--write", SAMPLE)[2]
    assert ".phh, .phhs, .json or .jsonl" in run(SAMPLE, "--write", tmp_path / "hand.csv")[2]


def test_an_authors_game_reads_and_writes_a_format_of_its_own(replay, tmp_path):
    source = tmp_path / "tally.py"
    source.write_text("""
import cardecs as cx
from cardecs.formats import Transcript, add_format, add_replay_fields
game = cx.Game("tally")

@game.setup
def deal(table):
    table.pile("stock", cx.Draws("waste"), cards=cx.standard_deck())
    table.pile("waste")

def read(text):
    yield Transcript([lambda table: table.do(cx.Draw())] * text.count("|"), seed=1)

def write(moments, suffix):
    return "|" * sum(m.action is not None for m in moments)

add_format(game, ".tally", read=read, write=write)
add_replay_fields(game, lambda table: {"left": len(table["stock"]), "odds": [float("inf")]})
""")
    out = tmp_path / "out.tally"
    status, (result,), _ = replay("| | |", "--game", source, "--write", out, name="in.tally")
    assert (status, result["actions"], result["left"], out.read_text()) == (0, 3, 49, "|||")
    assert result["odds"] == [None]
