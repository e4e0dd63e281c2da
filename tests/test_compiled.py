"""The compiled modules against the Python that they are made from."""

import importlib
import inspect
import os
import shutil
import subprocess
import sys
import zipfile
from importlib.machinery import EXTENSION_SUFFIXES

import pytest
from support import ROOT, cardecs, interpreted, lacking

import cardecs as cx
from cardecs import compiled
from cardecs.authoring.catalogue import find_game
from cardecs.shipping.library import fill_library
from cardecs.shipping.packages import Needs
from cardecs.simulation import simulate

GAMES = ["klondike", "freecell", "blackjack", "holdem", "goldkeeper", "nertz"]
SUFFIXES = "py", "pyx", "pxd"


@pytest.fixture
def is_compiled():
    if not compiled.is_compiled():
        lacking("the rules are not compiled. With a C compiler, run python hatch_build.py")


def modules():
    home = compiled.PACKAGE.parent
    paths = (source.relative_to(home).with_suffix("") for source in compiled.sources())
    return [importlib.import_module(".".join(path.parts)) for path in paths]


def public_members():
    def parameters(member):
        is_method = inspect.isroutine(member) and not inspect.isdatadescriptor(member)
        return list(inspect.signature(member).parameters) if is_method else None

    kinds = cx.Table, cx.Entity, cx.Pile, cx.TableCard, cx.Chance
    return {
        f"{kind.__name__}.{name}": parameters(getattr(kind, name))
        for kind in kinds
        for name in dir(kind)
        if name[0] != "_"
    }


def seeded_play():
    story = []
    for name in GAMES:
        for seed in (7, 2**70):
            table, chance = find_game(name).start(seed=seed), cx.Chance(seed)
            for _ in range(40):
                seat = chance.below(table.seats) if table.turn is None else table.turn
                if legal := table.legal_actions(seat):
                    table.do(legal[chance.below(len(legal))], seat)
                story.append([repr(legal), table.position(), table.scores])
        results = simulate(name, 2, seed=1, max_steps=200)
        story.append([results.steps, repr(results.seats)])
    return story


@pytest.mark.usefixtures("is_compiled")
def test_each_declared_module_is_loaded_compiled():
    assert len(modules()) > 10
    assert [module.__name__ for module in modules() if module.__file__.endswith(".py")] == []


@pytest.mark.usefixtures("is_compiled")
def test_compiled_classes_have_the_same_members_and_parameters():
    assert public_members() == interpreted(public_members)


@pytest.mark.usefixtures("is_compiled")
def test_a_seed_plays_the_same_compiled_or_not():
    assert seeded_play() == interpreted(seeded_play)


@pytest.mark.usefixtures("is_compiled")
def test_the_version_says_which_is_running():
    assert "rules are compiled" in cardecs("--version").stdout
    assert "rules are plain Python" in cardecs("--version", CARDECS_INTERPRETED="1").stdout


@pytest.fixture
def checkout(tmp_path):
    """The project, cut down to one compiled module."""
    for name in ("pyproject.toml", "README.md", "hatch_build.py", ".gitignore"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "cardecs" / "rules").mkdir(parents=True)
    (tmp_path / "cardecs" / "__init__.py").write_text("from cardecs import compiled\n")
    for name in ("compiled.py", "rules/__init__.py", *(f"rules/instances.{e}" for e in SUFFIXES)):
        shutil.copy(ROOT / "cardecs" / name, tmp_path / "cardecs" / name)
    return tmp_path


def python(folder, *arguments, **environment):
    settings = {**os.environ, "PYTHONPATH": "", "CARDECS_INTERPRETED": "", **environment}
    done = subprocess.run(
        [sys.executable, *arguments], cwd=folder, env=settings, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


WHERE = "-c", "import cardecs.rules.instances as module; print(module.__file__)"


@pytest.mark.usefixtures("is_compiled")
def test_a_build_is_passed_over_when_asked_and_after_an_edit_until_it_is_made_again(checkout):
    source = checkout / "cardecs" / "rules" / "instances.py"
    built = source.with_suffix(EXTENSION_SUFFIXES[0])
    python(checkout, "hatch_build.py")
    assert built.samefile(python(checkout, *WHERE).strip())
    assert source.samefile(python(checkout, *WHERE, CARDECS_INTERPRETED="1").strip())
    with source.with_suffix(".pyx").open("a") as edited:
        edited.write("\nEDITED = 'yes'\n")
    assert source.samefile(python(checkout, *WHERE).strip())
    python(checkout, "hatch_build.py")
    assert python(checkout, "-c", "from cardecs.rules.instances import *; print(EDITED)") == "yes\n"


@pytest.mark.usefixtures("is_compiled")
def test_a_wheel_runs_compiled(checkout):
    python(checkout, "-m", "hatchling", "build", "-t", "wheel")
    (wheel,) = (checkout / "dist").glob("*-cp3*.whl")
    zipfile.ZipFile(wheel).extractall(site := checkout / "site")
    built = site / "cardecs" / "rules" / f"instances{EXTENSION_SUFFIXES[0]}"
    assert built.samefile(python(site, *WHERE).strip())


@pytest.mark.skipif(sys.platform == "win32", reason="CC does not choose the compiler on Windows")
def test_with_no_compiler_an_install_is_plain_python(checkout):
    said = python(checkout, "-m", "hatchling", "build", "-t", "wheel", CC="no-such-compiler")
    assert "will run as plain Python" in said
    (wheel,) = (checkout / "dist").glob("*-py3-none-any.whl")
    assert "cardecs/rules/instances.py" in zipfile.ZipFile(wheel).namelist()


@pytest.mark.parametrize("suffix", [".cpython-311-x86_64-linux-gnu.so", ".cp311-win_amd64.pyd"])
def test_an_app_takes_the_source_and_not_this_machines_build(checkout, monkeypatch, suffix):
    (checkout / "cardecs" / "rules" / f"instances{suffix}").touch()
    monkeypatch.setattr("cardecs.shipping.library.PACKAGE", checkout / "cardecs")
    fill_library(lib := checkout / "lib", Needs([], []), {})
    assert [file.name for file in lib.rglob("instances*")] == ["instances.pyc"]
