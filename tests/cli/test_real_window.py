"""Play in a real window under Xvfb, with xdotool's pointer and keys, watching the save."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PIL import ImageGrab
from support import lacking, suit_run

import cardecs as cx
from cardecs.games.klondike import game as klondike
from cardecs.rules.record import read_documents, record_of

SIZE = (800, 600)
ENDGAME = {
    **{f"foundation-{i}": suit_run(suit, 1, 11) for i, suit in enumerate("SHDC")},
    "stock": ["-QD", "-QC"],
    "column-0": ["-KH", "-KD", "QH"],
    "column-1": ["-KC", "QS"],
    "column-2": ["KS"],
}


@pytest.fixture
def display(x11):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        lacking("Xvfb and xdotool are not installed")
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        "800x600x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "the window never got there"
        time.sleep(0.05)


def test_a_saved_game_is_resumed_and_won_by_pointer_and_keys(display, home, drive):
    save = home / "saves" / "klondike.json"
    save.parent.mkdir(parents=True)
    save.write_bytes(record_of(klondike.start(position=ENDGAME)).to_json())
    # An offscreen twin says where things are. The window must then do as the twin does.
    twin = drive(position=ENDGAME, size=SIZE)
    environment = {**os.environ, "DISPLAY": display, "ALSOFT_DRIVERS": "null"}

    def send(*words):
        subprocess.run(["xdotool", *map(str, words)], env=environment, check=True)
        twin.settle()
        expected = json.loads(record_of(twin.table).to_json())["actions"]
        until(lambda: next(read_documents(save))[1]["actions"] == expected)

    def shows_white(point):
        return min(ImageGrab.grab(xdisplay=display).getpixel(point)) > 225

    command = [sys.executable, "-m", "cardecs", "play", "klondike", "--size", "800x600"]
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE) as game:
        try:
            x, y = twin.point("KS")
            paper = next(
                (x + dx, y - 12)
                for dx in range(-30, 30)
                if twin.pixels()[y - 14 : y - 9, x + dx - 2 : x + dx + 3].min() > 235
            )
            until(lambda: shows_white(paper))

            # All in one breath, so that several events fall within one frame.
            queen, king, stock = twin.point("QH"), twin.point("KS"), twin.point("stock")
            twin.drag(queen, king)
            twin.tap(stock)
            drag = "mousemove", *queen, "mousedown", 1, "mousemove", *king, "mouseup", 1
            send("sleep", 2, *drag, "mousemove", *stock, "click", 1, "mousemove", 400, 450)
            assert twin.table.actions == [cx.Move("QH", "column-2"), cx.Draw()]

            twin.keys("ctrl+z")
            send("key", "ctrl+z")
            twin.keys("d", "d")
            send("key", "d", "key", "d")
            for card in ("QD", "QC", "QS", "KD"):
                point = twin.point(card)
                twin.tap(point)
                # A card is played only once its face has been shown, so the first click hurries.
                send("mousemove", 400, 450, "click", 1, "sleep", 2, "mousemove", *point, "click", 1)
            assert twin.table.winners == [0]
            send("key", "ctrl+q")
            assert (game.wait(30), game.stderr.read()) == (0, b"")
        finally:
            game.kill()


def test_a_still_table_is_drawn_again_where_the_screen_lost_it(display):
    """X11 keeps no pixels of a window that is off the screen or covered, and Panda is not told."""
    environment = {**os.environ, "DISPLAY": display, "ALSOFT_DRIVERS": "null"}

    def move_to(x):
        window = "search", "--onlyvisible", "--name", "Klondike"
        command = ["xdotool", *window, "windowmove", "--sync", "%1", str(x), "0"]
        return subprocess.run(command, env=environment, capture_output=True).returncode == 0

    def picture():
        return ImageGrab.grab((0, 0, 300, 300), xdisplay=display)

    def is_dealt_and_still():
        before = picture()
        time.sleep(1.5)
        return before == picture() and before.convert("L").getextrema()[1] > 225

    command = [sys.executable, "-m", "cardecs", "play", "klondike", "--size", "300x300"]
    with subprocess.Popen(command, env=environment) as game:
        try:
            until(lambda: move_to(0))
            until(is_dealt_and_still)
            still = picture()
            assert move_to(750)
            assert move_to(0)
            until(lambda: picture() == still)
        finally:
            game.kill()


A_WINDOW_RESTORED = """
import subprocess
from cardecs.render.devices.display import Display
from cardecs.render.devices.outputs import open_window

display = Display(open_window("Mine", (200, 200)))
handle = str(display.output.get_window_handle().get_int_handle())
for change in ("windowunmap", "windowmap"):
    display.draw()
    subprocess.run(["xdotool", change, "--sync", handle], check=True)
    while display.output.get_properties().minimized != (change == "windowunmap"):
        display.poll()
print(display.graph.is_stale)
"""


def test_a_restored_window_is_drawn_again(display):
    command, environment = [sys.executable, "-c", A_WINDOW_RESTORED], {"DISPLAY": display}
    assert subprocess.check_output(command, env=os.environ | environment, timeout=60) == b"True\n"


@pytest.mark.parametrize("moment", ["starting", "playing"])
def test_closing_the_window_ends_the_game_quietly(display, moment):
    environment = {**os.environ, "DISPLAY": display, "ALSOFT_DRIVERS": "null"}
    command = [sys.executable, Path(__file__).with_name("closer.py"), moment]
    ended = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert (ended.returncode, ended.stderr) == (0, "")


OUR_WINDOW = """
from cardecs.render.devices.outputs import open_window
window = open_window("Mine", (200, 200))
"""
A_HOSTS_WINDOW = """
from direct.showbase.ShowBase import ShowBase
from panda3d.core import loadPrcFileData
loadPrcFileData("", "audio-library-name null\\nmodel-cache-dir")
ShowBase()
import cardecs.embedding
"""
MEASURE_A_TEN = """
from cardecs.art.metrics import Style
from cardecs.art.lettering import text_width
print(text_width("10", Style("archivo", 700, 68)))
"""


@pytest.mark.parametrize("opening", [OUR_WINDOW, A_HOSTS_WINDOW], ids=["ours", "a host's"])
def test_type_is_spaced_alike_with_a_window_and_without(display, opening):
    def width_after(code):
        command = [sys.executable, "-c", code + MEASURE_A_TEN]
        printed = subprocess.check_output(command, env={**os.environ, "DISPLAY": display})
        return float(printed.split()[-1])

    assert width_after(opening) == width_after("")


def test_a_hand_of_a_flow_is_played_to_its_end_by_pointer_and_keys(display, home, drive):
    deal = {"seed": 3, "options": {"seats": 3, "cards": 2, "hands": 1}}
    twin, save = drive("oh-hell", size=SIZE, **deal), home / "saves" / "oh-hell.json"
    save.parent.mkdir(parents=True)
    save.write_bytes(record_of(twin.table).to_json())
    (home / "settings.json").write_text('{"speed": 10}')
    environment = {**os.environ, "DISPLAY": display, "ALSOFT_DRIVERS": "null"}

    def made():
        return next(read_documents(save))[1]["actions"]

    def send(*words):
        """Again and again, since input that comes before its question only hurries the table."""
        twin.settle()
        expected, before = json.loads(record_of(twin.table).to_json())["actions"], made()

        def is_taken():
            subprocess.run(["xdotool", *map(str, words), "sleep", "0.6"], env=environment)
            return made() != before

        until(is_taken)
        until(lambda: made() == expected)

    command = [sys.executable, "-m", "cardecs", "play", "oh-hell", "--size", "800x600"]
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE) as game:
        try:
            until(lambda: ImageGrab.grab(xdisplay=display).convert("L").getextrema()[1] > 225)
            twin.keys("1", "enter")
            send("mousemove", 5, 300, "key", "1", "sleep", 0.3, "key", "Return")
            while not twin.table.over:
                point = twin.point(twin.table.legal_actions()[0].card)
                twin.tap(point)
                send("mousemove", *point, "click", 1)
            subprocess.run(["xdotool", "key", "ctrl+q"], env=environment, check=True)
            assert (game.wait(30), game.stderr.read()) == (0, b"")
            assert (made()[0]["bid"], len(made())) == ("1", 9)
        finally:
            game.kill()
