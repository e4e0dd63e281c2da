"""A game's declaration: its setup, its actions and its rule systems."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from cardecs.errors import SetupError
from cardecs.rules.actions import Action, record_name
from cardecs.rules.conditions import required_arguments
from cardecs.rules.draw import Draw
from cardecs.rules.events import Event
from cardecs.rules.moves import Move, Play
from cardecs.rules.options import NoOptions, describe_options, read_options
from cardecs.rules.table import Table, Undo
from cardecs.text import quote

Function = TypeVar("Function", bound=Callable[..., None])
ActionType = TypeVar("ActionType", bound=type[Action])
System = Callable[[Table, Any], None]


class Game:
    """Make one at the top of a module, and hang the rules on it with its decorators.

    `seats` is a number, or a function of the options. `options` is a frozen dataclass whose fields
    all have defaults. The module's docstring is shown to players as the rules.
    """

    def __init__(
        self,
        name: str,
        *,
        seats: int | Callable[[Any], int] = 1,
        options: type = NoOptions,
        undo: Undo | None = None,
    ) -> None:
        if not isinstance(name, str) or not name.strip():
            raise SetupError(f"A game's name comes first, such as 'golf', not {quote(name)}.")
        self.name = name
        self._seats = seats
        self._options = options
        self._described_options = describe_options(options)
        if undo is not None and not isinstance(undo, Undo):
            raise SetupError(f"undo={quote(undo)} is not one of Undo's. Write, say, Undo.NEVER.")
        self._undo = undo
        self._setup: Callable[..., None] | None = None
        self._rules = ""
        self._systems: list[tuple[type[Event] | tuple[type[Event], ...], System]] = []
        self._actions: dict[str, type[Action]] = {record_name(a): a for a in (Move, Play, Draw)}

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
            return system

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
        return kind

    def start(
        self,
        *,
        seed: int | None = None,
        options: Mapping[str, object] | None = None,
        position: Mapping[str, Sequence[str]] | None = None,
    ) -> Table:
        """A new table. With no seed the deal is secret.

        A `position` replaces the deal: pile names to cards, bottom first, with '-' before a
        face-down one. Piles that it leaves out are empty, and cards that it leaves out are gone.
        """
        if self._setup is None:
            raise SetupError(
                f"{self.name!r} has no setup. Put @game.setup on the function that deals."
            )
        chosen = read_options(self._options, options or {})
        seats = self._seats(chosen) if callable(self._seats) else self._seats
        if type(seats) is not int or seats < 1:
            raise SetupError(f"{self.name!r} has {quote(seats)} seats. Give it 1 or more.")
        if seed is None and position is not None:
            seed = 0
        undo = self._undo or (Undo.FREELY if seats == 1 else Undo.UNTIL_REVEAL)
        table = Table(self, chosen, seats, seed, undo)
        takes_options = required_arguments(self._setup) > 1
        setup = self._setup
        table._begin(lambda: setup(table, chosen) if takes_options else setup(table), position)
        return table
