"""Mistakes in a flow, which show when none of the author's lines is running."""

import pytest

GAME = """\
import cardecs as cx
from cardecs import kits
game = cx.Game("mine", seats=2)
game.flow = [
    kits.Deal(5),
    cx.InTurn(
        cx.Ask.yes_no("Ready?"),
    ),
    cx.InTurn(
        {},  # here
    ),
    {},  # here
]
"""


@pytest.mark.parametrize(
    ("in_turn", "after", "words"),
    [
        ('cx.Ask.play("Play.", to="stok")', None, "Did you mean 'stock'?"),
        ('cx.Ask.cards("Pick.", "hnad")', None, "Did you mean 'hand'?"),
        ('cx.Ask.choice("Which?", lambda table: "red")', None, "Give a list of words"),
        ('cx.Ask.number("How many?", 0, "3")', None, "whole number"),
        ('cx.Ask.cards("Pick.", count="2")', None, "whole number"),
        ("cx.Repeat(times=1.5)", None, "whole number"),
        ("cx.For(7)", None, "seat 7"),
        ("lambda table: 5", None, "returned 5"),
        (None, 'cx.Ask.yes_no("Sure?")', "nobody's turn"),
        (None, "cx.Repeat(None)", "runs on and on"),
        (None, "kits.Deal(30)", "stock"),
    ],
)
def test_the_line_of_the_step_is_named(command, folder, in_turn, after, words):
    (folder / "mine.py").write_text(GAME.format(in_turn, after))
    status, _, errors = command("simulate", "mine.py", "--games", 1, "--jobs", 1)
    assert (status, "Traceback" in errors) == (1, False)
    assert f"mine.py, line {10 if in_turn else 12}" in errors
    assert words in errors
