"""Draw hold'em's pictures, for the gallery and the docs: python -m tools.holdem_pictures"""

from PIL import Image

import cardecs as cx
from cardecs.app.gallery import PICTURES
from cardecs.games.holdem import game
from cardecs.games.holdem.moves import Call, Fold, Raise
from cardecs.testing import Driver
from tools.pictures import DOCS, TILE

HOLES = ("AH KH", "9C 9D", "7S 2D", "QS JS", "8C 4D", "AC QD")
BOARD = ("QH", "JH", "9S", "4C", "TH")
TO_THE_TURN = (Fold(), Raise(30), Fold(), Call(), Call(), Call(), *[Call()] * 4)


def played(*actions: cx.Action) -> cx.Table:
    position = {f"hole-{seat}": cards.split() for seat, cards in enumerate(HOLES)}
    used = {*BOARD, *" ".join(HOLES).split()}
    deck = [card.code for card in cx.standard_deck() if card.code not in used]
    position["deck"] = [f"-{code}" for code in (*deck, *reversed(BOARD))]
    table = game.start(position=position)
    for action in actions:
        table.do(action)
    return table


def draw() -> None:
    raised = (*TO_THE_TURN, Call(), Raise(85), Call(), Raise(240))
    with Driver(played(*raised)) as driver:
        Image.fromarray(driver.pixels()).save(DOCS / "holdem.jpg", quality=90)
    river = (*raised, Call(), Call(), Fold(), Raise(300), Call(), Fold())
    with Driver(played(*river)) as driver:
        Image.fromarray(driver.pixels()).save(DOCS / "holdem-showdown.jpg", quality=90)
    with Driver(played(*river), size=(1920, 1440)) as driver:
        driver._stage.graph.overlay.hide()
        (x, top), (_, bottom) = driver.point("slot-2"), driver.point("hole-0")
        y, half = (top + bottom) / 2 - 6, (bottom - top) * 1.07
        box = x - half * 4 / 3, y - half, x + half * 4 / 3, y + half
        tile = Image.fromarray(driver.pixels()).resize(TILE, Image.Resampling.LANCZOS, box)
        tile.save(PICTURES / "holdem.jpg", quality=88)


if __name__ == "__main__":
    draw()
