"""Writing finished hands in the Poker Hand History format."""

import json
from collections.abc import Iterable, Iterator

import cardecs as cx
from cardecs.formats import Moment
from cardecs.games.holdem.betting import Amounts, Betting, Hand, Settled, Showdown
from cardecs.games.holdem.dealing import hole
from cardecs.games.holdem.moves import Call, Fold, NextHand, Raise, Show
from cardecs.games.holdem.options import stakes_at
from cardecs.games.holdem.phh_actions import UNKNOWN, spelt


def write_hands(moments: Iterable[Moment], suffix: str) -> str:
    """A hand that is still in play is left out, because its cards are secret."""
    hands = list(_finished_hands(moments))
    if not hands:
        raise cx.InputError("No hand has been played to its end, so there is nothing to write.")
    if suffix == ".phhs":
        return "\n".join(f"[{number}]\n{hand}" for number, hand in enumerate(hands, 1))
    if len(hands) > 1:
        raise cx.InputError(f"A .phh file holds one hand, not {len(hands):,}. Name a .phhs file.")
    return hands[0]


def stacks(table: cx.Table) -> dict[str, object]:
    return {"stacks": _numbers(table, table.need(Betting).stacks)}


def _finished_hands(moments: Iterable[Moment]) -> Iterator[str]:
    lines: list[str] = []
    for moment in moments:
        table, action, seat = moment.table, moment.action, moment.seat
        if isinstance(action, NextHand) and table.over:
            continue
        order = table.need(Hand).order
        player = f"p{order.index(seat) + 1}" if seat in order else ""
        match action:
            case Fold():
                lines.append(f"{player} f")
            case Call():
                lines.append(f"{player} cc")
            case Raise(to):
                lines.append(f"{player} cbr {stakes_at(table).amount(to)}")
            case Show(muck):
                lines.append(f"{player} sm" if muck else f"{player} sm {_held(table, seat)}")
            case _:
                lines = [f"d dh p{n} {_held(table, s)}" for n, s in enumerate(order, 1)]
        if (showdown := table.get(Showdown)) and not table.options.ask_to_show:
            lines += [f"p{order.index(s) + 1} sm {_held(table, s)}" for s in showdown.shown]
        board = [spelt(card.code) for card in table["board"]]
        streets = [
            f"d db {''.join(cards)}" for cards in (board[:3], board[3:4], board[4:]) if cards
        ]
        lines += [street for street in streets if street not in lines]
        if table.get(Settled):
            yield _as_toml(table, lines)


def _as_toml(table: cx.Table, lines: list[str]) -> str:
    hand, stakes, ended = table.need(Hand), stakes_at(table), table.need(Betting).stacks
    players = len(hand.order)
    fields = {
        "variant": "NT",
        "ante_trimming_status": stakes.shared,
        "antes": _numbers(table, stakes.antes[:players]),
        "blinds_or_straddles": _numbers(table, stakes.blinds[:players]),
        "min_bet": _numbers(table, (stakes.min_bet,))[0],
        "starting_stacks": _numbers(table, tuple(hand.began[seat] for seat in hand.order)),
        "actions": lines,
        "hand": hand.number,
        "players": [stakes.names[seat] for seat in hand.order],
        "finishing_stacks": _numbers(table, tuple(ended[seat] for seat in hand.order)),
    }
    # A line a field, as PHH is usually written. JSON spells all these values as TOML does.
    return "".join(f"{k} = {json.dumps(v, ensure_ascii=False)}\n" for k, v in fields.items())


def _held(table: cx.Table, seat: int) -> str:
    return "".join(spelt(card.code) if card.face_up else UNKNOWN for card in hole(table, seat))


def _numbers(table: cx.Table, chips: Amounts) -> list[float]:
    stakes = stakes_at(table)
    return [float(stakes.amount(amount)) if stakes.places else amount for amount in chips]
