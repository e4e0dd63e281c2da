"""A cluster's worker: it plays batches in a mirror of the game's folders."""

import atexit
import os
import pickle
import shutil
import sys
import tempfile
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from cardecs.authoring.faults import fault_of
from cardecs.errors import CardecsError
from cardecs.rules.declaration import declaration_of
from cardecs.simulation.inputs import Input, fingerprint, forget_own_modules, noting, place_of
from cardecs.simulation.tally import Tally
from cardecs.simulation.trial import Trial


class Parcel(NamedTuple):
    """A pickled Recipe and its files, with paths below `root`, a folder on the client's machine.

    A file that the game has not yet been seen to read is sent empty, and a folder as None.
    """

    recipe: bytes
    root: str
    files: Mapping[str, bytes | None]
    sample: range


class Report(NamedTuple):
    """A batch or the reason for none, the sample games, and all that the game has read so far."""

    batch: Tally | str
    sample: Tally | None
    inputs: Mapping[Input, str | None]


class _Mirror:
    def __init__(self, key: str, parcel: Parcel) -> None:
        self.key, self._parcel = key, parcel
        self._folder = Path(tempfile.mkdtemp(prefix="cardecs-")).resolve()
        self._modules_before = set(sys.modules)
        self._trial: Trial | None = None
        self._sample: Tally | None = None
        self._inputs: set[Input] = set()
        self._prints: dict[Input, str | None] = {}

    def play(self, numbers: range) -> Report:
        moved = f"{self._folder}{os.sep}", self._parcel.root
        batch: Tally | str
        try:
            with noting(self._inputs, self._folder):
                trial = self._trial = self._trial or self._loaded(moved)
                self._sample = self._sample or trial.play(self._parcel.sample)
                batch = trial.play(numbers)
        except (Exception, SystemExit) as error:
            batch = str(fault_of(error)).replace(*moved)
            if self._trial is None or not isinstance(error, CardecsError):
                batch = f"A worker cannot load the game or a bot. {batch}"
        for kind, name in self._inputs - self._prints.keys():
            if kind != "library" or self._folder not in Path(place_of(name) or "").parents:
                self._prints[kind, name] = fingerprint(kind, name)
        inputs = {(kind, name.replace(*moved)): p for (kind, name), p in self._prints.items()}
        return Report(batch, self._sample, inputs)

    def _loaded(self, moved: tuple[str, str]) -> Trial:
        for name, data in self._parcel.files.items():
            path = self._folder / name
            (path if data is None else path.parent).mkdir(parents=True, exist_ok=True)
            if data is not None:
                path.write_bytes(data)
        recipe = pickle.loads(self._parcel.recipe).with_paths(lambda path: self._folder / path)
        trial = Trial(recipe, moved=moved)
        if isinstance(recipe.game, str):
            module = declaration_of(trial.game).module
            self._inputs.add(("library", module.partition(".")[0]))
        return trial

    def close(self) -> None:
        forget_own_modules(self._modules_before)
        sys.path[:] = [entry for entry in sys.path if not entry.startswith(str(self._folder))]
        shutil.rmtree(self._folder, ignore_errors=True)


_lock = threading.Lock()
_mirrors: list[_Mirror] = []


def play(key: str, parcel: bytes, numbers: range) -> Report:
    """One batch at a time: the rules hold Python's lock, and modules are shared."""
    with _lock:
        if not _mirrors or _mirrors[0].key != key:
            _close()
            _mirrors.append(_Mirror(key, pickle.loads(parcel)))
        return _mirrors[0].play(numbers)


@atexit.register
def _close() -> None:
    while _mirrors:
        _mirrors.pop().close()
