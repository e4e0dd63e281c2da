"""PBN as people save it, as they get it wrong, and as we write it."""

import re
import warnings

import pytest
from bridge.boards import bid, computers_choice
from holdem.replays import run
from sturdy.readers import STORED

import cardecs as cx
from cardecs.games.bridge import game
from cardecs.host.replaying import text_of

SAMPLE = (STORED / "boards.pbn").read_text(encoding="utf-8")
# Four spades is one down, and six clubs is made. Neither declarer is vulnerable.
SCORES = [-50, -920]


@pytest.fixture
def replay(tmp_path):
    def replay_text(text, *arguments, name="boards.pbn", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        with warnings.catch_warnings(record=True, action="always") as caught:
            status, results, errors = run(tmp_path / name, *arguments)
        return status, results, errors + "".join(str(each.message) for each in caught)

    return replay_text


def changed(pattern, replacement):
    text, count = re.subn(pattern, replacement, SAMPLE)
    assert count
    return text


def scores_in(results):
    return [result["scores"][0] for result in results]


def test_a_line_for_each_board(replay):
    status, (first, second), errors = replay(SAMPLE)
    assert (status, errors, first["winners"]) == (0, "", [1, 3])
    assert first["scores"] == [-50, 50, -50, 50]
    told = {"over": True, "board": "2", "contract": "6C", "declarer": "East", "tricks": 12}
    assert second.items() >= told.items()


FORMS = {
    "Windows": ("\n", "\r\n"),
    "an old Mac": ("\n", "\r"),
    "double spaced": ("\n", "\n\n"),
    "no empty lines": ("\n\n", "\n"),
    "tags on one line": (r"\]\n\[", "] ["),
    "lower case": (r"(?s).+", lambda found: found[0].lower()),
    "tens": (r"\b([SHDC])T\b", r"\g<1>10"),
    "rank first": (r"\b([SHDC])([2-9TJQKA])\b", r"\2\1"),
    "symbols": (r"\b([1-7])S\b", r"\1♠"),
    "curled quotes": (r'"(.*)"', r"“\1”"),
    "annotations": ("1H ", "1H! $1 {natural;\n\n[not a tag]} "),
    "a remark": ("S3 SK SA S5", "S3 SK SA S5 ; early"),
    "dashes before the dealer": (r'Auction "E"\]\n', 'Auction "W"]\n- - '),
    "other words for nobody": ('"None"', '"Love"'),
    "only board numbers": (r"\[(Dealer|Vulnerable) .*\n", ""),
    "no contract": (r"\[(Declarer|Contract) .*\n", ""),
    "no auction": (r"\[Auction[^\[]*", ""),
    "no play": (r"\[Play[^\[]*", ""),
    "no deal": (r"\[Deal .*\n", ""),
    "two unknown hands": (r'(Deal "\S+) \S+ (\S+) \S+"', r'\1 - \2 -"'),
    "the defenders' tricks": ('Result "12"', 'Result "NS 1"'),
    "a wrong score": (r"\[Result", '[Score "NS 7600"]\n[Result'),
    "a table": (r"\*\n", '*\n[ScoreTable "Pair;Score"]\n1 "-920"\n'),
    "dashes after the claim": (r"\*\n", "- - - C5\n- - - -\n"),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_the_same_boards_in_another_form(replay, form):
    status, results, errors = replay(changed(*form))
    assert (status, scores_in(results), errors) == (0, SCORES, "")


def test_pbn_is_known_under_any_name_and_in_latin_1(replay):
    assert scores_in(replay(SAMPLE, name="ROUND1.TXT", encoding="latin-1")[1]) == SCORES


@pytest.mark.parametrize(
    ("tag", "wrong", "warning"),
    [
        ('Result "9"', 'Result "10"', "Line 10: Result says 10, but the board gives 9"),
        ('Contract "4S"', 'Contract "3S"', "Line 9: Contract says 3S, but the board gives 4S"),
        ('Declarer "N"', 'Declarer "E"', "Line 8: Declarer says E, but the board gives N"),
        ("3C Pass 6C AP", "3C *", "Line 39: Auction does not reach the Contract"),
    ],
)
def test_tags_that_disagree_with_the_board_are_warned_of(replay, tag, wrong, warning):
    status, results, errors = replay(SAMPLE.replace(tag, wrong))
    assert (status, scores_in(results)) == (0, SCORES)
    assert warning in errors


def test_the_result_stands_only_where_the_play_is_cut_short(replay):
    assert scores_in(replay(changed('Result "12"', 'Result "11"'))[1]) == [-50, 50]
    results = replay(changed(r"\[Result.*\n", ""))[1]
    assert [(each["over"], each["scores"][0]) for each in results] == [(True, -50), (False, 0)]


@pytest.mark.parametrize(
    ("right", "wrong", "index", "reason"),
    [
        ("1H 1S", "1H 1D", 1, "North cannot call 1D. You must bid higher than 1♥."),
        ("Pass 3S", "Pass X", 3, "South cannot call X. You can only double"),
        ("DJ D3 D6", "DJ D3 SA", 11, "West cannot play the ace of spades. You must follow"),
        ("DJ D3 D6", "DA D3 D6", 9, "East does not hold the ace of diamonds."),
        ('Result "12"', 'Result "13"', 18, "taken 1, with 11 to play, so the Result cannot be 13"),
    ],
)
def test_what_is_against_the_rules_is_refused(replay, right, wrong, index, reason):
    status, results, _ = replay(SAMPLE.replace(right, wrong))
    (refused,) = [result["refused"] for result in results if "refused" in result]
    assert (status, len(results), refused["index"]) == (1, 2, index)
    assert reason in refused["reason"]


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("W:A.KQ", "W:AK.KQ", "Line 7: West has 14 cards. Give 13"),
        ("W:A.KQ", "W:K.KQ", "Line 7: The deal has SK twice."),
        ("W:A.KQ", "A.KQ", "Give a seat and four hands"),
        ('"None"', '"Us"', "Line 6: Vulnerable cannot be 'Us'. Give None, NS, EW or All."),
        ("1H 1S", "1H 8S", "Line 12: '8S' is not a call. Give one such as"),
        ("D3 D6", "D1 D6", "Line 17: 'D1' is not a card. Give one such as"),
        ("D3 D6", "^R D3 D6", "Line 17: ^R marks a revoke, which cannot be replayed."),
        ('[Board "8"]', "[Board 8]", "Line 3: '[Board 8]' is not a tag. Write one as"),
        ('Result "12"', 'Result "14"', "Line 38: Result cannot be '14'. Give declarer's tricks"),
        ("claims.}", "claims.", "Line 44: This comment never ends. Close it with }."),
    ],
)
def test_a_board_that_cannot_be_read_is_named_and_costs_no_other(replay, right, wrong, message):
    status, results, errors = replay(SAMPLE.replace(right, wrong))
    assert (status, len(results)) == (2, 1)
    assert message in errors


def test_a_file_with_no_board(replay):
    status, _, errors = replay('% PBN 2.1\n[Event "Club night"]\n')
    assert (status, "There is no board in it." in errors) == (2, True)


def test_what_we_write_keeps_the_tags_and_the_play(replay, tmp_path):
    replay(changed("Club night", r'The \\"big\\" night'), "--write", out := tmp_path / "out.pbn")
    written = out.read_text(encoding="utf-8")
    assert written.count(r'[Event "The \"big\" night"]') == 2
    assert '[North "Zoë"]' in written
    assert re.findall(r'Score "NS (.*)"', written) == [*map(str, SCORES)]
    assert re.search(r'(?s)\[Play "E".*?\n\n', SAMPLE)[0] in written
    assert written.endswith('[Play "S"]\nDK DT D2 D5\nDQ DJ D3 C2\n*\n')


@pytest.mark.parametrize("form", ["no auction", "two unknown hands"])
def test_what_was_made_up_to_read_a_board_is_not_written(replay, tmp_path, form):
    replay(changed(*FORMS[form]), "--write", out := tmp_path / "out.pbn")
    written = out.read_text(encoding="utf-8")
    assert ("[Auction" in written) == (' -"]' in written) == (form != "no auction")
    assert scores_in(run(out)[1]) == SCORES


def test_a_match_is_written_board_by_board_and_reads_back(replay, tmp_path):
    table = game.start(seed=5, options={"hands": 3})
    bid(table, "p p p p")
    while not table.over:
        table.do(computers_choice(table))
    status, results, errors = replay(text_of([table], tmp_path / "match.pbn"))
    assert (status, errors, [each["board"] for each in results]) == (0, "", ["8", "9", "10"])
    assert results[0]["contract"] == "Pass"
    assert scores_in(results) == [each.points[0] for each in table.need(cx.ScoreSheet).rounds]


def test_a_board_that_we_wrote_in_the_middle_of_its_play():
    (result,) = run(STORED / "written.pbn")[1]
    assert (result["over"], result["contract"], result["declarer"]) == (False, "7NTX", "West")
    assert (result["actions"], result["tricks"]) == (24, 0)
