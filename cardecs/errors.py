"""The errors that cardecs raises on purpose. Each names its cause and the mend."""

from typing import Self


class CardecsError(Exception):
    """The base of them all. The command line prints the message, and no traceback."""

    _suspects: tuple[object, ...] = ()
    """An author's functions or actions that are at fault, though no line of theirs is running."""

    def _suspecting(self, *suspects: object) -> Self:
        self._suspects += suspects
        return self


class InputError(CardecsError):
    """A file, name or option that a person supplied cannot be used."""


class SetupError(CardecsError):
    """A game's own code asked for something that cannot be."""


class RefusedError(CardecsError):
    """An action is against the rules. The message is the reason, in the player's words."""


class DisplayError(CardecsError):
    """This machine cannot draw the table in the way that was asked."""


class NoScreenError(DisplayError):
    """There is nowhere to open a window, though a picture could still be drawn."""
