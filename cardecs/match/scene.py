"""Scenes: a table with no rules, moved by scripts that can wait for what they set going."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Coroutine, Generator, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from cardecs.art.themes import DEFAULT_THEME, Theme
from cardecs.components.layout import Mark, Position
from cardecs.components.motion import Toss
from cardecs.components.roles import Loose
from cardecs.components.secrecy import internal
from cardecs.errors import SetupError
from cardecs.rules.callbacks import taking
from cardecs.rules.engine import engine_of
from cardecs.rules.entities import Pile, TableCard
from cardecs.rules.game import Game
from cardecs.rules.gestures import Button
from cardecs.rules.history import Undo
from cardecs.rules.options import NoOptions, read_options
from cardecs.rules.table import Table

Handler = Callable[..., Coroutine[Any, Any, None] | None]
Function = TypeVar("Function", bound=Handler)


@dataclass(frozen=True, slots=True)
class Tapped:
    """Where the player tapped: always a point of felt, and a pile and a card if one was there."""

    position: Position
    pile: Pile | None = None
    card: TableCard | None = None


@dataclass(frozen=True, slots=True)
class Pause:
    """What a script is waiting for: some seconds, or (None) for every card to come to rest."""

    seconds: float | None

    def __await__(self) -> Generator[Pause, None, None]:
        yield self


@internal
@dataclass(frozen=True, slots=True)
class _Riffles:
    """Counted so that a riffle that moves no card is still a change for the stage to show."""

    count: int = 0


class Handlers(NamedTuple):
    """A scene's functions, by what sets them off."""

    buttons: list[tuple[Button, Handler]]
    on_open: list[Handler]
    on_change: list[Handler]
    on_tap: list[Handler]


class Scene(Game):
    """A table to look at and handle, with nothing to win, save or undo.

    Each decorator takes a function of a `Show`, which may be `async` to await the cards.
    The scene's `options` become a panel of controls that work at once.
    """

    _is_a_scene = True

    def __init__(self, name: str, *, options: type = NoOptions) -> None:
        super().__init__(name, options=options, undo=Undo.NEVER)
        self._handlers = Handlers([], [], [], [])

    def button(self, label: str, key: str | None = None) -> Callable[[Function], Function]:
        """Run the function when this button, or its key, is pressed."""
        if not isinstance(label, str):
            raise SetupError('A button needs its words: write @scene.button("Deal").')

        def add(handler: Function) -> Function:
            self._handlers.buttons.append((Button(label, key), taking(handler, "A script", "show")))
            return handler

        return add

    def on_open(self, handler: Function) -> Function:
        """Run the function once the scene is set up."""
        self._handlers.on_open.append(taking(handler, "A script", "show"))
        return handler

    def on_change(self, handler: Function) -> Function:
        """Run the function once the scene is set up, and whenever the player changes an option."""
        self._handlers.on_change.append(taking(handler, "A script", "show"))
        return handler

    def on_tap(self, handler: Function) -> Function:
        """Run the function, `(show, tapped)`, when the player taps the table."""
        self._handlers.on_tap.append(taking(handler, "A script for taps", "show", "tapped"))
        return handler


class Show:
    """What a scene's scripts work with. They may also use any of the table's own verbs."""

    theme: Theme = DEFAULT_THEME
    """The player's deck. The host sets it, and runs `on_change` when the player picks another."""

    def __init__(self, table: Table, say: Callable[[str], None]) -> None:
        self.table = table
        self.now = 0.0
        """Seconds on the stage's clock."""
        self._say = say

    @property
    def options(self) -> Any:
        return self.table.options

    def set_options(self, **values: object) -> None:
        """Change options, and so their controls. This does not run `on_change`."""
        chosen = {**dataclasses.asdict(self.options), **values}
        self.table.options = read_options(type(self.options), chosen)

    def say(self, text: str) -> None:
        """Show a line of text for a few seconds."""
        self._say(str(text))

    async def throw(
        self,
        cards: TableCard | Iterable[TableCard],
        to: Pile | str | Position,
        *,
        face_up: bool | None = None,
        toss: Toss | None = None,
    ) -> None:
        """Throw cards, one after another, and wait until they have landed.

        A `Position` starts a new pile there, in the group 'thrown', which goes when emptied.
        """
        target = (
            self._new_pile(to)
            if isinstance(to, Position)
            else engine_of(self.table).pieces.as_pile(to)
        )
        thrown = engine_of(self.table).pieces.as_cards(cards)
        with self._tossing(toss):
            for card in thrown:
                engine_of(self.table).carry(
                    (card,), card.pile, target, face_up, "deal" if len(thrown) > 1 else "move"
                )
        for pile in self.table.piles():
            if pile.group == "thrown" and not pile:
                self.table.remove_pile(pile)
        await self.settled()

    async def deal(
        self,
        source: Pile | str,
        to: Pile | str,
        count: int = 1,
        *,
        face_up: int | bool | None = None,
        toss: Toss | None = None,
    ) -> None:
        """As `Table.deal`, and wait until the cards have landed."""
        with self._tossing(toss):
            self.table.deal(source, to, count, face_up=face_up)
        await self.settled()

    async def riffle(self, pile: Pile | str) -> None:
        """Show a riffle that ends in the order that the pile already has, and wait for it."""
        pile = engine_of(self.table).pieces.as_pile(pile)
        engine_of(self.table).end_beat("none")
        pile.set(_Riffles(pile.get(_Riffles, _Riffles()).count + 1))
        engine_of(self.table).end_beat("shuffle")
        await self.settled()

    async def wait(self, seconds: float) -> None:
        """Wait this long on the stage's clock."""
        await Pause(seconds)

    async def settled(self) -> None:
        """Wait until everything that the script has done so far has been seen."""
        await Pause(None)

    @contextmanager
    def _tossing(self, toss: Toss | None) -> Iterator[None]:
        usual = self.table.get(Toss)
        engine_of(self.table).write(self.table, Toss, toss or usual)
        yield
        engine_of(self.table).write(self.table, Toss, usual)

    def _new_pile(self, position: Position) -> Pile:
        names = engine_of(self.table).pieces.directory
        name = next(f"thrown-{n}" for n in range(len(names) + 1) if f"thrown-{n}" not in names)
        return self.table.pile(name, position, Mark(outline=False), Loose())
