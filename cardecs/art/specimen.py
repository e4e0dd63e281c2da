"""A card with its looks settled, ready to be drawn away from any table."""

from typing import NamedTuple, TypeVar

from PIL import Image

from cardecs.art.backs import draw_back
from cardecs.art.faces import draw_face
from cardecs.art.themes import Theme
from cardecs.cards.card import Card
from cardecs.components.looks import Back, Palette, Printing, Size

Look = TypeVar("Look")


class Specimen(NamedTuple):
    card: Card
    palette: Palette
    back: Back
    printing: Printing
    size: Size

    @classmethod
    def of(cls, card: Card, theme: Theme) -> "Specimen":
        """The card's own looks, and the theme's where it has none."""

        def own(default: Look) -> Look:
            kind = type(default)
            return next((each for each in card.components[::-1] if type(each) is kind), default)

        return cls(card, own(theme.palette), own(theme.back), own(theme.printing), own(Size()))

    def pixels(self, per_unit: float) -> tuple[int, int]:
        return max(1, round(self.size.width * per_unit)), max(1, round(self.size.height * per_unit))

    def draw(self, per_unit: float, *, face_up: bool, edge: bool = True) -> Image.Image:
        size = self.pixels(per_unit)
        if face_up:
            return draw_face(self.card, size, self.palette, self.printing, edge=edge)
        return draw_back(self.back, size, self.palette, edge=edge)
