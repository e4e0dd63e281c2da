"""Every way to print a card of your own, on one sheet.

Run: python examples/custom_cards/make_sheet.py OUT.png (or OUT.pdf, to print and cut)
"""

import sys
from dataclasses import dataclass
from pathlib import Path

from cardecs import Card, Rank, Size, Suit
from cardecs.printing import Picture, Stat, Template, load_deck, write_sheet

HERE = Path(__file__).parent
MOONS = Suit("moons", color="black", ink="#b8860b", glyph=str(HERE / "art" / "moon.svg"))


@dataclass(frozen=True)
class Strength:
    value: int


@dataclass(frozen=True)
class Becalmed:
    turns: int


FLAGSHIP = Template(
    art=str(HERE / "art" / "sloop.svg"),
    cost="5",
    kind="Ship",
    text="Deals {Strength} damage when it rams.",
    stats=(Stat("{Strength}", label="Strength", usual=6), Stat("2", label="Crew")),
    tags=("Becalmed {Becalmed}",),
    color="#1d2f45",
)

CARDS = [
    *load_deck(HERE / "harbour.csv", components=[Strength]),
    Card(title="Flagship").having(FLAGSHIP, Strength(6)),
    Card(title="Flagship").having(FLAGSHIP, Strength(4), Becalmed(2)),
    Card(Rank.SEVEN, MOONS),
    Card(Rank.QUEEN, MOONS),
    Card(title="Dusk").having(Picture(str(HERE / "art" / "dusk.svg")), Size(0.7, 1.2)),
]

if __name__ == "__main__":
    write_sheet(sys.argv[1] if len(sys.argv) > 1 else "custom-cards.png", cards=CARDS)
