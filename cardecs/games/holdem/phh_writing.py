"""Writing hands in the Poker Hand History format, and the results that `replay` prints."""

import functools
import json
from collections.abc import Iterable, Iterator
from operator import sub

import cardecs as cx
from cardecs.formats import Moment
from cardecs.games.holdem.betting import Amounts, Disputed, Hand, Showdown, Undecided
from cardecs.games.holdem.dealing import hole
from cardecs.games.holdem.moves import Call, Fold, NextHand, Raise, Show
from cardecs.games.holdem.options import stakes_at
from cardecs.games.holdem.phh_actions import UNKNOWN, spelt
from cardecs.kits import Betting, Settled


def write_hands(moments: Iterable[Moment], suffix: str) -> str:
    """A hand that is still in play is left out if its cards are secret."""
    hands = list(_hands(moments))
    if not hands:
        raise cx.InputError("No hand has been played to its end, so there is nothing to write.")
    if suffix == ".phhs":
        return "\n".join(f"[{number}]\n{hand}" for number, hand in enumerate(hands, 1))
    if len(hands) > 1:
        raise cx.InputError(f"A .phh file holds one hand, not {len(hands):,}. Name a .phhs file.")
    return hands[0]


def results(table: cx.Table) -> dict[str, object]:
    fields: dict[str, object] = {"stacks": _stacks(table, table.need(Betting).stacks)}
    if (left := table["pot"].chips) and table.get(Settled):
        fields["rake"] = _number(table, left)
    if table.get(Undecided):
        fields["undecided"] = _number(table, left)
    if table.get(Disputed) or (table.get(Undecided) and stakes_at(table).winnings):
        fields["note"] = "the file's winnings do not fit its actions, and were not used"
    return fields


def _hands(moments: Iterable[Moment]) -> Iterator[str]:
    lines: list[str] = []
    unfinished: cx.Table | None = None
    for moment in moments:
        table, action, seat = moment.table, moment.action, moment.seat
        if unfinished is not None and action is None:
            yield _as_toml(unfinished, lines)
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
            case Show(muck=True):
                lines.append(f"{player} sm")
            case Show(hidden=hidden):
                lines.append(f"{player} sm {UNKNOWN * 2 if hidden else _spelt(hole(table, seat))}")
            case _:
                lines = [f"d dh p{n} {_spelt(hole(table, s))}" for n, s in enumerate(order, 1)]
        if (showdown := table.get(Showdown)) and not table.options.ask_to_show:
            lines += [f"p{order.index(s) + 1} sm {_spelt(hole(table, s))}" for s in showdown.shown]
        board, written = table["board"].cards, sum(line.startswith("d db") for line in lines)
        streets = [cards for cards in (board[:3], board[3:4], board[4:]) if cards]
        lines += [f"d db {_spelt(cards)}" for cards in streets[written:]]
        is_open = table.options.face_up and table.options.hands == 1
        unfinished = table if is_open and not table.get(Settled) else None
        if table.get(Settled):
            yield _as_toml(table, lines)
    if unfinished is not None:
        yield _as_toml(unfinished, lines)


def _as_toml(table: cx.Table, lines: list[str]) -> str:
    hand, stakes, settled = table.need(Hand), stakes_at(table), table.get(Settled)

    def by_position(amounts: Iterable[int]) -> list[float]:
        return [_number(table, amount) for amount in amounts][: len(hand.order)]

    def by_seat(stacks: Amounts) -> str:
        known = [_stacks(table, stacks)[seat] for seat in hand.order]
        return json.dumps(known).replace("null", "inf")

    # JSON spells all these values as TOML does.
    spell = functools.partial(json.dumps, ensure_ascii=False)
    fields = {
        "variant": spell("NT"),
        "ante_trimming_status": spell(stakes.shared),
        "antes": spell(by_position(stakes.antes)),
        "blinds_or_straddles": spell(by_position(map(sub, stakes.blinds, stakes.posts))),
        "min_bet": spell(_number(table, stakes.min_bet)),
        "starting_stacks": by_seat(hand.began),
        "actions": spell(lines),
        "hand": spell(hand.number),
        "players": spell([stakes.names[seat] for seat in hand.order]),
        "finishing_stacks": by_seat(table.need(Betting).stacks),
    }
    if settled and stakes.winnings:
        fields["winnings"] = spell(by_position(settled.won[seat] for seat in hand.order))
    # A line a field, as PHH is usually written.
    return "".join(f"{key} = {value}\n" for key, value in fields.items())


def _spelt(cards: Iterable[cx.TableCard]) -> str:
    return "".join(spelt(card.code) if card.face_up else UNKNOWN for card in cards)


def _stacks(table: cx.Table, chips: Amounts) -> list[float | None]:
    """None for one that is unknown."""
    is_unknown = table.options.is_unknown
    return [None if is_unknown("stack", s) else _number(table, n) for s, n in enumerate(chips)]


def _number(table: cx.Table, chips: int) -> float:
    stakes = stakes_at(table)
    return float(stakes.amount(chips)) if stakes.places else chips
