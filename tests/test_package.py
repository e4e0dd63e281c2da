import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from support import ROOT


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The wheel, unpacked under a path with a space and an accent."""
    folder = tmp_path_factory.mktemp("wheel")
    # setuptools cannot be imported in a process where another test has looked for pip.
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(folder)]
    subprocess.run(command, cwd=ROOT, check=True)
    (wheel,) = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site pâckages")
    yield folder / "site pâckages"
    shutil.rmtree(folder)


def test_the_wheel_holds_every_file_of_the_package(installed):
    def files(root):
        paths = (root / "cardecs").rglob("*")
        return {
            p.relative_to(root)
            for p in paths
            if p.is_file() and p.suffix != ".pyc" and p.name[0] != "."
        }

    assert files(installed) == files(ROOT)


@pytest.mark.usefixtures("opengl")
def test_the_installed_package_draws_the_same_from_any_folder(installed, tmp_path, drive):
    code = (
        "import cardecs.testing as t; assert 'site p' in t.__file__;"
        "t.Driver('klondike', seed=42, size=(400, 300)).screenshot('there.png')"
    )
    environment = {**os.environ, "PYTHONPATH": str(installed)}
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, check=True)
    drive(seed=42, size=(400, 300)).screenshot(tmp_path / "here.png")
    assert (tmp_path / "there.png").read_bytes() == (tmp_path / "here.png").read_bytes()
