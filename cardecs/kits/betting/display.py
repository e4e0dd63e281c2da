"""What the table shows of the betting: each seat's last action, the pots and the dealer's calls."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cardecs as cx
from cardecs.kits.betting.events import BetsCollected, Posted, PotsWon, Wagered
from cardecs.kits.betting.pots import pots_of
from cardecs.kits.betting.state import Betting, BettingState, Seats, Settled

_TEXT = "#f5f1e6"
_DIM = "#8fa398"
_GOLD = "#f2c94c"
_WIN = "#6cc4ff"
_HOT = "#ff9a6c"

Line = tuple[str, Seats, str]


@dataclass(frozen=True)
class Called(cx.Event):
    """The dealer's call. Each line is an opening, and some seats with what they do: 'fold.'"""

    lines: tuple[Line, ...]

    def wording_for(self, viewer: cx.Viewer) -> str:
        return "\n".join(f"{start}{viewer.does(who, what)}." for start, who, what in self.lines)


class BettingDisplay:
    """Shows the bets, stacks and pots, and the dealer's calls. Subclass it to change a part."""

    def install(self, game: cx.Game) -> None:
        """Add the display systems, which `Blinds` asks for."""
        game.display(on=Posted)(self._show_new_hand)
        game.display(on=Wagered)(self._show_move)
        game.display(on=BetsCollected)(self._show_collection)
        game.display(on=PotsWon)(self._show_result)

    def announce(self, table: cx.Table, call: cx.Event) -> None:
        """Put one of the dealer's calls on the status line, and in the log."""
        table.set(cx.Caption(call))
        table.emit(call)

    def show_stacks(self, table: cx.Table) -> None:
        """Put each player's chips on their plate."""
        betting, is_over = Betting.of(table), table.get(Settled) is not None
        for player, stack in zip(table.players, betting.stacks, strict=True):
            is_all_in = not stack and player.seat in betting.live and not is_over
            player.show("Chips", "all in" if is_all_in else betting.spelt(stack))

    def show_pots(self, table: cx.Table, total: str, sides: str) -> None:
        """Label the pot with its `total`, and with its `sides` if it has any. Either may be ''."""
        _badge(table["pot"], sides or total, _TEXT, 14)

    def _show_new_hand(self, table: cx.Table, event: Posted) -> None:
        betting = Betting.of(table)
        self._say(table, [(f"Hand {table.round}. ", betting.order[-1:], "have the button")])
        for seat, bet in enumerate(betting.bets):
            _note(table, seat, betting.spelt(bet) if bet else "", _TEXT)
        self._show_money(table)

    def _show_move(self, table: cx.Table, wagered: Wagered) -> None:
        seat, verb, betting = wagered.seat, wagered.verb, Betting.of(table)
        is_all_in, is_raise = not betting.stacks[seat], verb in ("bet", "raise")
        total = betting.spelt(betting.bets[seat]) if wagered.amount else ""
        color = _HOT if is_all_in else _GOLD if is_raise else _DIM if verb == "fold" else _TEXT
        _note(table, seat, f"{'All in' if is_all_in else verb.title()} {total}".strip(), color)
        amount = betting.spelt(wagered.amount) if verb == "call" else total
        words = f"{verb}{' to' * (verb == 'raise')} {amount}".strip()
        self._say(table, [("", (seat,), words + ", all in" * is_all_in)])
        self._show_money(table)

    def _show_collection(self, table: cx.Table, event: BetsCollected) -> None:
        for pile in table.piles("bet"):
            pile.remove(cx.Badge)
        self._show_money(table)

    def _show_result(self, table: cx.Table, event: PotsWon) -> None:
        settled, betting = table.need(Settled), Betting.of(table)
        self._say(table, _awards(settled, betting, dict(event.hands)))
        self.show_stacks(table)
        self.show_pots(table, f"Rake {betting.spelt(betting.pot)}" if betting.pot else "", "")
        nets = {s: betting.stacks[s] - betting.began[s] for s, won in enumerate(settled.won) if won}
        for seat, net in nets.items():
            # A side pot can be less than its winner put in.
            words = f"Net {'+' * (net > 0)}{betting.spelt(net)}"
            _note(table, seat, words, _WIN if net > 0 else _TEXT)
        table.emit(cx.Sound("win", seats=[seat for seat, net in nets.items() if net > 0]))

    def _show_money(self, table: cx.Table) -> None:
        betting = Betting.of(table)
        pots = [betting.spelt(pot.amount) for pot in pots_of(table)]
        sides = f"Main {pots[0]} · Side {', '.join(pots[1:])}" if len(pots) > 1 else ""
        self.show_pots(table, f"Pot {betting.spelt(betting.pot + sum(betting.bets))}", sides)
        self.show_stacks(table)

    def _say(self, table: cx.Table, lines: Sequence[Line]) -> None:
        self.announce(table, Called(tuple(lines)))


def _awards(settled: Settled, state: BettingState, hands: Mapping[int, str]) -> list[Line]:
    """A sentence for each set of winners, that of the main pot first."""
    if not settled.pots:
        paid = [(seat, won) for seat, won in enumerate(settled.won) if won]
        return [("", (seat,), f"collect {state.spelt(won)}") for seat, won in paid]
    taken: dict[Seats, list[int]] = {}
    for pot in settled.pots:
        taken.setdefault(pot.seats, []).append(pot.amount)
    lines: list[Line] = []
    for seats, amounts in taken.items():
        how = f" with {hands[seats[-1]]}" if seats[-1] in hands else ""
        which = f"{_pot_names(len(amounts), has_main=not lines)}: " * (len(taken) > 1)
        verb = "split" if len(seats) > 1 else "win"
        lines.append((which, seats, f"{verb} {state.spelt(sum(amounts))}{how}"))
    return lines


def _pot_names(count: int, has_main: bool) -> str:
    if has_main:
        return "Main pot" if count == 1 else "Main and side pots"
    return "Side pot" if count == 1 else "Side pots"


def _note(table: cx.Table, seat: int, text: str, color: str) -> None:
    _badge(table[f"bet-{seat}"], text, color, 12)


def _badge(pile: cx.Pile, text: str, color: str, size: float) -> None:
    if text:
        pile.set(cx.Badge(text, color, side="below", size=size))
    else:
        pile.remove(cx.Badge)
