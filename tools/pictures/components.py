"""A small figure for each layout component."""

from pathlib import Path

import cardecs as cx
from cardecs.printing import load_theme
from cardecs.scenes import Scene
from cardecs.testing import Driver
from tools.pictures.taking import DOCS, close_up, draws

SPADES = cx.standard_deck(suits=[cx.SPADES])
MIXED = cx.Chance(5).shuffled(cx.standard_deck())


def figure(name: str, *piles: tuple[list[object], list[cx.Card]], tilt: float = 12) -> None:
    scene = Scene(name)

    @scene.setup
    def lay_out(table: cx.Table) -> None:
        table.set(cx.Viewpoint(tilt=tilt, width=6, height=4))
        for index, (components, cards) in enumerate(piles):
            table.pile(f"pile-{index}", *components, cards=cards)

    @draws(DOCS / f"component-{name}.jpg")
    def draw(out: Path) -> None:
        with Driver(scene, size=(1600, 1000)) as driver:
            close_up(driver, (480, 300), 0.35).save(out, quality=88)


def list_figures() -> None:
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
    themes = [load_theme(name) for name in ("press", "antique", "midnight")]
    figure(
        "palette",
        *(([at(i, 0), theme.palette, up], SPADES[-2:-1]) for i, theme in enumerate(themes)),
    )
    figure("viewpoint", ([at(0, 0)], MIXED), ([at(1.2, 0), cx.Fan.right(), up], MIXED[:4]), tilt=55)


list_figures()


@draws(DOCS / "component-chips.jpg")
def draw_chips(out: Path) -> None:
    scene, at = Scene("chips"), cx.Position

    @scene.setup
    def lay_out(table: cx.Table) -> None:
        table.set(cx.Viewpoint(width=7, height=4.6))
        table.pile("house", at(0, 1.15), cx.Chips(bank=True, stacks=6))
        table.pile("purse", at(-1.55, -0.4), cx.Chips(2945, stacks=5), cx.Label("$2,945"))
        table.pile("bet", at(0.25, -0.4), cx.Chips(90), cx.Mark(), cx.Label("$90"))
        for index, value in enumerate((5, 25)):
            table.pile(
                f"chip-{value}",
                at(1.45 + 0.7 * index, -0.6),
                cx.Chips(8 * value, denominations=(value,)),
            )

    with Driver(scene, size=(1920, 1200)) as driver:
        close_up(driver, (640, 400)).save(out, quality=88)
