import re
import subprocess
import sys
import tomllib

import numpy as np
import pytest
from eights import game as eights
from hypothesis import find, given, settings
from PIL import Image
from support import ROOT

import cardecs as cx
from cardecs.testing import assert_same_picture, plugin, strategies, table_from


@pytest.fixture
def run(pytester, monkeypatch):
    """Runs an author's tests with the plugin and no other, in this process."""
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    # pytester forgets the modules that a run imports, and Panda3D cannot be imported twice.
    import cardecs.testing.driver  # noqa: F401

    return lambda *flags: pytester.runpytest_inprocess(*flags, plugins=[plugin])


def test_the_entry_point_loads_nothing_heavy():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    code = (
        f"import sys, {project['entry-points']['pytest11']['cardecs']};"
        "print(*{'panda3d', 'hypothesis', 'numpy', 'PIL'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""


def test_another_project_meets_only_names_that_begin_with_cardecs(pytester, run):
    pytester.makepyfile(
        """
        import os

        def test_theirs(request):
            assert request.fixturenames == ["request"]
        """
    )
    run().assert_outcomes(passed=1)
    listed = str(run("--fixtures").stdout)
    ours = re.findall(r"^(\w+) -- \S*testing.plugin\.py", listed, re.M)
    assert sorted(ours) == ["cardecs_home", "cardecs_picture", "cardecs_stage", "cardecs_table"]


def test_a_failed_test_shows_its_table(pytester, run):
    pytester.makepyfile(
        """
        from cardecs import Move

        def test_king(cardecs_table):
            table = cardecs_table("klondike", "column-1: -9D KS")
            table.do(Move("KS", "column-2"))
            assert table.over
        """
    )
    result = run()
    result.assert_outcomes(failed=1)
    result.stdout.fnmatch_lines(["klondike, at the end:", "column-1: 9D", "column-2: KS"])


@pytest.mark.usefixtures("opengl")
def test_a_picture_is_stored_by_the_flag_and_then_guards_the_table(pytester, run):
    test = """
        def test_column(cardecs_stage, cardecs_picture):
            cardecs_picture(cardecs_stage("klondike", "column-0: {}", size=(240, 180)))
        """
    stored = pytester.path / "pictures" / "test_look" / "test_column.png"
    pytester.makepyfile(test_look=test.format("KS"))
    run().stdout.fnmatch_lines(["*There is no picture *test_column.png yet*", f"*{plugin.UPDATE}*"])
    assert not stored.exists()
    run(plugin.UPDATE).assert_outcomes(passed=1)
    run().assert_outcomes(passed=1)

    before = stored.read_bytes()
    pytester.makepyfile(test_look=test.format("-KS"))
    result = run()
    result.assert_outcomes(failed=1)
    diff, shot = (
        re.search(rf"{opening}: (.*png)", str(result.stdout))[1]
        for opening in ("their difference", "The stage, at the end")
    )
    assert (Image.open(diff).size, Image.open(shot).size) == ((720, 180), (240, 180))
    assert stored.read_bytes() == before
    run(plugin.UPDATE).assert_outcomes(passed=1)
    assert stored.read_bytes() != before


def test_pictures_may_differ_by_a_shade_and_in_a_share_of_their_pixels(tmp_path):
    old = np.full((10, 20, 3), 100, np.uint8)
    new = old + np.uint8(16)
    assert_same_picture(new, old)
    new[3, 4:6, 2] = 83
    assert_same_picture(new, old, tolerance=0.01)
    assert_same_picture(new, old, shade=17)
    with pytest.raises(AssertionError, match=r"2 pixels .* from \(4, 3\) to \(5, 3\)"):
        assert_same_picture(new, old, tolerance=0.009, diff=tmp_path / "d.png")
    marks = np.asarray(Image.open(tmp_path / "d.png"))[:, 40:]
    assert np.argwhere(marks[..., 0] != marks[..., 1]).tolist() == [[3, 4], [3, 5]]
    with pytest.raises(AssertionError, match="is 20x5, not 20x10"):
        assert_same_picture(old[:5], old)
    with pytest.raises(cx.InputError, match="nothing is compared"):
        assert_same_picture(new, old, tolerance=5)


def test_a_position_names_only_the_cards_that_matter(cardecs_table):
    table = cardecs_table(eights, "hand-0: 8S 10♦\n hand-1: ? ?; discard: 5H; deck: -* -2C", turn=1)
    piles = table.position()
    assert (piles["hand-0"], piles["discard"], piles["deck"][-1]) == (["8S", "TD"], ["5H"], "-2C")
    assert [len(piles["hand-1"]), len(piles["deck"]), table.turn] == [2, 47, 1]
    assert len({card.lstrip("-") for cards in piles.values() for card in cards}) == 52
    assert not any(card.face_up for card in table["deck"])
    assert table_from(eights, {"hand-0": "8S", "deck": ["-?"]}).position()["hand-1"] == []


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ("8S 9S", "names no pile"),
        ("deck: 8S; deck: 9S", "two lines for 'deck'"),
        ("deck: *; discard: *", "more than one"),
        ("deck: 8S" + " ?" * 52, "only 51 cards"),
        ("dek: ?", "Did you mean 'deck'"),
        ("deck: 8S 8S ?", "8S 2 times"),
    ],
)
def test_a_slip_in_a_position_is_named(position, words):
    with pytest.raises(cx.InputError, match=words):
        table_from(eights, position)


@settings(max_examples=15)
@given(strategies.cards(), strategies.hands(5, 7), strategies.options("blackjack", decks=2))
def test_strategies_give_real_cards_and_options(card, hand, options):
    assert card in cx.standard_deck()
    assert 5 <= len(set(hand)) == len(hand) <= 7
    assert table_from("blackjack", options=options).options.decks == 2


def test_a_played_table_shrinks_to_the_least_that_shows_the_fault():
    game = cx.Game("turning")

    @game.setup
    def deal(table):
        table.pile("stock", cx.Draws("waste"), cards=table.shuffled(cx.standard_deck()[:4]))
        table.pile("waste")

    table = find(strategies.tables(game, max_actions=9), lambda table: len(table["waste"]) >= 3)
    assert (table.actions, table.seed) == ([cx.Draw()] * 3, 0)
