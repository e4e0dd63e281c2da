"""Draw the pictures of the tutorial and of authoring, and the gallery's spare tiles:
python -m tools.authoring_pictures [tutorial | authoring | spares]
"""

import sys
import tempfile
from pathlib import Path

from PIL import Image

import cardecs as cx
from cardecs.app.gallery import PICTURES
from cardecs.app.mending import Mender
from cardecs.cli.new import new
from cardecs.play.workshop import Workshop
from cardecs.stage.inspecting import Authoring
from cardecs.stage.state import ROOT
from cardecs.testing import Driver, table_from
from tools.pictures import DOCS, TILE, close_up

STEPS = Path(__file__).parent.parent / "examples" / "crazy_eights"
SIZE = (1120, 630)


def save(driver: Driver, name: str) -> None:
    driver.settle()
    Image.fromarray(driver.pixels()).save(DOCS / f"{name}.jpg", quality=86, subsampling=0)


def draw_spares() -> None:
    """A royal run in each suit."""
    for suit in cx.SUITS:
        scene, run = cx.Scene("spare"), cx.standard_deck(suits=[suit], ranks=[1, 13, 12, 11])
        scene.setup(
            lambda table, run=run: table.pile("run", cx.Hand(17, radius=1.5), cx.Face(), cards=run)
        )
        with Driver(scene, size=(1120, 840)) as driver:
            close_up(driver, TILE, 0.15).save(PICTURES / "spare" / f"{suit.name}.jpg", quality=85)


def draw_tutorial() -> None:
    with Driver(STEPS / "step_1_deal.py", seed=3, size=SIZE) as driver:
        driver.click("Close")
        save(driver, "tutorial-1")
    with Driver(STEPS / "step_2_play.py", seed=3, size=SIZE) as driver:
        driver._stage.set(ROOT, Authoring())
        driver.keys("i")
        driver.move("4S")
        save(driver, "tutorial-2")
    stuck = (
        "stock: -* -9H -4C -KC -2S; discard: ? ? 7H; hand-0: QS 3C JD; hand-1: ? ? ? ?; hand-2: ? ?"
    )
    with Driver(table_from(STEPS / "step_3_draw.py", stuck), size=SIZE) as driver:
        driver.keys(*"ddddd")
        save(driver, "tutorial-3")
    with Driver(STEPS / "step_4_eights.py", seed=3, size=SIZE) as driver:
        driver.drag("8C", "discard")
        save(driver, "tutorial-4")
    others = "; ".join(f"hand-{seat}: {'? ' * count}" for seat, count in enumerate((4, 2, 5), 1))
    named = f"stock: -*; discard: ? ? ? 6D; hand-0: KH 3H AS QC 9D; {others}; hand-4: 8S JH 2H 5H"
    table = table_from(STEPS / "crazy_eights.py", named, options={"players": 5}, turn=4)
    with Driver(table, size=SIZE) as driver:
        save(driver, "tutorial-5")


def draw_authoring() -> None:
    with tempfile.TemporaryDirectory() as folder:
        new(str(file := Path(folder) / "streak.py"))
        with Driver(file, seed=3, size=SIZE) as driver:
            driver.tap("KD")
            driver.tap("AC")
            driver.tap("2H")
            driver.move((5, 300))
            save(driver, "authoring-new")
            source = file.read_text(encoding="utf-8")
            slip = source.replace('deal("stock", "waste"', 'deal("stock", "wast"')
            file.write_text(slip, encoding="utf-8")
            Mender(lambda news: None, Workshop(file, print)).reload(driver._stage)
            save(driver, "authoring-error")


if __name__ == "__main__":
    drawers = {"tutorial": draw_tutorial, "authoring": draw_authoring, "spares": draw_spares}
    for name in sys.argv[1:] or drawers:
        drawers[name]()
