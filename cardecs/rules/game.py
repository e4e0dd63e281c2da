"""A game's declaration: its setup, its actions and its rule systems."""

import dataclasses
import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from cardecs.errors import SetupError
from cardecs.rules.actions import Action, Button, record_name
from cardecs.rules.conditions import required_arguments
from cardecs.rules.decision import Bot
from cardecs.rules.draw import Draw
from cardecs.rules.entities import TableCard
from cardecs.rules.events import Event
from cardecs.rules.formats import Reader, Reporter, Writer, checked_suffixes
from cardecs.rules.frames import Declared, Phase, Runs, declaring
from cardecs.rules.keeping import Checkpoint, kept_name
from cardecs.rules.moves import Move, Play
from cardecs.rules.option_files import Files, OptionFile
from cardecs.rules.options import NoOptions, describe_options, read_options
from cardecs.rules.pages import MenuItem, Page, Recall
from cardecs.rules.seating import ByOptions, SeatingRule, decided
from cardecs.rules.systems import System, Systems
from cardecs.rules.table import Table, Undo
from cardecs.text import quote, unknown

Function = TypeVar("Function", bound=Callable[..., None])
ActionType = TypeVar("ActionType", bound=type[Action])
PageWriter = TypeVar("PageWriter", bound=Callable[[Table], Page])
FileWriter = TypeVar("FileWriter", bound=Callable[[Table], str])
HelpWriter = TypeVar("HelpWriter", bound=Callable[[Table], Sequence[Page]])
Convenience = TypeVar("Convenience", bound=Callable[[Table, int], Action | None])
MenuWriter = TypeVar("MenuWriter", bound=Callable[[Recall], Sequence[MenuItem]])
BotFunction = TypeVar("BotFunction", bound=Bot)
Narrowing = TypeVar("Narrowing", bound=Callable[[Table, TableCard, TableCard], bool])
Scorer = TypeVar("Scorer", bound=Callable[[Table], Sequence[float]])
MOST_SEATS = 100


class Game:
    """Make one at the top of a module, and hang the rules on it with its decorators.

    `seats` is a number, or a function of the options. `options` is a frozen dataclass whose fields
    all have defaults. The module's docstring is shown to players as the rules, under the
    `title`, which is by default made from the name.

    The first `people` seats share this screen, behind a curtain unless they have `open_hands`.
    With a `pace`, play is a race whenever `table.turn` is None, and the computer takes about that
    many seconds over a move. These and `undo` may be functions of the options too. `deal_option`
    names an option that, once set, fixes the deal without a seed.

    `keeps` and `reads` are `@kept` classes, which are on the table before the setup runs. Only
    those that it keeps are stored again. A game that never ends names in `checkpoint` the other
    components on its table that are its state, and its save then stays short. Without `resumes`
    it has no save, and without `hints` it is never searched. `computer` names the bot that plays
    the seats that people do not: by default the game's first, or else "random".
    `measured` holds the options that give an endless game an end: they are the defaults where bots
    are measured or trained, and are never remembered.

    Without `conserves_cards`, `cardecs check` lets play add, remove and change cards.
    """

    def __init__(
        self,
        name: str,
        *,
        title: str = "",
        seats: int | Callable[[Any], int] = 1,
        options: type = NoOptions,
        undo: ByOptions[Undo] | None = None,
        people: ByOptions[int] = 1,
        open_hands: ByOptions[bool] = False,
        pace: ByOptions[float | None] = None,
        deal_option: str | None = None,
        conserves_cards: bool = True,
        hints: bool = True,
        resumes: bool = True,
        keeps: Sequence[type] = (),
        reads: Sequence[type] = (),
        checkpoint: Sequence[type] | None = None,
        computer: str | None = None,
        measured: Mapping[str, object] | None = None,
    ) -> None:
        if not isinstance(name, str) or not name.strip():
            raise SetupError(f"A game's name comes first, such as 'golf', not {quote(name)}.")
        self.name = name
        self._title = str(title)
        self._seats = seats
        self._options = options
        self._described_options = describe_options(options)
        self._seating = SeatingRule(people, open_hands, pace)
        if deal_option is not None and deal_option not in self._described_options:
            raise SetupError(unknown("option", deal_option, self._described_options))
        self._deal_option = deal_option
        self._conveniences: list[Callable[[Table, int], Action | None]] = []
        if undo is not None and not isinstance(undo, Undo) and not callable(undo):
            raise SetupError(f"undo={quote(undo)} is not one of Undo's. Write, say, Undo.NEVER.")
        self._undo = undo
        self._conserves_cards = conserves_cards
        self._hints = hints
        self._resumes = resumes
        self._keeps, self._reads = tuple(keeps), tuple(reads)
        self._kept_kinds = {kept_name(kind): kind for kind in (*keeps, *reads)}
        if len(self._kept_kinds) < len(keeps) + len(reads):
            raise SetupError(f"{name!r} keeps or reads one name twice. Give each class its own.")
        self._checkpoint = None if checkpoint is None else tuple(checkpoint)
        if checkpoint is not None and undo is not Undo.NEVER:
            raise SetupError(f"A checkpoint forgets the past. Give {name!r} undo=Undo.NEVER.")
        self._pages: list[tuple[Button, Callable[[Table], Page]]] = []
        self._option_files: list[OptionFile] = []
        self._help: Callable[[Table], Sequence[Page]] | None = None
        self._menu: tuple[str, Callable[[Recall], Sequence[MenuItem]]] | None = None
        self._setup: Callable[..., None] | None = None
        self._rules = ""
        self._computer = computer
        self._measured = dict(measured or {})
        read_options(options, self._measured)
        self._bots: dict[str, Bot] = {}
        self._could_be: Callable[[Table, TableCard, TableCard], bool] | None = None
        self._result: Callable[[Table], Sequence[float]] | None = None
        self._readers: dict[str, Reader] = {}
        self._writers: dict[str, Writer] = {}
        self._report: Reporter | None = None
        self._displays: set[System] = set()
        self._dispatch: dict[bool, Systems] = {}
        self._systems: list[tuple[type[Event] | tuple[type[Event], ...], System]] = []
        self._frame_systems: list[Declared] = []
        self._actions: dict[str, type[Action]] = {record_name(a): a for a in (Move, Play, Draw)}
        self._kinds = set(self._actions.values())

    def __repr__(self) -> str:
        return f"Game({self.name!r})"

    def setup(self, lay_out: Function) -> Function:
        """Decorator for the function, `(table)` or `(table, options)`, that declares the piles."""
        if self._setup is not None:
            raise SetupError(f"{self.name!r} has two setups. Call one from the other.")
        self._setup = lay_out
        self._rules = inspect.cleandoc(getattr(lay_out, "__globals__", {}).get("__doc__") or "")
        return lay_out

    def system(self, on: type[Event] | tuple[type[Event], ...]) -> Callable[[Function], Function]:
        """Decorator for a function `(table, event)` that runs after each event of these types."""
        for kind in on if isinstance(on, tuple) else (on,):
            if not (isinstance(kind, type) and issubclass(kind, Event)):
                raise SetupError(
                    f"A system runs on a kind of event, not on {quote(kind)}. "
                    "Write it as @game.system(on=Moved)."
                )

        def add(system: Function) -> Function:
            self._systems.append((on, system))
            self._dispatch.clear()
            return system

        return add

    def display(self, on: type[Event] | tuple[type[Event], ...]) -> Callable[[Function], Function]:
        """Like `system`, for one that only sets what is shown, such as a `Label`.

        It is skipped on a table that is not `watched`, so no rule may read what it writes.
        """
        add_system = self.system(on)

        def add(system: Function) -> Function:
            self._displays.add(system)
            return add_system(system)

        return add

    def bot(self, choose: BotFunction) -> BotFunction:
        """Decorator for a function `(decision)` that returns an action. `--bot` takes its name."""
        self._bots[choose.__name__.lower().replace("_", "-")] = choose
        return choose

    def could_be(self, narrow: Narrowing) -> Narrowing:
        """Decorator for a function `(table, hidden, card)`: might `card` lie where `hidden` does?

        It narrows what bots imagine. Of `hidden` it may read only the pile and public components.
        """
        self._could_be = narrow
        return narrow

    def result(self, score: Scorer) -> Scorer:
        """Decorator for a function `(table)`: a number a seat, which `simulate` calls the score."""
        self._result = score
        return score

    def frame_system(
        self, phase: Phase, *, watches: type | Sequence[type] = ()
    ) -> Callable[[Runs], Runs]:
        """Decorator for a function `(frame)` that changes the picture, in this phase of a frame.

        It runs when a component that it `watches` is set or removed, or if it asked to run again.
        With nothing to watch, it runs in each frame that the stage is awake for.
        """
        return declaring(self._frame_systems, phase, watches)

    def report(self, fields: Reporter) -> Reporter:
        """Decorator for a function `(table)`: more fields, in a dict, for `replay` to print."""
        self._report = fields
        return fields

    def reader(self, *suffixes: str) -> Callable[[Reader], Reader]:
        """Decorator for a function `(text)` that yields a `Transcript` for each game in a file.

        In place of one that cannot be read, it yields an InputError.
        """
        known = checked_suffixes(suffixes)

        def add(read: Reader) -> Reader:
            self._readers.update(dict.fromkeys(known, read))
            return read

        return add

    def writer(self, *suffixes: str) -> Callable[[Writer], Writer]:
        """Decorator for a function `(moments, suffix)` that returns the text of a file."""
        known = checked_suffixes(suffixes)

        def add(write: Writer) -> Writer:
            self._writers.update(dict.fromkeys(known, write))
            return write

        return add

    def action(self, kind: ActionType) -> ActionType:
        """Decorator for an `Action` class. One named Move, Play or Draw replaces the built-in."""
        is_action = isinstance(kind, type) and issubclass(kind, Action)
        if not (is_action and getattr(vars(kind).get("__dataclass_params__"), "frozen", False)):
            raise SetupError(
                f"{getattr(kind, '__name__', kind)} must subclass Action, "
                "with @dataclass(frozen=True) written under @game.action."
            )
        fields: Any = vars(kind)["__dataclass_fields__"]
        if reserved := {"do", "seat"} & set(fields):
            raise SetupError(
                f"Records use {min(reserved)!r}. Rename that field of {kind.__name__}."
            )
        if self._actions.get(record_name(kind), Move) not in (Move, Play, Draw):
            raise SetupError(f"{self.name!r} has two actions named {kind.__name__}. Rename one.")
        self._actions[record_name(kind)] = kind
        self._kinds = set(self._actions.values())
        return kind

    def convenience(self, suggest: Convenience) -> Convenience:
        """Decorator for a function `(table, seat)` that returns an action to make for a person.

        It is asked after each of their actions until it returns None. What it makes is recorded
        as ordinary actions, and is undone with the action that led to it.
        """
        self._conveniences.append(suggest)
        return suggest

    def help(self, write: HelpWriter) -> HelpWriter:
        """Decorator for a function `(table)` whose pages Help shows, in place of the docstring."""
        self._help = write
        return write

    def page(self, label: str, key: str | None = None) -> Callable[[PageWriter], PageWriter]:
        """Decorator for a function `(table)` whose page a tab opens. Reading it is no action."""
        if not isinstance(label, str):
            raise SetupError('A page needs the words of its tab: write @game.page("Scores").')

        def add(write: PageWriter) -> PageWriter:
            self._pages.append((Button(label, key, "tab"), write))
            return write

        return add

    def option_file(
        self, option: str, suffix: str, *, when: Callable[[Any], bool] = lambda options: True
    ) -> Callable[[FileWriter], FileWriter]:
        """Decorator for a function `(table)` that writes it as the text of a `FileText` option.

        While `when(options)` holds, a tab saves that text, and starts a table from such a file.
        """
        files = [name for name, o in self._described_options.items() if o.choices is Files]
        if option not in files:
            raise SetupError(unknown("FileText option", option, files))
        (ending,) = checked_suffixes([suffix])

        def add(write: FileWriter) -> FileWriter:
            self._option_files.append(OptionFile(option, ending, write, when))
            return write

        return add

    def menu(self, title: str) -> Callable[[MenuWriter], MenuWriter]:
        """Decorator for a function `(recall)` that lists the games of the menu which Esc opens."""
        if not isinstance(title, str):
            raise SetupError('A menu needs a title: write @game.menu("Patience").')

        def add(write: MenuWriter) -> MenuWriter:
            self._menu = title, write
            return write

        return add

    def start(
        self,
        *,
        seed: int | None = None,
        options: Mapping[str, object] | None = None,
        position: Mapping[str, Sequence[str]] | None = None,
        kept: Iterable[object] = (),
    ) -> Table:
        """A new table. With no seed the deal is secret.

        A `position` replaces the deal: pile names to cards, bottom first, with '-' before a
        face-down one. Piles that it leaves out are empty, and cards that it leaves out are gone.
        Kept components have their defaults, but for those in `kept`: no file is read.
        """
        return self._start(seed, options or {}, position, kept, None)

    def _systems_for(self, is_watched: bool) -> Systems:
        if is_watched not in self._dispatch:
            running = [
                pair for pair in self._systems if is_watched or pair[1] not in self._displays
            ]
            self._dispatch[is_watched] = Systems(running)
        return self._dispatch[is_watched]

    def _result_of(self, table: Table) -> Sequence[float]:
        return table.scores if self._result is None else self._result(table)

    def _start_unwatched(self, seed: int | None, options: Mapping[str, object]) -> Table:
        return self._start(seed, options, None, (), None, is_watched=False)

    def _start(
        self,
        seed: int | None,
        options: Mapping[str, object],
        position: Mapping[str, Sequence[str]] | None,
        kept: Iterable[object],
        checkpoint: Checkpoint | None,
        *,
        is_watched: bool = True,
    ) -> Table:
        if self._setup is None:
            raise SetupError(
                f"{self.name!r} has no setup. Put @game.setup on the function that deals."
            )
        held: dict[type, Any] = {kind: kind() for kind in self._kept_kinds.values()}
        for component in kept:
            if type(component) not in held:
                raise SetupError(
                    f"{self.name!r} does not keep {quote(component)}. Add its class to `keeps`."
                )
            held[type(component)] = component
        remembered = dataclasses.asdict(held[self._options]) if self._options in held else {}
        remembered = {name: v for name, v in remembered.items() if name not in self._measured}
        chosen = read_options(self._options, {**remembered, **options})
        if self._options in held:
            held[self._options] = chosen
        seats = self._seats(chosen) if callable(self._seats) else self._seats
        if type(seats) is not int or not 1 <= seats <= MOST_SEATS:
            raise SetupError(f"{self.name!r} has {quote(seats)} seats. Give it 1 to {MOST_SEATS}.")
        if seed is None and position is not None:
            seed = 0
        undo = decided(self._undo or (Undo.FREELY if seats == 1 else Undo.UNTIL_REVEAL), chosen)
        if not isinstance(undo, Undo):
            raise SetupError(f"undo= returned {quote(undo)}. Return, say, Undo.NEVER.")
        table = Table(self, chosen, seats, seed, undo, is_watched)
        table._given_options = dict(options)
        table._kept_at_start, table._checkpoint = list(held.values()), checkpoint
        takes_options = required_arguments(self._setup) > 1
        setup = self._setup
        table._begin(lambda: setup(table, chosen) if takes_options else setup(table), position)
        return table
