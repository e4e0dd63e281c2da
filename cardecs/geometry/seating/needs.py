"""What a table needs room for, and what it is given."""

from typing import NamedTuple

from cardecs.geometry.seating.packing import Item, Plot
from cardecs.geometry.shapes import Place, Rect

FEW_PILES = 3


class Holding(NamedTuple):
    """A hand, by the most cards that it has held."""

    pile: int
    shape: float
    most: int
    is_open: bool


class Seat(NamedTuple):
    hands: tuple[Holding, ...] = ()
    front: tuple[Item, ...] = ()
    side: tuple[Item, ...] = ()
    has_front: bool = False
    """Whether room is kept in front of it, even while nothing lies there."""


class Needs(NamedTuple):
    """`seats` run clockwise from the viewer's. The `strip` above their hand is kept for words."""

    width: float
    height: float
    seats: tuple[Seat, ...]
    middle: tuple[Item, ...] = ()
    aside: tuple[Item, ...] = ()
    trick: float = 0.0
    """The shape of a trick's cards, or 0 if the game has none."""
    trick_margins: tuple[float, ...] = (0.0, 0.0, 0.0, 0.0)
    """For its words, as an item's `margins`."""
    shares_centre: bool = False
    """Whether the trick and the middle are both in use, so that neither can have all the centre."""
    strip: float = 0.0
    box: float = 0.0
    """The height of the words and buttons now. What passes the strip lies over the centre."""
    plate: tuple[float, float] = (176.0, 52.0)
    narrow_plate: tuple[float, float] = (104.0, 84.0)
    is_busy: bool = False
    """Whether the centre needs all the width, so that the rivals should sit along the top."""
    has_text: bool = False
    """Whether the cards have words to be read, so that they should be large and not overlap."""
    is_laid_down: bool = False
    """Whether the viewer's whole hand goes to their front piles, which then take its room."""
    has_tableaux: bool = False
    """Whether the front piles are the game itself, so that the viewer's must keep to one row."""

    @property
    def is_tall(self) -> bool:
        return self.height > self.width

    @property
    def has_supply(self) -> bool:
        """Whether a large middle wants the height that the rivals' front piles would take."""
        return self.seats[0].has_front and len(self.middle) > FEW_PILES

    @property
    def is_squat(self) -> bool:
        return self.height < 480 and not self.is_tall


class Floorplan(NamedTuple):
    """Everything is `zoom` times its usual size. Words and buttons stand on the `ledge`."""

    plots: dict[int, Plot]
    plates: tuple[Rect, ...]
    vacancies: tuple[Plot, ...]
    """Where a pile in front of each seat lies while it is empty, and so has no room of its own."""
    trick: Plot
    towards: tuple[Place, ...]
    """Where each seat's card of a trick lies."""
    centre: Rect
    ledge: float
    zoom: float = 1.0
