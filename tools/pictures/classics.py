"""The trick games, Gin Rummy and Cribbage in mid-play, each on a desktop and on a phone."""

from collections.abc import Callable
from pathlib import Path

from PIL import Image

import cardecs as cx
from cardecs.ai.bots import computer_of, decide
from cardecs.authoring.catalogue import installed_game
from cardecs.testing import Driver
from tools.pictures.taking import DOCS, draws

WIDE, TALL = (1280, 844), (390, 844)
MOMENTS: dict[str, Callable[[cx.Table], bool]] = {
    "hearts": lambda table: len(table["hand-0"]) == 9 and len(table["trick"]) >= 2,
    "bridge": lambda table: len(table.actions) > 18 and len(table["trick"]) >= 2,
    "gin-rummy": lambda table: len(table.actions) > 14 and len(table["hand-0"]) == 11,
    "cribbage": lambda table: table.round == 3 and len(table["play"]) >= 2,
}


def played(name: str) -> cx.Table:
    """By the computer, up to that moment on the player's turn."""
    table, luck = installed_game(name).start(seed=8), cx.Chance(1)
    while not (table.turn == 0 and MOMENTS[name](table)):
        seat = table.need(cx.Waiting).seats[0]
        table.do(decide(computer_of(table.game), table, seat, luck), seat)
    return table


def draw_both_ways(name: str, out: Path) -> None:
    picture = Image.new("RGB", (WIDE[0] + 12 + TALL[0], WIDE[1]))
    for left, size in ((0, WIDE), (WIDE[0] + 12, TALL)):
        with Driver(played(name), size=size) as driver:
            picture.paste(Image.fromarray(driver.pixels()), (left, 0))
    picture.save(out, quality=85, subsampling=0)


for name in MOMENTS:
    draws(DOCS / f"{name}.jpg", name)(draw_both_ways)
