"""Counting a hand for all to see, one combination at a time."""

from collections.abc import Iterable, Sequence

import cardecs as cx

_PIPS = dict(zip(cx.SUITS, "♠♥♦♣", strict=True))


def count_aloud(
    table: cx.Table,
    player: cx.Player,
    title: str,
    combinations: Iterable[tuple[str, int, Sequence[cx.TableCard]]],
) -> int:
    """Show each combination in turn, as `(name, points, cards)`, and return the total.

    Its cards are lit, the player says it with the total so far, and it joins a panel.
    """
    total, rows = 0, list[tuple[str, str, int]]()
    for name, points, cards in combinations:
        total += points
        if table.watched:
            rows.append((name, " ".join(map(_index, sorted(cards, key=lambda c: c.rank))), points))
            table.set(cx.Panel(title, rows))
            for card in cards:
                card.set(cx.Spotlight())
            table.say(f"make {total} with {name[:1].lower()}{name[1:]}", by=player)
            table.emit(cx.Pause(1.1))
            for card in cards:
                card.remove(cx.Spotlight)
    if table.watched:
        table.set(cx.Panel(title, [*rows, ("Total", "", total)]))
        table.emit(cx.Pause(1.6))
        table.remove(cx.Panel)
    return total


def _index(card: cx.TableCard) -> str:
    return card.rank.label + _PIPS[card.suit] if card.suit in _PIPS else card.card.name
