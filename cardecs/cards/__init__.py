"""Suits, ranks, cards, decks and chance. Pure values: no table and no picture."""

from cardecs.compiled import compiled_first

__path__ = compiled_first(list(__path__))
