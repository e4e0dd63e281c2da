"""The picture of a hosted table, from the tests' room that needs no socket."""

import contextlib
import importlib
import sys
import tempfile
from pathlib import Path

from PIL import Image

from cardecs.protocol.requests import Do
from cardecs.server.database import SQLite
from cardecs.testing import Driver
from tools.pictures.taking import DOCS, ROOT, draws

SIZE = (760, 600)


@draws(DOCS / "hosting.jpg")
def draw_hosting(out: Path) -> None:
    sys.path.append(str(ROOT / "tests"))
    hosting = importlib.import_module("hosting")
    picture = Image.new("RGB", (2 * SIZE[0] + 8, SIZE[1]))
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.closing(SQLite(Path(folder, "tables.sqlite"))) as database,
        Driver("klondike", size=SIZE, position={}) as driver,
    ):
        table = hosting.Bench(database, "hearts", clock=60)
        table.room.link = "http://192.168.1.5:8052/t/9ebeda364fdf360cb42d85a7b8aa90fe"
        hosting.shown_by(table.join("Ann"), driver)
        other = table.join("Bo")
        driver.wait(0.5)
        picture.paste(Image.fromarray(driver.pixels()))
        driver.click("Start")
        driver.wait(8)
        other.does(other.choice())
        driver.wait(2)
        other.ask(Do("undo"))
        driver.wait(1)
        picture.paste(Image.fromarray(driver.pixels()), (SIZE[0] + 8, 0))
    picture.save(out, quality=88, subsampling=0)
