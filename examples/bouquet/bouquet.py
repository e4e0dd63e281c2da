"""Gather the best bouquet in each of three rounds.

Everyone keeps one card of their hand at the same time, and passes the rest on, until none is left.
Each card says what it scores. The hands go left, then right, and then left again.
"""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import cardecs as cx
from cardecs import kits
from cardecs.printing import Template


@dataclass(frozen=True)
class Options:
    players: Annotated[int, range(2, 6)] = 3
    hands: Annotated[int, range(1, 6)] = 3


game = cx.Game("bouquet", seats=lambda options: options.players, options=Options, computer="search")
ART = Path(__file__).parent / "art"
DECK, WORTH = [], {}


def card(copies, color, text):
    """Decorator for what a player scores for holding `count` of the card that it is named after."""

    def define(worth):
        title = worth.__name__.title()
        face = Template(art=ART / f"{worth.__name__}.png", text=text, color=color, text_size=1.6)
        DECK.extend([cx.Card(title=title).having(face)] * copies)
        WORTH[title] = worth

    return define


def held_by(player):
    return Counter(each.card.title for each in player.kept)


@card(8, "#3f7d3a", "2 each")
def daisy(count, player):
    return 2 * count


@card(10, "#a3233a", "1, 4, 9, 16 for 1 to 4")
def rose(count, player):
    return min(count, 4) ** 2


@card(10, "#c2571a", "6 a pair")
def tulip(count, player):
    return 6 * (count // 2)


@card(8, "#8f6f0a", "7 for most, 3 if tied")
def sunflower(count, player):
    best = max(held_by(rival)["Sunflower"] for rival in player.table.players if rival is not player)
    return 7 if count > best else 3 * (count == best)


@card(5, "#6b3a8c", "4, if it is your only one")
def orchid(count, player):
    return 4 * (count == 1)


@card(3, "#1f5578", "1 for each other kind")
def bee(count, player):
    return count * (len(held_by(player)) - 1)


@card(4, "#1f6b62", "1 for each Rose next door")
def ivy(count, player):
    return count * sum(held_by(neighbour)["Rose"] for neighbour in {player.left, player.right})


def points(title, player):
    count = held_by(player)[title]
    return WORTH[title](count, player) if count else 0


def put_with_its_kind(table, player, kept):
    table.move(kept, player.kept, at=sum(each.code <= kept.code for each in player.kept) - 1)


def score_round(table):
    rows = {title: [points(title, player) for player in table.players] for title in WORTH}
    table.score_round(map(sum, zip(*rows.values(), strict=True)), rows)


@game.display(on=(cx.Started, cx.Moved))
def show_what_each_bouquet_is_worth(table, event):
    for player in table.players:
        player.show("Bouquet", sum(points(title, player) for title in WORTH))


game.flow = cx.Rounds(
    kits.Deal(6, deck=DECK, sort=None),
    kits.Draft(to=["left", "right"], then=put_with_its_kind),
    score_round,
)
