"""Goldkeeper's tile, and its page's picture."""

from pathlib import Path

from PIL import Image

import cardecs as cx
from cardecs.games.goldkeeper import Activate, Attack, Play
from cardecs.testing import Driver
from tools.pictures.taking import DOCS, ROOT, TILE, TILES, draws, save_window

OPTIONS = {"scenario": str(ROOT / "examples" / "goldkeeper" / "midgame.toml")}


def aim_an_attack(driver: Driver) -> None:
    table: cx.Table = driver.table
    for action in (
        Play("almoner", 0),
        Attack("plague-rat", "almoner"),
        Activate("sweeper", "ghoul"),
        Play("ghoul", 0),
    ):
        table.do(action)
    driver.tap(table["board-0"].cards[1])
    driver.move(table["board-1"].cards[-1])
    driver.settle()


@draws(DOCS / "goldkeeper.jpg")
def draw_an_attack(out: Path) -> None:
    with Driver("goldkeeper", options=OPTIONS) as driver:
        aim_an_attack(driver)
        save_window(driver, out)


@draws(TILES / "goldkeeper.jpg")
def draw_tile(out: Path) -> None:
    with Driver("goldkeeper", options=OPTIONS, size=(1920, 1080)) as driver:
        driver.tap(driver.table["board-0"].cards[1])
        driver.move(driver.table["board-1"].cards[2])
        driver.settle()
        first, last = driver.table["board-1"].cards[0], driver.table["board-0"].cards[-1]
        (left, top), (right, bottom) = driver.point(first), driver.point(last)
        x, y, reach = (left + right) / 2, (top + bottom) / 2, (right - left) * 0.7
        box = x - reach, y - reach * 0.75, x + reach, y + reach * 0.75
        tile = Image.fromarray(driver.pixels()).resize(TILE, Image.Resampling.LANCZOS, box)
        tile.save(out, quality=88)
