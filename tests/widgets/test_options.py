import json
import subprocess
import sys
from dataclasses import dataclass, make_dataclass
from typing import Annotated, Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardecs as cx
from cardecs.protocol.fields import Option
from cardecs.rules.options import describe_options, read_options
from cardecs.rules.record import read_record, record_of, start_of
from cardecs.stage.handling.commands import Command
from cardecs.stage.widgets.control import Control


@dataclass(frozen=True)
class Options:
    surrender: bool = False
    pays: Literal["3:2", "6:5"] = "3:2"
    decks: Annotated[int, range(1, 9)] = 6
    deal: Annotated[int, range(0, 2**70, 2)] = 2
    messy: Annotated[float, cx.Between(0, 1, step=0.05)] = 0.25
    felt: cx.Color = "#2a5866"
    rounds: int = 3
    rake: float = 0.5
    player: str = "Ada"


def control(name, value=None):
    value = getattr(Options(), name) if value is None else value
    return Control(describe_options(Options)[name], value, Command(print))


def test_an_options_type_decides_its_control():
    assert {name: control(name).kind for name in describe_options(Options)} == {
        "surrender": "toggle",
        "pays": "choice",
        "decks": "slider",
        "deal": "number",
        "messy": "slider",
        "felt": "color",
        "rounds": "number",
        "rake": "number",
        "player": "text",
    }


@pytest.mark.parametrize(
    ("name", "written", "value"),
    [
        ("surrender", " Yes", True),
        ("decks", "8", 8),
        ("deal", str(2**69), 2**69),
        ("messy", "1", 1.0),
        ("messy", 0.33, 0.33),
        ("felt", "#ABC", "#aabbcc"),
        ("felt", " 0A1410", "#0a1410"),
    ],
)
def test_values_are_read_as_people_write_them(name, written, value):
    read = getattr(read_options(Options, {name: written}), name)
    assert (read, type(read)) == (value, type(value))


@pytest.mark.parametrize(
    ("name", "written", "mend"),
    [
        ("surrender", "maybe", "true or false"),
        ("pays", "2:1", "3:2 or 6:5"),
        ("decks", "9", "from 1 to 8"),
        ("deal", "3", "in steps of 2"),
        ("messy", "1.01", "from 0 to 1"),
        ("messy", "nan", "from 0 to 1"),
        ("messy", True, "from 0 to 1"),
        ("felt", "#12345", "six hex digits"),
        ("felt", 123456, "six hex digits"),
        ("rounds", "1.5", "a whole number"),
    ],
)
def test_a_wrong_value_is_told_what_would_do(name, written, mend):
    with pytest.raises(cx.InputError, match=f"{name}.*{mend}"):
        read_options(Options, {name: written})


@pytest.mark.parametrize(
    ("hint", "default", "complaint"),
    [
        (Annotated[int, range(5, 1)], 5, "empty"),
        (Annotated[int, range(1, 5)], 5, "default"),
        (Annotated[int, cx.Between(0, 1)], 0, "Use bool"),
        (cx.Color, "green", "default"),
        (list[int], None, "Use bool"),
    ],
)
def test_an_option_that_no_control_could_show_is_refused(hint, default, complaint):
    with pytest.raises(cx.SetupError, match=complaint):
        cx.Game("g", options=make_dataclass("Bad", [("x", hint, default)], frozen=True))


@pytest.mark.parametrize("bounds", [(1, 1), (2, 1), (0, float("inf")), (0, 1, 0), ("0", 1)])
def test_bounds_must_leave_somewhere_to_slide(bounds):
    with pytest.raises(cx.SetupError, match="a higher one"):
        cx.Between(*bounds)


def test_a_record_keeps_and_checks_the_options():
    game = cx.Game("g", options=Options)
    game.setup(lambda table: table.pile("only"))
    table = game.start(seed=1, options={"messy": 0.35, "felt": "#F00"})
    written = json.loads(record_of(table).to_json())
    assert start_of(read_record(written), game).options == Options(messy=0.35, felt="#ff0000")

    written["options"]["messy"] = 2
    with pytest.raises(cx.InputError, match="from 0 to 1"):
        start_of(read_record(written), game)


def test_a_slider_steps_by_round_numbers_and_stops_at_its_ends():
    assert [control("messy", 0.3).stepped(by) for by in (-99, 1, 99)] == [0.0, 0.35, 1.0]
    assert control("deal", 2**69).stepped(1) == 2**69 + 2
    assert control("pays", "6:5").stepped(1) == "3:2"


@given(st.floats(-1e3, 1e3), st.floats(0.01, 1e3), st.floats(0.001, 50), st.floats(-1, 2))
def test_a_slider_reaches_both_ends_and_nothing_beyond(low, length, step, share):
    span = cx.Between(low, low + length, step)
    slider = Control(Option("x", float, span), low, Command(print))
    assert slider.at_share(share) in span
    assert (slider.at_share(0), slider.at_share(1)) == pytest.approx((span.low, span.high))


def test_declaring_options_and_preferences_loads_no_panda3d():
    code = "import sys, cardecs.storage.preferences; sys.exit('panda3d.core' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
