"""What a game declares is checked where it is written."""

import subprocess
import sys
from collections import Counter

import pytest

import cardecs as cx
from cardecs.formats import add_format, add_option_file
from cardecs.rules.seating import any_seat


@pytest.mark.parametrize(
    ("declare", "message"),
    [
        (lambda: cx.Seats(0), "cannot have 0 seats. Give 1 to 100"),
        (lambda: cx.Seats(2, people=3), "people=3 cannot sit at 2 seats"),
        (lambda: cx.Seats(2, pace=0), "pace=0 cannot be used"),
        (lambda: cx.Seats(3, people=2, pace=1), "only one racer"),
        (lambda: cx.Game("g", seats="2").start(), "cannot have '2' seats"),
        (lambda: cx.Figures([("Deal", 617)]), "Give a dict"),
        (lambda: cx.Figures({"Net": (5, "red")}), "'red' cannot be the color of the figure 'Net'"),
        (lambda: cx.Position(None, 0), r"Position\(x=None\) cannot be used"),
        (lambda: cx.Hand(step=None), r"Hand\(step=None\) cannot be used"),
        (lambda: add_format(cx.Game("g"), ".x"), "Give read= or write="),
        (lambda: add_format(cx.Game("g"), "x", read=list), "are not suffixes"),
        (lambda: add_option_file(cx.Game("g"), "deck", ".x", str), "FileText option"),
    ],
)
def test_a_mistake_is_named_with_its_mend(declare, message):
    with pytest.raises(cx.CardecsError, match=message):
        declare()


def test_figures_keep_their_order_and_are_shown_as_text():
    figures = cx.Figures({"Net": (-5, "#ff0000"), "Deal": 617}, bottom={"Wins": 0})
    assert [(f.name, f.value) for f in figures.top] == [("Net", "-5"), ("Deal", "617")]
    assert (figures.top[0].color, figures.bottom[0].value) == ("#ff0000", "0")


def test_with_no_turn_each_seat_that_can_act_is_as_likely_as_another():
    chance, answers = cx.Chance(1), [None, "a", None, "b", 0]
    counts = Counter(any_seat(5, chance, answers.__getitem__) for _ in range(3000))
    assert counts.keys() == {(1, "a"), (3, "b"), (4, 0)}
    # Four standard errors of a third of 3,000.
    assert all(abs(count - 1000) < 104 for count in counts.values())
    assert any_seat(5, chance, lambda seat: None) == (0, None)


def test_no_module_that_a_game_declares_itself_with_loads_what_draws():
    code = (
        "import sys; from cardecs import bots, formats, frames, pages, printing, scenes;"
        "assert not {'panda3d', 'numpy', 'PIL'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
