"""The pictures of the tutorial, of the kits' examples and of authoring."""

import tempfile
from pathlib import Path

from PIL import Image

import cardecs as cx
from cardecs import kits
from cardecs.app.error_boundary import ErrorBoundary
from cardecs.cli.new import new
from cardecs.host.reloading import Reloader
from cardecs.stage import state
from cardecs.stage.inspecting import Authoring
from cardecs.testing import Driver, table_from
from tools.pictures.taking import DOCS, ROOT, draws, save_window

STEPS = ROOT / "examples" / "crazy_eights"
SIZE = (1120, 630)
QUALITY = 86


@draws(DOCS / "tutorial-1.jpg")
def draw_the_deal(out: Path) -> None:
    with Driver(STEPS / "step_1_deal.py", seed=3, size=SIZE) as driver:
        save_window(driver, out, QUALITY)


@draws(DOCS / "tutorial-2.jpg")
def draw_the_inspector(out: Path) -> None:
    with Driver(STEPS / "step_2_match.py", seed=3, size=SIZE) as driver:
        driver._stage.set(state.ROOT, Authoring())
        driver.keys("i")
        driver.settle()
        driver.move("4S")
        save_window(driver, out, QUALITY)


@draws(DOCS / "tutorial-3.jpg")
def draw_an_eight(out: Path) -> None:
    with Driver(STEPS / "step_3_eights.py", seed=3, size=SIZE) as driver:
        driver.drag("8C", "discard")
        save_window(driver, out, QUALITY)


@draws(DOCS / "tutorial-4.jpg")
def draw_a_summary(out: Path) -> None:
    last = "stock: -*; discard: ? ? 5H; hand-0: 5C; hand-1: QS 3C; hand-2: 9D 2S 7C"
    with Driver(table_from(STEPS / "step_4_score.py", last), size=SIZE) as driver:
        driver.drag("5C", "discard")
        # To settle would dismiss the summary.
        driver.wait(3)
        Image.fromarray(driver.pixels()).save(out, quality=QUALITY, subsampling=0)


@draws(DOCS / "tutorial-5.jpg")
def draw_five_players(out: Path) -> None:
    others = "; ".join(f"hand-{seat}: {'? ' * count}" for seat, count in enumerate((4, 2, 5), 1))
    named = f"stock: -*; discard: ? ? ? 6D; hand-0: KH 3H AS QC 9D; {others}; hand-4: 8S JH 2H 5H"
    table = table_from(STEPS / "crazy_eights.py", named, options={"players": 5}, turn=4)
    with Driver(table, size=SIZE) as driver:
        save_window(driver, out, QUALITY)


@draws(DOCS / "kits-bouquet.jpg")
def draw_a_draft(out: Path) -> None:
    hands = "hand-0: rose bee tulip; hand-1: ivy daisy rose; hand-2: sunflower tulip daisy"
    kept = "kept-0: orchid rose rose; kept-1: daisy tulip tulip; kept-2: ivy sunflower sunflower"
    table = table_from(ROOT / "examples" / "bouquet" / "bouquet.py", f"{hands}; {kept}")
    with Driver(table, size=SIZE) as driver:
        save_window(driver, out, QUALITY)


@draws(DOCS / "kits-saltmarket.jpg")
def draw_an_attack(out: Path) -> None:
    market = "market-0: clipper; market-1: palace; market-2: ingot; market-3: smuggler; stock: -*"
    mine = "hand-0: pearl bastion penny pilot beacon; deck-0: -penny -penny; discard-0: clipper"
    theirs = "hand-1: corsair penny penny pearl penny; deck-1: -penny -penny; discard-1: beacon"
    file = ROOT / "examples" / "saltmarket" / "saltmarket.py"
    table = table_from(file, f"{market}; {mine}; {theirs}", turn=1, scores=[4, 7])
    table.do(cx.Play("corsair"))
    with Driver(table, size=SIZE) as driver:
        save_window(driver, out, QUALITY)


@draws(DOCS / "betting-draw.jpg")
def draw_a_raise(out: Path) -> None:
    page = (ROOT / "docs" / "betting.md").read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "five_card_draw.py"
        file.write_text(page.split("```")[1].removeprefix("python\n"), encoding="utf-8")
        table = table_from(file, "hand-0: 2C 2D 4C 10C JC; stock: -*")
    for action in kits.Call(), kits.Fold(), kits.Raise(40), kits.Raise(120), kits.Call():
        table.do(action)
    with Driver(table, size=SIZE) as driver:
        save_window(driver, out, QUALITY)


@draws(DOCS / "authoring-new.jpg", False)
@draws(DOCS / "authoring-error.jpg", True)
def draw_a_new_game(has_a_slip: bool, out: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        new([str(file := Path(folder) / "streak.py")], standalone_mode=False)
        with Driver(file, seed=3, size=SIZE) as driver:
            for card in ("KD", "AC", "2H"):
                driver.tap(card)
            driver.move((5, 300))
            driver.settle()
            if has_a_slip:
                source = file.read_text(encoding="utf-8")
                slip = source.replace('deal("stock", "waste"', 'deal("stock", "wast"')
                file.write_text(slip, encoding="utf-8")
                ErrorBoundary(lambda news: None, Reloader(file, print)).reload(driver._stage)
            save_window(driver, out, QUALITY)
