"""PHH's actions: reading each, and holding it to what happens on the table.

The rules deal by themselves, so a dealer's line only checks that its cards were due.
"""

import functools
import re
from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

import cardecs as cx
from cardecs.games.holdem.betting import STREETS, Showdown
from cardecs.games.holdem.moves import Call, Fold, Raise, Show
from cardecs.games.holdem.options import stakes_at
from cardecs.kits import Betting, Settled

UNKNOWN = "??"
_CARD = r"(?:10|[2-9tjqka?])[cdhs?]"
_CARDS = rf"(?P<cards>(?: ?{_CARD}){{1,7}})"
_PLAYER = r"p(?P<seat>[0-9]{1,3})"
_LINES = [
    re.compile(pattern)
    for pattern in (
        rf"{_PLAYER} (?P<verb>f|cc)",
        rf"{_PLAYER} (?P<verb>cbr) (?P<amount>[0-9]{{1,20}}(?:\.[0-9]{{1,20}})?)",
        rf"d (?P<verb>dh) {_PLAYER} {_CARDS}",
        rf"d (?P<verb>db) {_CARDS}",
        rf"{_PLAYER} (?P<verb>sm)(?: {_CARDS}| (?P<as_dealt>-))?",
        r"(?P<verb>)",
    )
]


class Line(NamedTuple):
    """One action. A comment alone has no `verb`. `cards` are codes, or `UNKNOWN`."""

    verb: str
    seat: int
    cards: tuple[str, ...]
    amount: Decimal
    is_muck: bool

    @property
    def known(self) -> list[str]:
        return [card for card in self.cards if card != UNKNOWN]


def read_line(index: int, written: object, seats: int) -> Line:
    words = " ".join(str(written).partition("#")[0].lower().split())
    found = next(filter(None, (pattern.fullmatch(words) for pattern in _LINES)), None)
    opening = f"Action {index}, {written!r:.60},"
    if found is None:
        raise cx.InputError(
            f"{opening} is not one of hold'em's. They look like 'd dh p1 AsKd', 'd db 2c7hTs', "
            "'p1 f', 'p1 cc', 'p1 cbr 200' and 'p1 sm AsKd'."
        )
    parts = found.groupdict()
    seat = int(parts.get("seat", 1)) - 1
    if not 0 <= seat < seats:
        raise cx.InputError(f"{opening} names no player. They are p1 to p{seats}.")
    codes = re.findall(_CARD, (parts.get("cards") or "").replace("10", "t"))
    cards = tuple(UNKNOWN if "?" in code else code.upper() for code in codes)
    is_muck = not cards and not parts.get("as_dealt")
    return Line(parts["verb"], seat, cards, Decimal(parts.get("amount", 0)), is_muck)


def spelt(card: str) -> str:
    """A card's code as PHH writes it: 'Td'."""
    return card[0] + card[1].lower()


class Retelling:
    """One hand's lines, told to a table in order."""

    def __init__(self, lines: list[Line]) -> None:
        self._lines = lines
        self._holes: dict[int, list[str]] = {}
        self._board: list[str] = []
        self._shown: dict[int, set[str]] = {}
        self._choices: dict[int, Show] = {}

    def steps(self) -> list[Callable[[cx.Table], None]]:
        return [functools.partial(self._tell, at) for at in range(len(self._lines))]

    def _tell(self, at: int, table: cx.Table) -> None:
        line = self._lines[at]
        if line.verb == "dh":
            self._deal_hole(line)
        elif line.verb:
            for seat in range(table.seats):
                _require(len(self._holes.get(seat, ())) == 2, f"p{seat + 1} has no hole cards yet.")
            if line.verb in ("db", "sm"):
                _check_alone(table)
            if line.verb == "db":
                self._deal_board(line, table)
            elif line.verb == "sm":
                self._show(line, self._lines[at + 1 :], table)
            else:
                self._bet(line, table)
        if at == len(self._lines) - 1 and len(self._board) == 5 and stakes_at(table).winnings:
            # Winnings prove that the hand was finished, though its showdown is left out.
            self._choices = dict.fromkeys(range(table.seats), Show(hidden=True)) | self._choices
            self._go_on_showing(table)

    def _deal_hole(self, line: Line) -> None:
        held = self._holes.setdefault(line.seat, [])
        _require(len(held) + len(line.cards) <= 2, "A player is dealt two cards, and no more.")
        self._take(line.cards, held)

    def _deal_board(self, line: Line, table: cx.Table) -> None:
        dealt, showdown = len(self._board), table.get(Showdown)
        _require(dealt < 5, "The board already has five cards. A second board cannot be read.")
        if dealt >= len(table["board"]) and showdown is None:
            _require(not table.get(Settled), "The hand is over.")
            is_due = not table.need(Betting).waiting
            _require(is_due, f"The betting is not over. It is p{(table.turn or 0) + 1}'s turn.")
        most, street = max(3 - dealt, 1), STREETS.get(dealt, "flop")
        _require(len(line.cards) <= most, f"The {street} has no room for {len(line.cards)} cards.")
        self._take(line.cards, self._board)

    def _bet(self, line: Line, table: cx.Table) -> None:
        if (dealt := len(self._board)) < len(table["board"]) and not table.get(Showdown):
            raise cx.RefusedError(f"The {STREETS.get(dealt, 'flop')} has not been dealt.")
        if not table.need(Betting).waiting:
            raise cx.RefusedError(_why_no_betting(table))
        turn = table.turn or 0
        _require(line.seat == turn, f"It is p{turn + 1}'s turn, not p{line.seat + 1}'s.")
        to = round(line.amount.scaleb(stakes_at(table).places))
        table.do({"f": Fold(), "cc": Call(), "cbr": Raise(to)}[line.verb], line.seat)

    def _show(self, line: Line, later: list[Line], table: cx.Table) -> None:
        """PHH lets players show in any order, so each choice waits for its seat's turn."""
        name, held = f"p{line.seat + 1}", self._holes[line.seat]
        _require(bool(table.get(Showdown) or table.get(Settled)), "The betting is not over.")
        is_in = line.seat in table.need(Betting).live and self._choices.get(line.seat) != Show(
            muck=True
        )
        _require(is_in, f"{name} is out of the hand.")
        held[:] = [card for card in held if card != UNKNOWN]
        news = [card for card in line.known if card not in held]
        is_same = len(held) + len(news) <= 2 and len(set(line.known)) == len(line.known)
        _require(is_same, f"{name} was not dealt {''.join(map(spelt, line.cards))}.")
        self._take(tuple(news), held)
        held += [UNKNOWN] * (2 - len(held))
        shown = self._shown.setdefault(line.seat, set())
        shown.update(line.known if line.cards else held)
        is_hidden = not line.is_muck and len(shown - {UNKNOWN}) < 2
        # After an all-in, a hand that is hidden now may be shown once the board is dealt.
        if not (is_hidden and any(to_come[:2] == line[:2] for to_come in later)):
            self._choices[line.seat] = Show(muck=line.is_muck, hidden=is_hidden)
            self._go_on_showing(table)

    def _go_on_showing(self, table: cx.Table) -> None:
        while (showdown := table.get(Showdown)) and showdown.waiting:
            if (seat := showdown.waiting[0]) not in self._choices:
                break
            table.do(self._choices[seat], seat)

    def _take(self, cards: tuple[str, ...], pile: list[str]) -> None:
        for card in cards:
            is_out = any(card in held for held in (self._board, *self._holes.values()))
            _require(card == UNKNOWN or not is_out, f"{spelt(card)} has already been dealt.")
            pile.append(card)


def _why_no_betting(table: cx.Table) -> str:
    if table.get(Settled):
        return "The hand is over."
    if table.get(Showdown):
        return "The betting is over."
    return f"The {STREETS[len(table['board'])]} has not been dealt."


def _check_alone(table: cx.Table) -> None:
    """A blind whose rivals are all in for no more has nothing to decide, so files may omit it."""
    betting = table.need(Betting)
    with_chips = tuple(seat for seat in betting.live if betting.stacks[seat])
    if len(with_chips) == 1 and betting.waiting == with_chips and not betting.to_call(*with_chips):
        table.do(Call())


def _require(is_so: bool, refusal: str) -> None:
    if not is_so:
        raise cx.RefusedError(refusal)
