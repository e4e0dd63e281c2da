"""Draw the gallery's pictures and those of the docs: python -m tools.pictures [GALLERY_NAME ...]

Hold'em's are drawn by tools.holdem_pictures, and Goldkeeper's by tools.goldkeeper_pictures.
"""

import sys
from collections.abc import Callable
from pathlib import Path

from PIL import Image

import cardecs as cx
from cardecs.app.gallery import PICTURES, exhibit, gallery, gallery_names
from cardecs.games.blackjack_counting import Count
from cardecs.geometry.camera import Camera
from cardecs.geometry.shapes import Rect
from cardecs.play.bots import computer_of, decide
from cardecs.stage.labels import pile_labels
from cardecs.stage.picking import point_on
from cardecs.stage.state import ROOT, Pose, Reserved
from cardecs.testing import Driver

DOCS = Path(__file__).parent.parent / "docs" / "pictures"
TILE = (560, 420)
FIGURE = (480, 300)
SPADES = cx.standard_deck(suits=[cx.SPADES])
MIXED = cx.Chance(5).shuffled(cx.standard_deck())


def follow_hints(driver: Driver, moves: int) -> None:
    for _ in range(moves):
        driver.keys("h")
        driver.settle()
        driver.keys("enter")
    driver.tap((5, 300))


def press(driver: Driver, button: str, frames: int) -> None:
    driver.click(button)
    driver.step(frames)


def throw_some(driver: Driver) -> None:
    for _ in range(3):
        driver.click("Deal five")
    driver.tap((900, 620))
    press(driver, "Deal five", 24)


def split_a_pair(driver: Driver) -> None:
    while "Split" not in driver.words:
        driver.keys("n", "s", "c", "2", "1", "1", "space")
        driver.settle()
    driver.keys("p")
    driver.settle()


def count_some(driver: Driver) -> None:
    driver.keys("3", "space")
    while len(driver.table["discards"]) < 90 or driver.table["card"].cards[0].rank != 5:
        if "Running count?  _" in driver.words:
            driver.type(str(driver.table.get(Count).running))
        driver.keys(*["enter"] * ("Pause" not in driver.words))
        driver.step(10)
    driver.settle()


def race_a_while(driver: Driver) -> None:
    table, luck = driver.table, cx.Chance(1)
    for seat in list(range(table.seats)) * 200:
        action = decide(computer_of(table.game), table, seat, luck)
        if action and min(map(len, table.piles("nertz"))) > 1:
            table.do(action, seat)
    driver._stage.fast_forward()
    driver.settle()


def close_up(driver: Driver, size: tuple[int, int], margin: float = 0.2) -> Image.Image:
    """The cards alone, without the controls, as large as they fit."""
    stage = driver._stage
    camera = stage.need(ROOT, Camera)
    points = []
    for card, pose in stage.query(Pose):
        size_there = stage.nearest(card, cx.Size, cx.Size())
        slot = Rect.at(0, 0, size_there.width, size_there.height).grown(margin)
        points += [camera.pixel_of(*point_on(pose, *corner)) for corner in slot.corners]
    for _, rect in pile_labels(stage):
        points += [camera.pixel_of(*corner) for corner in rect.grown(0.1).corners]
    for pile, _ in stage.query(cx.Chips):
        felt_taken = stage.need(pile, Reserved).rect.grown(margin)
        points += [camera.pixel_of(*corner) for corner in felt_taken.corners]
    (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*points, strict=True))
    width = min(max(right - left, (bottom - top) * size[0] / size[1]), camera.width)
    height = min(width * size[1] / size[0], camera.height)
    width = height * size[0] / size[1]
    x = min(max((left + right - width) / 2, 0), camera.width - width)
    y = min(max((top + bottom - height) / 2, 0), camera.height - height)
    stage.graph.overlay.hide()
    # Felt all the way, without the rail and its shadow.
    felt, *rail = stage.graph.table.find("furniture").children
    felt.set_scale(1.6)
    for part in rail:
        part.hide()
    picture = Image.fromarray(driver.pixels())
    return picture.resize(size, Image.Resampling.LANCZOS, (x, y, x + width, y + height))


MOMENTS: dict[str, Callable[[Driver], None]] = {
    "klondike": lambda driver: (follow_hints(driver, 22), driver.settle()),
    "freecell": lambda driver: (follow_hints(driver, 14), driver.settle()),
    "nertz": race_a_while,
    "blackjack": split_a_pair,
    "blackjack-counting": count_some,
    "throws": throw_some,
    "riffle": lambda driver: press(driver, "Riffle", 46),
    "box": lambda driver: press(driver, "Open", 62),
}


def draw_gallery(names: list[str]) -> None:
    for name in (name for name in names if name not in ("goldkeeper", "holdem")):
        with Driver(exhibit(name), seed=8, size=(1920, 1440)) as driver:
            MOMENTS.get(name, lambda _: None)(driver)
            margin = 0.55 if name == "box" else 0.2
            picture = close_up(driver, TILE, margin)
            if name == "blackjack":
                # The whole table is too wide to read as a tile.
                picture = close_up(driver, (1000, 750)).crop((195, 130, 755, 550))
            picture.save(PICTURES / f"{name}.jpg", quality=88)
    with Driver(gallery((1280, 720))) as driver:
        Image.fromarray(driver.pixels()).save(DOCS / "gallery.jpg", quality=88)


def figure(name: str, *piles: tuple[list[object], list[cx.Card]], tilt: float = 12) -> None:
    scene = cx.Scene(name)

    @scene.setup
    def lay_out(table: cx.Table) -> None:
        table.set(cx.Viewpoint(tilt, width=6, height=4))
        for index, (components, cards) in enumerate(piles):
            table.pile(f"pile-{index}", *components, cards=cards)

    with Driver(scene, size=(1600, 1000)) as driver:
        close_up(driver, FIGURE, 0.35).save(DOCS / f"component-{name}.jpg", quality=88)


def draw_components() -> None:
    at, up = cx.Position, cx.Face()
    figure(
        "position",
        *(
            ([at(x, y, a), up], [c])
            for (x, y, a), c in zip([(0, 0, 0), (1, 0, 0), (2.2, 0.3, 25)], MIXED, strict=False)
        ),
    )
    figure(
        "fan",
        ([at(0, 0), cx.Fan.down(), up], MIXED[:3]),
        ([at(1.2, 0), cx.Fan.right(), up], MIXED[3:8]),
    )
    figure("messy", *(([at(1.25 * i, 0), cx.Messy(i / 2), up], SPADES[: 7 + i]) for i in range(3)))
    figure("face", ([at(0, 0), up], SPADES[-1:]), ([at(1, 0), cx.Face(up=False)], SPADES[-1:]))
    figure("hand", ([at(), cx.Hand(), up], MIXED[:7]))
    marked = [at(1, 0), cx.Mark(cx.HEARTS)], [at(2, 0), cx.Mark("K"), cx.Label("Kings only")]
    figure(
        "mark",
        ([at(0, 0), cx.Label("Stock\n52 cards")], MIXED),
        *((m, []) for m in marked),
    )
    figure(
        "bend",
        *(
            ([at(1.7 * i, 0, 60), cx.Mark(outline=False), cx.Bend(bow), up], SPADES[-1 - i :][:1])
            for i, bow in enumerate((0.2, -0.2))
        ),
        tilt=55,
    )
    themes = [cx.load_theme(name) for name in ("press", "antique", "midnight")]
    figure(
        "palette",
        *(([at(i, 0), theme.palette, up], SPADES[-2:-1]) for i, theme in enumerate(themes)),
    )
    figure("viewpoint", ([at(0, 0)], MIXED), ([at(1.2, 0), cx.Fan.right(), up], MIXED[:4]), tilt=55)


def draw_chips() -> None:
    scene, at = cx.Scene("chips"), cx.Position

    @scene.setup
    def lay_out(table: cx.Table) -> None:
        table.set(cx.Viewpoint(width=7, height=4.6))
        table.pile("house", at(0, 1.15), cx.Chips(bank=True, stacks=6))
        table.pile("purse", at(-1.55, -0.4), cx.Chips(2945, stacks=5), cx.Label("$2,945"))
        table.pile("bet", at(0.25, -0.4), cx.Chips(90), cx.Mark(), cx.Label("$90"))
        for index, value in enumerate((5, 25)):
            table.pile(f"chip-{value}", at(1.45 + 0.7 * index, -0.6), cx.Chips(8 * value, (value,)))

    with Driver(scene, size=(1920, 1200)) as driver:
        close_up(driver, (640, 400)).save(DOCS / "component-chips.jpg", quality=88)


def draw_blackjack() -> None:
    def save(driver: Driver, name: str) -> None:
        driver.settle()
        Image.fromarray(driver.pixels()).save(DOCS / f"{name}.jpg", quality=90, subsampling=0)

    with Driver("blackjack", seed=8) as driver:
        split_a_pair(driver)
        save(driver, "blackjack")
    with Driver("blackjack-training", seed=8) as driver:
        driver.keys("3", *["s", "space"] * 12, "1", *["h", "space"] * 16, "k")
        save(driver, "blackjack-mistakes")
    with Driver("blackjack-counting", seed=8) as driver:
        count_some(driver)
        while not any(words.startswith("True count?") for words in driver.words):
            if "Answer" in driver.words:
                driver.type(str(driver.table.get(Count).running))
            driver.keys(*["enter"] * ("Pause" not in driver.words))
            driver.step(10)
        save(driver, "blackjack-counting")


def draw_readme() -> None:
    with Driver("klondike", seed=8, options={"draw": 3}) as driver:
        follow_hints(driver, 24)
        driver.keys("h")
        driver.settle()
        Image.fromarray(driver.pixels()).save(DOCS / "klondike.jpg", quality=92, subsampling=0)
    with Driver("nertz", seed=8) as driver:
        race_a_while(driver)
        Image.fromarray(driver.pixels()).save(DOCS / "nertz.jpg", quality=90, subsampling=0)


if __name__ == "__main__":
    draw_gallery(sys.argv[1:] or gallery_names())
    if "blackjack" in (sys.argv[1:] or gallery_names()):
        draw_blackjack()
    if not sys.argv[1:]:
        draw_components()
        draw_chips()
        draw_readme()
