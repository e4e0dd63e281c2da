"""A start is quick because of what it leaves for later. Its speed is in benchmarks/."""

import gc
import json
import subprocess
import sys

import pytest
from click.testing import CliRunner
from panda3d.core import (
    DepthTestAttrib,
    DepthWriteAttrib,
    RenderState,
    Shader,
    ShaderAttrib,
    TransparencyAttrib,
)

from cardecs.cli import commands, console
from cardecs.errors import DisplayError
from cardecs.render.devices.warm_up import stand_ins

NEVER_TO_PLAY = {"aiohttp", "cairosvg", "fpdf", "joblib", "matplotlib", "pydantic", "rich"}
NEVER_TO_PLAY |= {"cardecs.checking", "cardecs.shipping", "direct", "importlib.metadata"}
WITH_THE_STAGE = {"cardecs.stage.stage", "cardecs.match.match", "filelock", "numpy"}
LISTING = "import atexit, sys; atexit.register(lambda: print('\\n', *sys.modules))"


def loaded_by(code, *arguments, folder=None):
    command = [sys.executable, "-c", f"{LISTING}\n{code}", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=True, cwd=folder)
    return set(done.stdout.splitlines()[-1].split())


@pytest.mark.parametrize("arguments", [["--help"], ["replay", "deal.json"]])
def test_a_command_that_draws_nothing_loads_nothing_to_draw_with(tmp_path, arguments):
    (tmp_path / "deal.json").write_text(json.dumps({"game": "klondike", "seed": 1, "actions": []}))
    loaded = loaded_by("from cardecs.cli import main; main()", *arguments, folder=tmp_path)
    assert "cardecs.cli.replay" in loaded
    assert not loaded & {*NEVER_TO_PLAY, *WITH_THE_STAGE, "panda3d", "PIL"}


@pytest.mark.parametrize(
    ("program", "arguments"),
    [("cli", ["play", "klondike"]), ("cli.demo", ["klondike"]), ("cli.demo", [])],
)
def test_a_window_is_asked_for_before_the_stage_is_loaded(program, arguments):
    code = (
        f"from cardecs.app import launching; from cardecs.{program} import main\n"
        "launching.open_window = lambda *_: sys.exit(0); main()"
    )
    loaded = loaded_by(code, *arguments)
    if program == "cli.demo":
        loaded.remove("importlib.metadata")  # The gallery lists the games of installed packages.
    assert "cardecs.games.klondike" in loaded
    assert not loaded & {*NEVER_TO_PLAY, *WITH_THE_STAGE, "cardecs.simulation"}


def test_what_loads_beside_the_shaders_is_the_whole_stage_and_no_more():
    loaded = loaded_by("from cardecs.app import launching; launching._load()")
    assert loaded >= {*WITH_THE_STAGE, "cardecs.systems.schedule.desktop"}
    assert not loaded & NEVER_TO_PLAY


@pytest.mark.usefixtures("x11")
@pytest.mark.parametrize(("flags", "words"), [([], "no display"), (["--face", "big"], "jumbo")])
def test_a_start_that_fails_says_why_and_leaves_the_collector_on(monkeypatch, flags, words):
    monkeypatch.delenv("DISPLAY", raising=False)
    error = CliRunner().invoke(commands, ["play", "klondike", *flags]).exception
    assert words in str(error)
    assert isinstance(error, DisplayError) == (not flags)
    assert gc.isenabled()


def test_an_interrupted_command_ends_quietly_with_status_130(monkeypatch, capsys):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("cardecs.cli.play.find_game", interrupt)
    monkeypatch.setattr("warnings.showwarning", None)
    monkeypatch.setattr(sys, "argv", ["cardecs", "play", "klondike"])
    with pytest.raises(SystemExit) as ending:
        console.run(commands, "cardecs")
    assert (ending.value.code, capsys.readouterr().err.strip()) == (130, "")


def pipelines(*roots):
    """For each shown node, what Mesa compiles its program anew for."""
    usual = RenderState.make(
        TransparencyAttrib.make(TransparencyAttrib.M_none),
        DepthTestAttrib.make(DepthTestAttrib.M_less),
        DepthWriteAttrib.make(DepthWriteAttrib.M_on),
    )
    for node in (node for root in roots for node in root.find_all_matches("**/+GeomNode")):
        state = usual.compose(node.get_net_state())
        source = state.attribs[ShaderAttrib].shader.get_text(Shader.ST_fragment)
        sampling = None
        if "#define TEXTURED" in source or "#ifdef SWARMING" in source:
            texture = node.get_texture()
            sampling = texture.format, texture.minfilter, texture.magfilter, texture.wrap_u
        if not node.is_hidden():
            modes = (
                state.attribs[kind].mode
                for kind in (TransparencyAttrib, DepthTestAttrib, DepthWriteAttrib)
            )
            yield source, sampling, *modes


def test_the_stand_ins_are_drawn_in_just_the_ways_that_a_table_is(drive):
    graph = drive(seed=1, size=(400, 300))._display.graph
    assert set(pipelines(stand_ins(has_gpu=False))) == set(pipelines(graph.table, graph.overlay))
