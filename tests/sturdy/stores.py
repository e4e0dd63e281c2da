"""Each kind of file that cardecs writes, as a run of numbered states, and ways to cut one short."""

import contextlib
import functools
import io
import json
import os
import signal
import time
import traceback
import warnings
import zipfile
from unittest import mock

from players import Player, resumed
from sturdy.readers import STORED

import cardecs as cx
from cardecs._util.files import home
from cardecs.art.courts import import_courts, require_courts
from cardecs.games import blackjack, goldkeeper, klondike
from cardecs.games.blackjack.kept import Bank, Training
from cardecs.host.replaying import Replayer, text_of, write_text
from cardecs.match.match import Match
from cardecs.stage.dialogs import option_files as filing
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT, Toast
from cardecs.storage.preferences import Preferences
from cardecs.storage.profile import ProfileStore
from cardecs.storage.saves import Save

STATES = 40


def _fail(report):
    raise AssertionError(report)


class SavedGame:
    """A store writes its state 0 when it is made. `write(n)` follows `write(n - 1)`.

    This one is Blackjack, which writes a save and a bank, and takes a checkpoint at state 3.
    """

    def __init__(self, report):
        # A table would take up the bank that an earlier run had left.
        for file in list(home().rglob("*.json")):
            file.unlink()
        table = self._played(47)
        self._player = Player(table, Save(blackjack.game, None, report))

    def write(self, number):
        self._player.do(self._script()[0][46 + number])

    def read(self):
        game = blackjack.game
        assert ProfileStore(_fail).recall(Bank) in [bank for _, _, bank in self._script()[1]]
        return self._state(resumed(game.start(), Save(game, None, _fail), resumes=True).table)

    def expected(self, number):
        return self._script()[1][47 + number]

    def _played(self, count):
        table = blackjack.game.start(seed=3, options={"decks": 1})
        for action in self._script()[0][:count]:
            table.do(action)
        return table

    @classmethod
    @functools.cache
    def _script(cls):
        table, chance = blackjack.game.start(seed=3, options={"decks": 1}), cx.Chance(1)
        states = [cls._state(table)]
        for _ in range(48 + STATES):
            legal = [a for a in table.legal_actions() if type(a).__name__ != "SetRules"]
            table.do(legal[chance.below(len(legal))])
            states.append(cls._state(table))
        return table.actions, states

    @staticmethod
    def _state(table):
        return table.position(), table["bet-0"].chips, table.get(Bank)


class AppendedSave:
    """Klondike, whose save grows by a line at each draw, and is put by at every sixth."""

    def __init__(self, report):
        self._player = Player(klondike.game.start(seed=0), Save(klondike.game, None, report))

    def write(self, number):
        if number % 6:
            self._player.do(cx.Draw())
        else:
            self._player.change_table(klondike.game.start(seed=number))

    def read(self):
        save = Save(klondike.game, None, _fail)
        tables = [save.load(), *map(save.load_earlier, save.earlier_games()[:1])]
        # A kill just after a game is put by leaves it as the first of the earlier games.
        table = tables[0] or tables[1]
        assert not table.seed or tables[0] is None or len(tables[1].actions) == 5
        return table.seed + len(table.actions)

    def expected(self, number):
        return number


class Kept:
    def __init__(self, report):
        self._file = ProfileStore(report).file(Training)
        self.write(0)

    def write(self, number):
        self._file.set(self.expected(number))
        self._file.flush()

    def read(self):
        return ProfileStore(_fail).recall(Training)

    def expected(self, number):
        return Training(seen=number + 1)


class Settings:
    def __init__(self, report):
        self._preferences = Preferences(report)
        self.write(0)

    def write(self, number):
        self._preferences.choose(speed=self.expected(number))

    def read(self):
        return Preferences(_fail).speed

    def expected(self, number):
        return 2 + number / 8


class Named:
    """A file that the user asked for. A failure is an InputError, and not a report."""

    def __init__(self, report):
        self.write(0)

    def expected(self, number):
        return number


class Courts(Named):
    def write(self, number):
        baked = io.BytesIO((STORED / "courts-format-1.zip").read_bytes())
        with zipfile.ZipFile(baked, "a") as archive:
            archive.comment = b"%d" % number
        with mock.patch("cardecs.art.courts.sets.bake_folder", return_value=baked.getvalue()):
            import_courts(home(), "mine")

    def read(self):
        require_courts("mine")
        with zipfile.ZipFile(home() / "courts" / "mine.zip") as archive:
            assert archive.testzip() is None
            return int(archive.comment)


class Scenario(Named):
    def write(self, number):
        table = goldkeeper.game.start(seed=1, options={"mode": "test", "coins": number % 40 + 1})
        stage = Stage(Match(table).join(), Preferences(), (), (100, 100))
        stage.listen()
        filing._save(stage, 0, str(home() / "files" / "duel.toml"))
        if (toast := stage.need(ROOT, Toast)).tone == "refusal":
            raise cx.InputError(toast.text)

    def read(self):
        text = (home() / "files" / "duel.toml").read_text()
        return goldkeeper.read_scenario(text).starting_coins - 1


class WrittenRecords(Named):
    def write(self, number):
        table = Replayer().play({"game": "klondike", "seed": number}).table
        write_text(home() / "out.jsonl", text_of([table] * 50, home() / "out.jsonl"))

    def read(self):
        seeds = [json.loads(line)["seed"] for line in (home() / "out.jsonl").read_text().split()]
        assert seeds == seeds[:1] * 50
        return seeds[0]


STORES = {
    "save and bank": SavedGame,
    "save and earlier games": AppendedSave,
    "kept component": Kept,
    "settings": Settings,
    "imported courts": Courts,
    "scenario": Scenario,
    "replay --write": WrittenRecords,
}


def drafts():
    return list(home().rglob("*.tmp"))


def kill_while_writing(kind, random):
    """Kill a child of ours that writes state after state. Return whether it left a draft."""
    store, (reading, writing) = kind(_fail), os.pipe()
    earlier = set(drafts())
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        child = os.fork()
    if child == 0:
        try:
            for number in range(1, STATES):
                store.write(number)
                os.write(writing, b".")
        except BaseException:
            os.write(2, traceback.format_exc().encode())
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading, "rb", buffering=0) as finished:
        first = finished.read(1)
        time.sleep(random.uniform(0, 0.012))
        os.kill(child, signal.SIGKILL)
        status = os.waitpid(child, 0)[1]
        last = len(first + finished.read())
    assert last == STATES - 1 or (last and os.WIFSIGNALED(status)), "The child failed by itself"
    fresh = set(drafts()) - earlier
    assert len(fresh) <= 1
    assert store.read() in (store.expected(last), store.expected(last + 1))
    return bool(fresh)


def write_to_a_full_disk(kind, full):
    """`full()` is a context in which the disk has no room."""
    reports = []
    store = kind(reports.append)
    with full():
        for number in range(1, 5):
            try:
                store.write(number)
            except cx.InputError as error:
                assert issubclass(kind, Named), "Play must go on"
                reports[:] = [str(error)]
    assert len(reports) == 1, reports
    assert "No space left" in reports[0] or "too large" in reports[0]
    assert (store.read(), drafts()) == (store.expected(0), [])
    store.write(5)
    assert (store.read(), len(reports)) == (store.expected(5), 1)


@contextlib.contextmanager
def files_of_at_most(size):
    """The system cuts each write short, as it does on a full disk."""
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
