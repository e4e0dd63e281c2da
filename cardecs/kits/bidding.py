"""Bidding: each seat in turn names a number, a suit or a rung of a ladder, or passes."""

import functools
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self

import cardecs as cx
from cardecs.bots import View

PASS = "pass"

Bids = cx.Varying[Iterable[str | int | cx.Suit]]

_PASSED = "Passed"
_SAYS = {PASS: PASS, "X": "double", "XX": "redouble"}
_SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve thirteen"
_SHORT = {
    **{word: str(number) for number, word in enumerate(_NUMBERS.split())},
    **{suit.name.removesuffix("s"): suit.name[0] for suit in cx.SUITS},
    **{suit.name: suit.name[0] for suit in cx.SUITS},
    **dict(zip("♠♥♦♣♤♡♢♧", "shdcshdc", strict=True)),
    **dict.fromkeys(["n", "notrump", "notrumps"], "nt"),
    **dict.fromkeys(["p", "nobid"], PASS),
    **dict.fromkeys(["dbl", "double"], "x"),
    **dict.fromkeys(["rdbl", "redbl", "redouble"], "xx"),
    "nil": "0",
}


@dataclass(frozen=True, slots=True)
class Auction:
    """On the table: the latest bidding, as each `(seat, bid)` in order, and its round."""

    bids: tuple[tuple[int, str], ...] = ()
    round: int = 0

    def of(self, player: cx.Player | int) -> str | None:
        """That player's latest bid, if they have made one."""
        return next((bid for seat, bid in reversed(self.bids) if seat == int(player)), None)

    def number(self, player: cx.Player | int) -> int:
        """That player's latest bid as a number, or 0 if it is none."""
        bid = self.of(player) or ""
        return int(bid) if bid.isdecimal() else 0

    @property
    def total(self) -> int:
        """What the players' numbers add up to."""
        return sum(map(self.number, {seat for seat, _ in self.bids}))

    @property
    def passes(self) -> int:
        """How many passes in a row it ends with."""
        since = (n for n, (_, bid) in enumerate(reversed(self.bids)) if bid != PASS)
        return next(since, len(self.bids))

    def last(self, among: Iterable[str | int | cx.Suit] | None = None) -> tuple[int, str] | None:
        """The latest `(seat, bid)` that is among these, or by default that is not a pass."""
        wanted = None if among is None else _words(tuple(among))
        for seat, bid in reversed(self.bids):
            if bid != PASS if wanted is None else bid in wanted:
                return seat, bid
        return None


def auction(table: cx.Table | View) -> Auction:
    """The bidding that is under way or was last held, from a table or from a bot's view."""
    holder = table.status.components if isinstance(table, View) else table
    return holder.get(Auction) or Auction()


@dataclass(frozen=True)
class Bid(cx.Action):
    """Make a bid, in any usual spelling: "3", "pass", "hearts", "1NT", "4♠"."""

    bid: str

    @classmethod
    def offer(cls, table: cx.Table, seat: int) -> list[Self]:
        return [cls(bid) for bid in _running(table).offered(table, seat)]

    def refusal(self, table: cx.Table, seat: int) -> str | None:
        return _running(table).refusal(table, table.seat(seat), self._meant(table, seat))

    def apply(self, table: cx.Table, seat: int) -> None:
        _running(table).make(table, table.seat(seat), self._meant(table, seat))

    def wording(self, table: cx.Table, seat: int) -> str:
        said = _running(table).saying(self._meant(table, seat))
        return said[:1].upper() + said[1:]

    def gesture(self, table: cx.Table, seat: int) -> cx.Button:
        return _running(table).button(table, seat, self._meant(table, seat))

    def is_long_shot(self, table: cx.Table, seat: int) -> bool:
        return _running(table).is_long_shot(table, table.seat(seat), self.bid)

    def _meant(self, table: cx.Table, seat: int) -> str:
        return _running(table).meant(table, seat, str(self.bid))


class Bidding(cx.Step):
    """Each seat bids once, from the dealer's left, or with `until` they bid round and round.

    The `bids` are words, numbers or suits. Those of the `ladder`, lowest first, must each be higher
    than the last. `rule` and `then` are functions `(table, player, bid)`, as for a question. With
    `adds` they go on with this round's auction, as does the one player named `by`.
    """

    name = "bidding"

    def __init__(
        self,
        bids: Bids = (),
        *,
        ladder: Bids = (),
        wording: cx.Varying[str] = "Make your bid.",
        rule: Callable[[cx.Table, cx.Player, str], str | None] | None = None,
        then: Callable[[cx.Table, cx.Player, str], Any] | None = None,
        first: cx.Varying[cx.Player | int] | None = None,
        by: cx.Varying[cx.Player | int] | None = None,
        adds: bool = False,
        skip: Callable[..., Any] | None = None,
        until: Callable[..., Any] | None = None,
        names: Mapping[str, str | tuple[str, ...]] | None = None,
        says: Mapping[str, str] | None = None,
        columns: int = 7,
        plate: str | None = "Bid",
        panel: cx.Varying[bool] | None = None,
    ) -> None:
        for given in bids, ladder:
            if isinstance(given, str | int):
                raise cx.SetupError(f"{given!r} is one bid. Give a list, or a range of numbers.")
        if not (bids or ladder):
            raise cx.SetupError("Bidding needs bids or a ladder, such as range(14).")
        if type(columns) is not int or columns < 1:
            raise cx.SetupError(f"A bidding box cannot have {columns!r} columns. Give 1 or more.")
        self._bids: Bids = bids if callable(bids) else _words(tuple(bids))
        self._ladder: Bids = ladder if callable(ladder) else _words(tuple(ladder))
        self._rule, self._then, self._says = rule, then, {**_SAYS, **(says or {})}
        self._names = {
            str(bid): (name,) if isinstance(name, str) else name
            for bid, name in (names or {}).items()
        }
        self._columns, self._plate, self._adds = columns, plate, adds or by is not None
        self._has_panel = bool(ladder) if panel is None else panel
        ask = cx.OneOf(Bid, wording=wording)
        if by is not None:
            self._turns: cx.Step = cx.For(by, ask)
        elif until is None:
            self._turns = cx.InTurn(ask, first=first, skip=skip)
        else:
            self._turns = cx.Turns(ask, first=first, skip=skip, until=until)

    def parts(self) -> Iterable[cx.StepLike]:
        return self._open, self._turns, self._close if self._ladder and self._plate else None

    def install(self, game: cx.Game) -> None:
        game.display(on=cx.Shuffled)(self._forget_last_round)
        if self._has_panel:
            game.overlay(self._show)

    def offered(self, table: cx.Table, seat: int) -> tuple[str, ...]:
        """Every bid in the seat's box, legal or not."""
        return _listed(self._ladder, table, seat) + _listed(self._bids, table, seat)

    def meant(self, table: cx.Table, seat: int, typed: str) -> str:
        """The bid that a spelling stands for, or else the spelling itself."""
        if typed in (offered := self.offered(table, seat)):
            return typed
        key = _key(typed)
        found = [bid for bid in offered if key in map(_key, (bid, *self._names.get(bid, ())))]
        return found[0] if len(found) == 1 else typed

    def refusal(self, table: cx.Table, player: cx.Player, bid: str) -> str | None:
        """Why the player may not make the bid, or None."""
        ladder, others = _listed(self._ladder, table, player), _listed(self._bids, table, player)
        if bid in ladder:
            highest = auction(table).last(ladder)
            if highest is not None and ladder.index(bid) <= ladder.index(highest[1]):
                return f"You must bid higher than {self.label(highest[1])}."
        elif bid not in others:
            choices = [*self._in_brief(ladder, is_a_run=True), *self._in_brief(others)]
            return f"That is not a bid here. The bids are {', '.join(choices)}."
        return None if self._rule is None else self._rule(table, player, bid)

    def is_long_shot(self, table: cx.Table, player: cx.Player, bid: str) -> bool:
        """Whether it skips a rung, or outbids where it could pass.

        A bot that expects to be outbid at random bids as high as it can.
        """
        if bid not in (ladder := _listed(self._ladder, table, player)):
            return False
        if auction(table).last(ladder) and self.refusal(table, player, PASS) is None:
            return True
        rung = ladder.index(bid)
        return rung > 0 and self.refusal(table, player, ladder[rung - 1]) is None

    def make(self, table: cx.Table, player: cx.Player, bid: str) -> None:
        """Add a legal bid to the auction, and tell everyone."""
        table.set(Auction((*auction(table).bids, (player.seat, bid)), table.round))
        table.say(self.saying(bid), by=player)
        if self._plate is not None:
            is_a_pass = bid == PASS and bool(self._plate)
            player.show(self._plate, None if is_a_pass else self.label(bid))
            player.show(_PASSED, "" if is_a_pass else None)
        if self._then is not None and (step := self._then(table, player, bid)) is not None:
            table.push(step)

    def label(self, bid: str) -> str:
        """The bid as it is printed: 'Pass', '4♠'."""
        if bid in self._names:
            return self._names[bid][0]
        if bid[:-1].isdecimal() and bid[-1] in _SYMBOLS:
            return bid[:-1] + _SYMBOLS[bid[-1]]
        return bid[:1].upper() + bid[1:]

    def saying(self, bid: str) -> str:
        """What its bidder does, as it follows "you": 'pass', 'bid 4♠'."""
        label = self.label(bid)
        is_a_word = label.istitle() and label[0].isalpha()
        return self._says.get(bid) or f"bid {label.lower() if is_a_word else label}"

    def button(self, table: cx.Table, seat: int, bid: str) -> cx.Button:
        """The bid's place in the box: the ladder's rows, and then those of the other bids."""
        ladder, others = _listed(self._ladder, table, seat), _listed(self._bids, table, seat)
        columns = self._columns
        if others and not ladder:
            # Eleven bids make rows of six and five.
            columns = math.ceil(len(others) / math.ceil(len(others) / columns))
        rows = math.ceil(len(ladder) / columns)
        if bid in ladder:
            place = ladder.index(bid)
        else:
            place = rows * columns + (others.index(bid) if bid in others else 0)
        is_a_suit = bid not in self._names and any(bid == suit.name for suit in cx.SUITS)
        symbol = f"{_SYMBOLS[bid[0].upper()]} " if is_a_suit else ""
        return cx.Button(symbol + self.label(bid), cell=divmod(place, columns))

    def _in_brief(self, bids: tuple[str, ...], *, is_a_run: bool = False) -> list[str]:
        if len(bids) > 3 and (is_a_run or bids == _words(tuple(_span(bids)))):
            return [f"{bids[0]} to {bids[-1]}"]
        return list(bids)

    def _open(self, table: cx.Table) -> None:
        if not self._adds or auction(table).round != table.round:
            table.set(Auction(round=table.round))
            self._clear_plates(table)

    def _close(self, table: cx.Table) -> None:
        """Of a ladder's bids, only the highest still matters."""
        self._clear_plates(table)
        highest = auction(table).last(_listed(self._ladder, table, table.dealer))
        if highest is not None and self._plate is not None:
            table.seat(highest[0]).show(self._plate, self.label(highest[1]))

    def _forget_last_round(self, table: cx.Table, event: cx.Shuffled) -> None:
        if auction(table).bids and auction(table).round != table.round:
            self._clear_plates(table)

    def _clear_plates(self, table: cx.Table) -> None:
        if self._plate is not None:
            for player in table.players:
                player.show(self._plate, None)
                player.show(_PASSED, None)

    def _show(self, table: cx.Table, viewer: cx.Viewer) -> Iterator[tuple[cx.Entity, object]]:
        if callable(self._has_panel):
            is_on_show = auction(table).round == table.round and cx.value_of(self._has_panel, table)
        else:
            is_on_show = table.running(Bidding) is self
        if is_on_show:
            yield table, self.panel(table, viewer)

    def panel(self, table: cx.Table, viewer: cx.Viewer) -> cx.Panel:
        """The auction so far, with a column for each seat, from the first to bid."""
        bids, seats = auction(table).bids, table.seats
        first = bids[0][0] if bids else table.turn or 0
        rows, reached = list[list[str]](), seats
        for seat, bid in bids:
            column = (seat - first) % seats
            if column <= reached:
                rows.append([""] * seats)
            rows[-1][column], reached = self.label(bid), column
        names = [viewer.name((first + column) % seats) for column in range(seats)]
        return cx.Panel("Auction", rows, columns=names)


def _running(table: cx.Table) -> Bidding:
    if (bidding := table.running(Bidding)) is None:
        raise cx.RefusedError("Nobody is bidding now.")
    return bidding


def _listed(bids: Bids, table: cx.Table, player: cx.Player | int) -> tuple[str, ...]:
    given: Any = bids
    return _words(tuple(cx.value_of(bids, table, player))) if callable(bids) else given


@functools.lru_cache(maxsize=256)
def _words(bids: tuple[str | int | cx.Suit, ...]) -> tuple[str, ...]:
    return tuple(bid.name if isinstance(bid, cx.Suit) else str(bid) for bid in bids)


def _span(bids: tuple[str, ...]) -> range:
    """The numbers that these would be, if they ran on from the first."""
    return range(int(bids[0]), int(bids[0]) + len(bids)) if bids[0].isdecimal() else range(0)


def _key(spelling: str) -> str:
    """What all the spellings of one bid have in common: '1 nt' for "One no-trump"."""
    joined = re.sub(r"\bno[\s_-]+", "no", re.sub(r"(\d)(?=[^\d\s])", r"\1 ", spelling.casefold()))
    words = re.findall(r"-?\d+|[^\W\d_]+|[^\w\s\ufe0e\ufe0f]", joined)
    return " ".join(_SHORT.get(word, word) for word in words)
