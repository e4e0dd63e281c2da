"""Draw Goldkeeper's gallery tile and its page's picture: python -m tools.goldkeeper_pictures"""

from pathlib import Path

from PIL import Image

import cardecs as cx
from cardecs.app.gallery import PICTURES
from cardecs.games.goldkeeper import Activate, Attack, Play
from cardecs.testing import Driver

ROOT = Path(__file__).parent.parent
OPTIONS = {"scenario": str(ROOT / "examples" / "goldkeeper" / "midgame.toml")}
TILE = (560, 420)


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


def draw_goldkeeper() -> None:
    with Driver("goldkeeper", options=OPTIONS) as driver:
        aim_an_attack(driver)
        picture = Image.fromarray(driver.pixels())
        picture.save(ROOT / "docs" / "pictures" / "goldkeeper.jpg", quality=90, subsampling=0)
    with Driver("goldkeeper", options=OPTIONS, size=(1920, 1080)) as driver:
        driver.tap(driver.table["board-0"].cards[1])
        driver.move(driver.table["board-1"].cards[2])
        driver.settle()
        first, last = driver.table["board-1"].cards[0], driver.table["board-0"].cards[-1]
        (left, top), (right, bottom) = driver.point(first), driver.point(last)
        x, y, reach = (left + right) / 2, (top + bottom) / 2, (right - left) * 0.7
        box = x - reach, y - reach * 0.75, x + reach, y + reach * 0.75
        tile = Image.fromarray(driver.pixels()).resize(TILE, Image.Resampling.LANCZOS, box)
        tile.save(PICTURES / "goldkeeper.jpg", quality=88)


if __name__ == "__main__":
    draw_goldkeeper()
