"""Every picture of the manual and of the gallery, each with the function that draws it."""

from tools.pictures import (
    authoring,
    classics,
    components,
    decks,
    examples,
    games,
    goldkeeper,
    holdem,
    hosting,
)
from tools.pictures.taking import DRAWERS, ROOT

__all__ = [
    "DRAWERS",
    "ROOT",
    "authoring",
    "classics",
    "components",
    "decks",
    "examples",
    "games",
    "goldkeeper",
    "holdem",
    "hosting",
]
