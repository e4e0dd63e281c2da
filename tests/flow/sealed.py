"""Both players choose a sign in secret, and then a stake that depends on it."""

from dataclasses import dataclass

import cardecs as cx

BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}

game = cx.Game("sealed", seats=2)


@cx.secret
@dataclass(frozen=True)
class Sign:
    name: str
    stake: int = 1


@game.setup
def lay_out(table):
    table.pile("deck", cx.Position(0, 0), cards=cx.standard_deck(ranks=[1]))


def stake(table, player, points):
    player.update(Sign, stake=points)


def keep(table, player, name):
    player.set(Sign(name))
    return cx.Ask.number("Your stake?", 1, 1 + len(name), then=stake)


def compare(table):
    one, other = (player.need(Sign) for player in table.players)
    table.say(f"{one.name} meets {other.name}")
    table.score_round(
        [a.stake * (BEATS[a.name] == b.name) for a, b in ((one, other), (other, one))]
    )
    for player in table.players:
        player.remove(Sign)


game.flow = cx.Repeat(cx.Together(cx.Ask.choice("Your sign?", BEATS, then=keep)), compare, times=2)
