"""Claims: a player shows their hand and says how the rest of the tricks will go."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Annotated, Self

import cardecs as cx
from cardecs.kits.dealing import Opened
from cardecs.kits.tricks import Trick, TrickPlay, Tricks, tricks_won

MOST_TRICKS = 13


@dataclass(frozen=True, slots=True)
class Claimed:
    """On the table: the latest claim of this hand, made when the hands held so many `cards`.

    It `is_open` while the other players are being asked.
    """

    seat: int
    tricks: int
    cards: int
    is_open: bool = True


@dataclass(frozen=True)
class Claim(cx.Action):
    """Claim this many of the tricks that are left, and concede the others."""

    tricks: Annotated[int, range(MOST_TRICKS + 1)] = MOST_TRICKS

    @classmethod
    def offer(cls, table: cx.Table, seat: int) -> list[Self]:
        claim = cls(_tricks_left(table))
        return [] if claim.refusal(table, seat) else [claim]

    def refusal(self, table: cx.Table, seat: int) -> str | None:
        claims, last, left = table.running(Claims), table.get(Claimed), _tricks_left(table)
        if claims is None or not claims.allows(table, seat):
            return "You may not claim."
        if left > MOST_TRICKS:
            return f"You can claim once {MOST_TRICKS} tricks are left."
        if last is not None and last.cards == _cards_held(table):
            return "Play a card before another claim is made."
        if not 0 <= self.tricks <= left:
            return f"Claim from 0 to {left} tricks, since no more are left."
        return None

    def apply(self, table: cx.Table, seat: int) -> None:
        hand = table.seat(seat).hand
        if hand.get(cx.Private) is not None:
            hand.remove(cx.Private)
            hand.set(Opened())
        table.set(Claimed(seat, self.tricks, _cards_held(table)))
        table.say(_in_words(table, self.tricks), by=seat)
        table.push(_ASKING)

    def wording(self, table: cx.Table, seat: int) -> str:
        return _in_words(table, self.tricks).capitalize()

    def gesture(self, table: cx.Table, seat: int) -> cx.Form:
        return cx.Form(cx.Button("Claim", style="plain"), submit="Claim")


class Claims(cx.Step):
    """Play these `Tricks`, in which a player whose turn it is may claim. It needs two sides.

    The claimer's hand is shown, and each other player who has cards to choose agrees, or else play
    goes on. Tricks that are agreed count in `tricks_won`. Only those for whom `by` holds may claim.
    """

    def __init__(self, tricks: Tricks, *, by: Callable[..., object] | None = None) -> None:
        self._tricks, self._by = tricks, by

    def parts(self) -> Iterable[cx.StepLike]:
        return cx.Allowing(Claim, self._tricks), _forget

    def prepare(self, table: cx.Table) -> None:
        if len(table.teams) != 2:
            raise cx.SetupError("A claim shares the tricks between two sides. Give Seats(teams=2).")

    def allows(self, table: cx.Table, seat: int) -> bool:
        """Whether the seat is one that may claim."""
        return self._by is None or bool(cx.value_of(self._by, table, seat))


def _tricks_left(table: cx.Table) -> int:
    return max(len(player.hand) for player in table.players if _is_playing(table, player))


def _cards_held(table: cx.Table) -> int:
    return sum(len(player.hand) for player in table.players)


def _is_playing(table: cx.Table, player: cx.Player) -> bool:
    return player.seat in table.need(TrickPlay).seats


def _in_words(table: cx.Table, tricks: int) -> str:
    left = _tricks_left(table)
    rest = "the last trick" if left == 1 else f"the last {left} tricks"
    if tricks in (0, left):
        return f"{'claim' if tricks else 'concede'} {rest}"
    return f"claim {tricks} of {rest}"


def _has_no_say(table: cx.Table, player: cx.Player) -> bool:
    return not _is_playing(table, player) or player.seat == table.need(TrickPlay).dummy


def _is_settled(table: cx.Table) -> bool:
    return not table.need(Claimed).is_open


def _question(table: cx.Table, player: cx.Player) -> str:
    claimed, left = table.need(Claimed), _tricks_left(table)
    is_ours = table.seat(claimed.seat).team == player.team
    ours = claimed.tricks if is_ours else left - claimed.tricks
    return f"The claim gives your side {ours or 'none'} of the {left} left. Do you agree?"


def _dispute(table: cx.Table, player: cx.Player) -> None:
    table.update(Claimed, is_open=False)
    table.say("dispute the claim, so play goes on", by=player)


def _award(table: cx.Table, claimer: cx.Player) -> None:
    claimed, play = table.need(Claimed), table.need(TrickPlay)
    if claimed.is_open:
        winners = [claimer.seat] * claimed.tricks
        winners += [claimer.left.seat] * (_tricks_left(table) - claimed.tricks)
        table.update(TrickPlay, tricks=(*play.tricks, *(Trick((), (), seat) for seat in winners)))
        for player in table.players:
            player.show("Tricks", tricks_won(player if play.dummy is None else _side_of(player)))
        table.say("The claim is agreed")
        table.emit(cx.Pause(1.0))
        table.end_phase()


def _side_of(player: cx.Player) -> list[cx.Player]:
    return player.table.teams[player.team]


def _forget(table: cx.Table) -> None:
    table.remove(Claimed)


_AGREEING = cx.Ask.yes_no(_question, no=_dispute, buttons=("Agree", "Play on"))
_ASKING = cx.Steps(cx.InTurn(_AGREEING, others=True, skip=_has_no_say, until=_is_settled), _award)
