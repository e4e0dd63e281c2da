"""Zones on the stage: how the felt is shared out, and where a hand's or a trick's cards lie."""

import itertools
from collections import Counter
from typing import Literal

from msgspec import Struct, field

from cardecs.cards.card import Card
from cardecs.components.layout import Grouped, Hand
from cardecs.components.roles import Owner
from cardecs.components.seating import PlayedBy
from cardecs.components.structure import Contents, Named
from cardecs.geometry.seating.packing import Plot
from cardecs.geometry.seating.spreads import by_suit, fanned, held
from cardecs.geometry.shapes import Place, Rect
from cardecs.geometry.stacks import messy_angle
from cardecs.stage.hands import as_shown
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT

_TOSSED = 0.22
_WIDEST_PLAY = 0.5
"""How far, in cards' widths, the cards that one seat has played to a trick may spread."""


class Seating(Struct, frozen=True):
    """On a table that has zones. `plates` and `towards` go by seat, and are in table units."""

    felt: Rect
    centre: Rect
    plates: tuple[Rect, ...]
    towards: tuple[Place, ...]
    points_a_unit: float
    zoom: float
    """The size of the plates, where 1 is their usual."""
    ledge: float
    """How many points above the foot of the felt the status line and the buttons stand."""


class Allotted(Struct, frozen=True):
    """On a pile that has a zone: its room on the felt, and how its cards are spread there.

    A "stack" follows the `Fan` that it is given. One that is "stowed" is under the dealer's plate.
    """

    plot: Plot
    shape: float
    spread: Literal["stack", "stowed", "held", "fanned", "open", "trick"] = "stack"
    step: float = 0.0
    is_named: bool = False
    """Whether words say what it is for, so that an outline under it would mean something."""

    @property
    def is_a_stack(self) -> bool:
        return self.spread in ("stack", "stowed")


class Kept(Struct, eq=False):
    """The room that this table has asked for. It is not given back, so that little shifts."""

    cards: dict[int, int] = field(default_factory=dict)
    words: dict[int, tuple[float, ...]] = field(default_factory=dict)
    plate: tuple[float, float] = (0.0, 0.0)
    chips: dict[int, tuple[float, float]] = field(default_factory=dict)
    is_busy: bool | None = None
    """Settled when the table is set out, so that nobody changes seats."""
    had_fronts: bool = False
    """Whether it was set out with piles in front of the seats."""
    has_text: bool = False
    trick_round: int | None = None
    """The last round in which anything lay in a trick."""
    packs: dict[int, int | None] = field(default_factory=dict)
    """How many cards each pile that is away holds, or None while it is out to be dealt."""


def is_stowed(stage: Stage, pile: int) -> bool:
    return (allotted := stage.get(pile, Allotted)) is not None and allotted.spread == "stowed"


def zoned_places(stage: Stage, pile: int, allotted: Allotted, count: int) -> list[Place]:
    """For a hand or a trick. `count` includes the cards that are yet to come."""
    plot, shape = allotted.plot, allotted.shape
    if allotted.spread == "fanned":
        return fanned(plot, shape, count)
    if allotted.spread == "trick":
        return _in_a_trick(stage, pile, plot, count)
    faces = (stage.get(card, Card) for card in as_shown(stage, pile))
    suits = [len([*run]) for _, run in itertools.groupby(faces, lambda card: card and card.suit)]
    if allotted.spread == "held":
        marks = (stage.get(card, Grouped) for card in as_shown(stage, pile))
        groups = itertools.pairwise(mark and mark.group for mark in marks)
        breaks = [at for at, (one, other) in enumerate(groups, 1) if one != other]
        return held(plot, shape, count, allotted.step, breaks, [*itertools.accumulate(suits)])
    if stage.get(pile, Hand, Hand()).sort == "rank":
        suits = [count] * bool(count)
    elif count > sum(suits):
        suits[-1:] = [count - sum(suits[:-1])]
    return by_suit(plot, shape, suits)


def _in_a_trick(stage: Stage, pile: int, plot: Plot, count: int) -> list[Place]:
    towards, owner = stage.need(ROOT, Seating).towards, stage.get(pile, Owner)
    players = [stage.get(card, PlayedBy, owner) for card in stage.need(pile, Contents).cards]
    seats = [by.seat if by and 0 <= by.seat < len(towards) else None for by in players]
    seats += [None] * (count - len(seats))
    played, laid, places = Counter(seats), Counter[int | None](), []
    for index, seat in enumerate(seats):
        x, y = plot.box.centre if seat is None else towards[seat][:2]
        room = plot.box.width - plot.card if seat is None else plot.card * _WIDEST_PLAY
        step = min(plot.card * 0.66, room / max(played[seat] - 1, 1))
        turn = messy_angle(stage.need(pile, Named).name, index + 4 * (seat or 0), _TOSSED)
        places.append(Place(x + (laid[seat] - (played[seat] - 1) / 2) * step, y, turn))
        laid[seat] += 1
    return places
