"""The gallery: every game and scene as a picture on the felt, one tap in and Esc back."""

import math
from collections.abc import Callable
from pathlib import Path

from cardecs.cards.card import Card
from cardecs.components.layout import Face, Hand, Label, Mark, Position
from cardecs.components.looks import Palette, Size
from cardecs.components.motion import Viewpoint
from cardecs.components.templates import Picture
from cardecs.play.catalogue import (
    built_in_names,
    built_in_scene,
    game_names,
    installed_game,
    scene_names,
)
from cardecs.play.scene import Scene, Show, Tapped
from cardecs.play.sitting import Sitting
from cardecs.rules.game import Game
from cardecs.rules.table import Table
from cardecs.stage.mishaps import show_fault
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT, FromGallery
from cardecs.stage.viewing import Viewport

PICTURES = Path(__file__).parent.parent / "assets" / "gallery"
_TILE = Size(1.6, 1.2)
_LONGEST_TO_PLAY = 13
"""A longer name has no room under its picture for the word 'Play'."""
_LONGEST_CAPTION = 19
_TITLES = {"freecell": "FreeCell", "holdem": "Hold’em", "holdem-deal": "Hold’em Deal"}
_PITCH = (1.92, 1.72)


def gallery_names() -> list[str]:
    return [*game_names(), *scene_names()]


def exhibit(name: str) -> Game:
    return built_in_scene(name) if name in scene_names() else installed_game(name)


def gallery(size: tuple[int, int]) -> Scene:
    """The gallery, in as many columns as make its pictures largest in a window of this shape."""
    names, scene = gallery_names(), Scene("cardecs")
    columns = _columns(size)

    @scene.setup
    def hang_pictures(table: Table) -> None:
        table.set(Viewpoint(tilt=6))
        table.set(Palette(paper="#f0dcae"))
        for index, name in enumerate(names):
            row, column = divmod(index, columns)
            indent = (columns - min(columns, len(names) - row * columns)) / 2
            place = Position((column + indent) * _PITCH[0], -row * _PITCH[1])
            tile = Card(title=name).having(Picture(str(_picture_of(name))))
            # A hand of one, so that the picture rises to meet the pointer.
            looks = _TILE, Hand(spread=0), Face(), Mark(outline=False)
            table.pile(name, place, Label(_caption(name)), *looks, cards=[tile])

    @scene.on_tap
    def step_in(show: Show, tapped: Tapped) -> None:
        if tapped.pile is not None:
            show._leaving_for = tapped.pile.name

    scene._rules = (
        "Choose a game to play, or a scene that shows one part of cardecs. Esc comes back."
    )
    return scene


class Usher:
    """Takes a stage from the gallery to a table and back. `sit` opens a game, with its save."""

    def __init__(self, sit: Callable[[Game], Sitting], size: tuple[int, int]) -> None:
        self._sit = sit
        self._size = size

    def follow(self, stage: Stage) -> None:
        name = stage.sitting.show._leaving_for
        viewport = stage.need(ROOT, Viewport)
        size = viewport.width, viewport.height
        before, self._size = self._size, size
        is_outgrown = (
            size != before
            and not stage.has(ROOT, FromGallery)
            and _columns(size) != _columns(before)
        )
        if name is None and not is_outgrown:
            return
        if name is not None and name in gallery_names():
            stage.sitting.show._leaving_for = None
            try:
                stage.sitting = self._sit(exhibit(name))
            except Exception as error:
                # A broken game of an installed package must not close the gallery.
                if name in (*built_in_names(), *scene_names()):
                    raise
                show_fault(stage, error, f"{_title(name)} cannot be opened")
                return
            stage.set(ROOT, FromGallery())
        else:
            stage.sitting = Sitting(gallery(size).start())
            stage.remove(ROOT, FromGallery)
        stage.frame(0.0)


def _title(name: str) -> str:
    return _TITLES.get(name, name.replace("-", " ").title())


def _caption(name: str) -> str:
    title = _title(name)
    if len(title) > _LONGEST_CAPTION:
        return title[: _LONGEST_CAPTION - 1].rstrip() + "…"
    return "Play " * (name in game_names() and len(title) <= _LONGEST_TO_PLAY) + title


def _picture_of(name: str) -> Path:
    """A game with no picture of its own gets the next of the spares."""
    if (own := PICTURES / f"{name}.jpg").exists():
        return own
    spares = sorted((PICTURES / "spare").glob("*.jpg"))
    lacking = [other for other in gallery_names() if not (PICTURES / f"{other}.jpg").exists()]
    return spares[lacking.index(name) % len(spares)]


def _columns(size: tuple[int, int]) -> int:
    count = len(gallery_names())
    return max(
        range(1, count + 1),
        key=lambda n: min(
            size[0] / (n * _PITCH[0]), size[1] * 0.86 / (math.ceil(count / n) * _PITCH[1])
        ),
    )
