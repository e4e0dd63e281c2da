"""Test a game: its rules from a written position, and its 3D table with no display."""

import importlib
from typing import TYPE_CHECKING

# pytest imports this package at every start, in any project, so each name waits to be used.
_ON_DEMAND = {
    "Driver": "testing.driver",
    "assert_same_picture": "testing.pictures",
    "check_game": "checking.report",
    "table_from": "testing.positions",
}
if TYPE_CHECKING:
    from cardecs.checking.report import check_game
    from cardecs.testing.driver import Driver
    from cardecs.testing.pictures import assert_same_picture
    from cardecs.testing.positions import table_from
else:

    def __getattr__(name: str) -> object:
        if name not in _ON_DEMAND:
            raise AttributeError(f"module 'cardecs.testing' has no attribute {name!r}")
        return getattr(importlib.import_module(f"cardecs.{_ON_DEMAND[name]}"), name)


__all__ = ["Driver", "assert_same_picture", "check_game", "table_from"]
