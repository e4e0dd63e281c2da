"""ShowBase claims the builtins, so each of these has a process of its own."""

import shutil
import subprocess
import sys

import pytest
from support import ROOT, lacking


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=240, cwd=ROOT)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.usefixtures("x11", "opengl")
def test_a_table_is_played_in_a_hosts_scene_and_leaves_no_trace():
    if not (shutil.which("xvfb-run") and shutil.which("xdotool")):
        lacking("Xvfb and xdotool are not installed")
    assert "unharmed" in run("xvfb-run", "-a", sys.executable, ROOT / "tests/stage/host.py")


@pytest.mark.usefixtures("x11", "opengl")
def test_the_example_deals_in_an_offscreen_core_profile():
    code = r"""
import runpy
from panda3d.core import load_prc_file_data
load_prc_file_data("", "window-type offscreen\nload-display p3headlessgl\nwin-size 160 120\n"
    "gl-version 3 2\naudio-library-name null")
room = runpy.run_path("examples/embedded.py")["Parlour"]()
room.taskMgr.step(), room.taskMgr.step()
red, green, blue = room.win.get_screenshot().get_ram_image_as("RGB").get_data()[24240:24243]
assert green > 1.5 * red, (red, green, blue)
room.lay_or_clear()
assert room.tabletop.get_num_children() == 0
"""
    run(sys.executable, "-c", code)
