"""The Table: the truth about one game, with no display and no clock."""

from cardecs.compiled import compiled_first

__path__ = compiled_first(list(__path__))
