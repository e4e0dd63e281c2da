"""Which chips make an amount, how they are stacked, and where the stacks stand."""

import itertools
import math
from collections.abc import Sequence

from cardecs.geometry.camera import Camera
from cardecs.geometry.shapes import CARD_WIDTH

CHIP_RADIUS = CARD_WIDTH * 39 / 63 / 2
CHIP_THICKNESS = CARD_WIDTH * 3.4 / 63
USUAL_DENOMINATIONS = (1, 5, 25, 100, 500, 1000, 5000, 25000)
TALLEST = 10
PITCH = 2 * CHIP_RADIUS + 0.035
"""From one stack's centre to the next."""
SLANT = 0.7
"""How far up the picture a stack reaches, for each unit of its height."""
ROLL = 14
"""Chips in each groove of a bank's tray."""
TRAY_RIM = 0.07

Point = tuple[float, float]


def change_for(amount: int, denominations: Sequence[int]) -> dict[int, int]:
    """How many of each chip, largest first. Usual chips make up what the smallest cannot."""
    smaller = (value for value in USUAL_DENOMINATIONS if value < min(denominations))
    counts = {}
    for value in sorted((*denominations, *smaller), reverse=True):
        count, amount = divmod(amount, value)
        if count:
            counts[value] = count
    return counts


def stacked(amount: int, denominations: Sequence[int], most: int) -> list[tuple[int, ...]]:
    """Up to `most` stacks, each bottom chip first: one kind to a stack, if there is room.

    An amount that would not fit even in mixed stacks loses some of its commonest chips.
    """
    room = most * TALLEST
    counts = {value: min(n, room) for value, n in change_for(amount, denominations).items()}
    while sum(counts.values()) > room:
        counts[max(reversed(counts), key=counts.__getitem__)] -= 1
    runs = [(value,) * count for value, count in counts.items()]
    stacks = [stack for run in runs for stack in _cut(run)]
    while len(stacks) > most:
        # Small change is joined first, and lies under the chips that say more about the amount.
        joined = [less + more for more, less in itertools.pairwise(stacks)]
        fitting = [at for at, stack in enumerate(joined) if len(stack) <= TALLEST]
        if not fitting:
            return [stack[::-1] for stack in _cut(tuple(itertools.chain(*runs)))]
        stacks[fitting[-1] : fitting[-1] + 2] = [joined[fitting[-1]]]
    return stacks


def huddle(count: int) -> list[Point]:
    """Places for stacks about the origin: a row of one or two, or else two staggered rows."""
    back = count if count < 3 else math.ceil(count / 2)
    places = [(index * PITCH, 0.0) for index in range(back)]
    places += [((index + 0.5) * PITCH, -PITCH * 0.75**0.5) for index in range(count - back)]
    x, y = (sum(place[axis] for place in places) / max(count, 1) for axis in (0, 1))
    # From left to right, so that stacks do not cross when they make room for another.
    return sorted((across - x, along - y) for across, along in places)


def huddle_size(count: int) -> Point:
    places = huddle(max(count, 1))
    width, height = (2 * max(abs(place[axis]) for place in places) + PITCH for axis in (0, 1))
    return width, height


def spot_size(count: int) -> Point:
    """A circle round that many stacks."""
    across = 2 * max(math.hypot(*place) for place in huddle(count)) + PITCH + 0.16
    return across, across


def groove_places(count: int) -> list[Point]:
    return [((index - (count - 1) / 2) * PITCH, 0.0) for index in range(count)]


def tray_size(count: int) -> Point:
    return count * PITCH + 2 * TRAY_RIM, (ROLL + 1) * CHIP_THICKNESS + 2 * TRAY_RIM


def lean(camera: Camera, x: float, y: float) -> Point:
    """How far a stack is sheared for each unit of its height.

    From overhead, ten chips look like one. So a stack leans away until its side shows at `SLANT`,
    and stands straight for a camera that is low enough to see as much.
    """
    away = -math.sin(math.radians(camera.yaw)), math.cos(math.radians(camera.yaw))
    seen = ((x - camera.x) * away[0] + (y - camera.y) * away[1]) / camera.z
    shear = max(0.0, SLANT - seen)
    return away[0] * shear, away[1] * shear


def _cut(chips: tuple[int, ...]) -> list[tuple[int, ...]]:
    return [chips[start : start + TALLEST] for start in range(0, len(chips), TALLEST)]
