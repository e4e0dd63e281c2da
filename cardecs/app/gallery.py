"""The gallery: every game and scene as a picture on the felt. Importing it loads no stage."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from cardecs.authoring.catalogue import (
    built_in_scene,
    game_names,
    installed_game,
    scene_names,
)
from cardecs.cards.card import Card
from cardecs.components.layout import Face, Hand, Label, Mark, Position, Viewpoint
from cardecs.components.looks import Palette, Size
from cardecs.components.readouts import Badge
from cardecs.components.secrecy import internal
from cardecs.components.templates import Picture
from cardecs.match.scene import Scene, Show, Tapped
from cardecs.rules.declaration import declaration_of
from cardecs.rules.game import Game
from cardecs.rules.table import Table
from cardecs.stage.thumbnail import Thumbnail

PICTURES = Path(__file__).parent.parent / "assets" / "gallery"
_LONGEST_CAPTION = 19
_TITLES = {"freecell": "FreeCell", "holdem": "Hold’em", "holdem-deal": "Hold’em Deal"}
_GUTTER = 0.3
_CAPTION_ROOM = 0.52
_HEADING_ROOM = 0.62


class _Section(NamedTuple):
    heading: str
    names: list[str]
    tile: Size

    @property
    def pitch(self) -> tuple[float, float]:
        return self.tile.width + _GUTTER, self.tile.height + _CAPTION_ROOM

    def columns(self, width: float) -> int:
        """As few as fill the same rows, so that the rows are even."""
        most = max(1, int(width / self.pitch[0] + 0.01))
        return math.ceil(len(self.names) / math.ceil(len(self.names) / most))

    def depth(self, columns: int) -> float:
        return math.ceil(len(self.names) / columns) * self.pitch[1] + _HEADING_ROOM


@internal
@dataclass(frozen=True)
class Chosen:
    """The game or the scene that the player has tapped."""

    name: str


def gallery_names() -> list[str]:
    return [*game_names(), *scene_names()]


def exhibit(name: str) -> Game:
    return built_in_scene(name) if name in scene_names() else installed_game(name)


def gallery(size: tuple[int, int]) -> Scene:
    """The gallery, in as many columns as make its pictures largest in a window of this shape."""
    scene = Scene("cardecs")
    columns = columns_for(size)

    @scene.setup
    def hang_pictures(table: Table) -> None:
        table.set(Viewpoint(tilt=6))
        table.set(Palette(paper="#f0dcae"))
        top = 0.0
        for section, across in zip(_sections(), columns, strict=True):
            _hang(table, section, across, top)
            top -= section.depth(across)

    @scene.on_tap
    def step_in(show: Show, tapped: Tapped) -> None:
        if tapped.pile is not None and tapped.pile.cards:
            show.table.remove(Chosen)
            show.table.set(Chosen(tapped.pile.name))

    declaration_of(
        scene
    ).rules_text = (
        "Choose a game to play, or a scene that shows one part of cardecs. Esc comes back."
    )
    return scene


def _sections() -> list[_Section]:
    return [
        _Section("Play a game", game_names(), Size(2.08, 1.56)),
        _Section("See the engine at work", scene_names(), Size(1.24, 0.93)),
    ]


def _hang(table: Table, section: _Section, columns: int, top: float) -> None:
    heading, names, size = section
    place = Position(0, top + 0.06)
    table.anchor(f"heading-{len(table.piles())}", place, Badge(heading, "#f0cf86"))
    across, down = section.pitch
    for index, name in enumerate(names):
        row, column = divmod(index, columns)
        in_row = min(columns, len(names) - row * columns)
        place = Position((column - (in_row - 1) / 2) * across, top - size.height / 2 - row * down)
        tile = Card(title=name).having(Picture(str(_picture_of(name))), Thumbnail())
        # A hand of one, so that the picture rises to meet the pointer.
        looks = size, Hand(spread=0), Face(), Mark(outline=False)
        table.pile(name, place, Label(_caption(name)), *looks, cards=[tile])


def title_of(name: str) -> str:
    return _TITLES.get(name, name.replace("-", " ").title())


def _caption(name: str) -> str:
    title = title_of(name)
    if len(title) > _LONGEST_CAPTION:
        return title[: _LONGEST_CAPTION - 1].rstrip() + "…"
    return title


def _picture_of(name: str) -> Path:
    """A game with no picture of its own gets the next of the spares."""
    if (own := PICTURES / f"{name}.jpg").exists():
        return own
    spares = sorted((PICTURES / "spare").glob("*.jpg"))
    lacking = [other for other in gallery_names() if not (PICTURES / f"{other}.jpg").exists()]
    return spares[lacking.index(name) % len(spares)]


def columns_for(size: tuple[int, int]) -> list[int]:
    """For each section."""
    sections = _sections()

    def scale(columns: list[int]) -> float:
        laid = list(zip(sections, columns, strict=True))
        width = max(section.pitch[0] * across for section, across in laid)
        depth = sum(section.depth(across) for section, across in laid)
        return min(size[0] / width, size[1] * 0.86 / depth)

    widths = sorted(s.pitch[0] * n for s in sections for n in range(1, len(s.names) + 1))
    return max(([section.columns(width) for section in sections] for width in widths), key=scale)
