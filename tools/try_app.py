"""Build apps for this machine, and try them as a player would: unpacked elsewhere, with no Python.

Run: python tools/try_app.py [--out DIR] [--play] [blackjack] [goldkeeper] [harbour]

Each app's picture must be the one that `cardecs play` draws. `harbour` is an author's file with
SVG art, and needs cairo. --play also plays Blackjack in a window; it needs Linux, xdotool and a
display: xvfb-run -a python tools/try_app.py --play blackjack
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageGrab

from cardecs.shipping.targets import targets_named

ROOT = Path(__file__).resolve().parent.parent
(TARGET,) = targets_named([])
GAMES = ("blackjack", "goldkeeper", "harbour")
HARBOUR = '''"""Turn over the fleet."""

from make_sheet import CARDS

import cardecs as cx

game = cx.Game("harbour")


@game.setup
def deal(table, options):
    table.pile("stock", cx.Position(0, 0), cx.Draws("waste"), cards=CARDS[:-5])
    table.pile("waste", cx.Position(1.5, 0))
    for place, card in enumerate(CARDS[-5:]):
        table.pile(f"quay-{place}", cx.Position(place * 1.2, 1.7), cx.Face(), cards=[card])
'''
# What a system needs to start any program and open a window. Neither PATH nor Python is in it.
BARE = ("DISPLAY", "XAUTHORITY", "SYSTEMROOT", "TEMP", "USERPROFILE", "LOCALAPPDATA")


def require(holds, complaint):
    if not holds:
        sys.exit(f"Failed: {complaint}")


def cardecs(*arguments):
    subprocess.run([sys.executable, "-m", "cardecs", *map(str, arguments)], check=True)


def unpacked(archive, folder):
    shutil.unpack_archive(archive, folder)
    if archive.suffix == ".zip":
        # Unlike a player's own unzip, Python's forgets the modes.
        with zipfile.ZipFile(archive) as zipped:
            for entry in zipped.infolist():
                (folder / entry.filename).chmod(entry.external_attr >> 16 & 0o777)
    return folder / archive.name.removesuffix(TARGET.archive)


def as_a_player(home):
    kept = {name: os.environ[name] for name in BARE if name in os.environ}
    return {**kept, "PATH": "", "HOME": str(home)}


def try_picture(name, out, work):
    """Returns the program."""
    game = name
    if name == "harbour":
        shutil.copytree(ROOT / "examples" / "custom_cards", work / "mes créations")
        game = work / "mes créations" / "hârbour.py"
        game.write_text(HARBOUR, "utf-8")
    flags = ["--seed", "7", "--size", "960x540", "--screenshot"]
    cardecs("build", game, "--out", out)
    cardecs("play", game, *flags, work / "expected.png")
    shutil.rmtree(work / "mes créations", ignore_errors=True)

    folder = unpacked(out / f"{name}-{TARGET.name}{TARGET.archive}", work / "jeux à moi")
    program = TARGET.program(folder, name, name.capitalize())
    picture = out / f"{name}-{TARGET.name}.png"
    subprocess.run([program, *flags, picture], env=as_a_player(work), cwd=work, check=True)
    drawn, expected = (np.asarray(Image.open(f), int) for f in (picture, work / "expected.png"))
    require(expected.std() > 10, "cardecs play drew a blank picture")
    # An app may have another build of Pillow, whose smoothing differs by a shade.
    wrong = np.mean(np.abs(drawn - expected).max(axis=2) > 24)
    require(wrong < 0.001, f"{wrong:.1%} of {picture} differs from what cardecs play draws")
    print(f"{name}: the app draws what cardecs play draws.", flush=True)
    return program


def try_playing(program, out, work):
    kept = work / ".local/share/cardecs/apps/blackjack/kept"
    (work / "openal.conf").write_text(f"[general]\ndrivers=wave\n[wave]\nfile={work}/heard.wav\n")
    environment = {**as_a_player(work), "ALSOFT_CONF": str(work / "openal.conf")}

    def figure(file, field):
        path = kept / f"blackjack-{file}.json"
        return json.loads(path.read_bytes())["fields"][field] if path.exists() else 0

    def press(keys, until, aim):
        deadline = time.monotonic() + 120
        while not until():
            require(app.poll() is None, f"the app ended before {aim}")
            require(time.monotonic() < deadline, f"two minutes passed before {aim}")
            subprocess.run(["xdotool", "mousemove", "300", "8", "key", *keys], check=True)
            time.sleep(2)

    def choose(steps):
        subprocess.run(["xdotool", "key", "--delay", "900", "Escape", *steps, "Return"], check=True)

    command = [program, "--seed", "7", "--size", "640x480"]
    with subprocess.Popen(command, env=environment, cwd="/") as app:
        try:
            press(["1", "space", "n", "s"], lambda: figure("bank", "rounds") >= 3, "three rounds")
            ImageGrab.grab().save(out / "blackjack-played.png")
            choose(["Up", "Up"])
            press(["s", "space"], lambda: figure("training", "seen"), "a hand of training")
            choose(["Down"])
            subprocess.run(["xdotool", "key", "--delay", "900", "3", "space"], check=True)
            press(["5", "Return"], lambda: figure("counting", "answers"), "a counting quiz")
            subprocess.run(["xdotool", "key", "ctrl+q"], check=True)
            require(app.wait(60) == 0, "the app did not quit cleanly")
        finally:
            app.kill()
    require(any((work / "heard.wav").read_bytes()[100:]), "the app made no sound")
    print("blackjack: played in all three modes, with sound, and saved.", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--out", type=Path, default=Path("dist"))
    parser.add_argument("--play", action="store_true")
    asked = parser.parse_args()
    require(set(asked.games) <= set(GAMES), f"the games are {', '.join(GAMES)}")
    require(not asked.play or "blackjack" in asked.games, "--play plays blackjack")
    for name in asked.games:
        with tempfile.TemporaryDirectory() as work:
            program = try_picture(name, asked.out.absolute(), Path(work))
            if asked.play and name == "blackjack":
                try_playing(program, asked.out, Path(work))


if __name__ == "__main__":
    main()
