"""The part of a game's declaration that only a player sees: pages, a menu and frame systems."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from cardecs.errors import SetupError
from cardecs.rules.actions import Button
from cardecs.rules.frames import Declared, Phase, Runs, declaring
from cardecs.rules.pages import MenuItem, Page, Recall
from cardecs.rules.table import Table

PageWriter = TypeVar("PageWriter", bound=Callable[[Table], Page])
HelpWriter = TypeVar("HelpWriter", bound=Callable[[Table], Sequence[Page]])
MenuWriter = TypeVar("MenuWriter", bound=Callable[[Recall], Sequence[MenuItem]])


class GameDisplays:
    def __init__(self) -> None:
        self._help: Callable[[Table], Sequence[Page]] | None = None
        self._pages: list[tuple[Button, Callable[[Table], Page]]] = []
        self._menu: tuple[str, Callable[[Recall], Sequence[MenuItem]]] | None = None
        self._frame_systems: list[Declared] = []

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

    def menu(self, title: str) -> Callable[[MenuWriter], MenuWriter]:
        """Decorator for a function `(recall)` that lists the games of the menu which Esc opens."""
        if not isinstance(title, str):
            raise SetupError('A menu needs a title: write @game.menu("Patience").')

        def add(write: MenuWriter) -> MenuWriter:
            self._menu = title, write
            return write

        return add

    def frame_system(
        self, phase: Phase, *, watches: type | Sequence[type] = ()
    ) -> Callable[[Runs], Runs]:
        """Decorator for a function `(frame)` that changes the picture, in this phase of a frame.

        It runs when a component that it `watches` is set or removed, or if it asked to run again.
        With nothing to watch, it runs in each frame that the stage is awake for.
        """
        return declaring(self._frame_systems, phase, watches)
