"""Passing cards from hand to hand, and exchanging them with a pile."""

import functools
from collections.abc import Iterable, Sequence

import cardecs as cx
from cardecs.kits.dealing import seat_piles
from cardecs.kits.inference import narrow_imagination, note_only_in

Direction = str | int | None

_SECONDS_ON_SHOW = 1.6


class Pass(cx.Step):
    """Everyone picks `count` cards in secret, and then all are passed at once.

    `to` is "left", "right", "across", a number of seats to the left, or None for no pass. A list
    of these is gone through round by round. The cards that a player gets stand out for a moment.
    With `by`, that player alone passes.
    """

    name = "pass"

    def __init__(
        self,
        count: cx.Varying[int],
        *,
        to: cx.Varying[Direction | Sequence[Direction]] = "left",
        by: cx.Varying[cx.Player | int] | None = None,
    ) -> None:
        self._count, self._to, self._by = count, to, by

    def prepare(self, table: cx.Table) -> None:
        seat_piles(table, "passing", cx.Zone("front"), cx.Fan.right(), cx.Private(), cx.Face())

    def parts(self) -> Iterable[cx.StepLike]:
        pick = cx.Ask.cards(self._wording, count=self._count, to="passing", button="Pass")
        picks = cx.Together(pick) if self._by is None else cx.For(self._by, pick)
        return (cx.If(self._distance, picks, self._exchange),)

    def _distance(self, table: cx.Table) -> int:
        """How many seats to the left the cards go in this round."""
        to = cx.value_of(self._to, table)
        if isinstance(to, Sequence) and not isinstance(to, str):
            to = to[(table.round - 1) % len(to)] if to else None
        named = {"left": 1, "right": -1, "across": table.seats // 2, None: 0}
        if not isinstance(to, int) and to not in named:
            raise cx.SetupError(
                f"Cards cannot be passed to {to!r}. Give 'left', 'right', 'across', None, "
                "or a number of seats to the left."
            )
        return (to if isinstance(to, int) else named[to]) % table.seats

    def _wording(self, table: cx.Table, player: cx.Player) -> str:
        count, seats = min(cx.value_of(self._count, table, player), len(player.hand)), table.seats
        distance = self._distance(table)
        named = {seats / 2: "across", seats - 1: "to the right", 1: "to the left"}
        far = f"{min(distance, seats - distance)} seats to the "
        where = named.get(distance) or far + ("left" if distance < seats / 2 else "right")
        return f"Pass {_some_cards(count)} {where}."

    def _exchange(self, table: cx.Table) -> None:
        distance, passed = self._distance(table), list[cx.TableCard]()
        for player in table.players:
            passed += player.passing
            receiver = table.seat((player.seat + distance) % table.seats)
            # Dealt cards do not wait for each other, so the passes cross in the air.
            table.deal(player.passing, receiver.hand, len(player.passing))
        if table.watched:
            # It must not stay on them, or bots could tell which hidden cards were passed.
            for card in passed:
                card.set(cx.Spotlight())
            table.emit(cx.Pause(_SECONDS_ON_SHOW))
            for card in passed:
                card.remove(cx.Spotlight)


class Exchange(cx.Step):
    """The player takes a pile's cards into their hand, and lays as many face down in their place.

    Bots go on imagining a card that all saw taken in that hand or that pile.
    """

    def __init__(self, pile: str) -> None:
        self._pile = pile

    def install(self, game: cx.Game) -> None:
        narrow_imagination(game)

    def parts(self) -> Iterable[cx.StepLike]:
        return (self._take,)

    def _take(self, table: cx.Table, player: cx.Player) -> cx.StepLike:
        pile = table[self._pile]
        count, seen = len(pile), [card.code for card in pile if card.is_seen_by(player.left.seat)]
        table.move(pile, player.hand)
        wording = f"Discard {_some_cards(count)}."
        then = functools.partial(self._discard, seen)
        return cx.Ask.cards(wording, count=count, then=then, button="Discard") if count else None

    def _discard(
        self, seen: list[str], table: cx.Table, player: cx.Player, cards: list[cx.TableCard]
    ) -> None:
        table.move(cards, self._pile, face_up=False)
        note_only_in([player.hand, table[self._pile]], seen)


def _some_cards(count: int) -> str:
    return "a card" if count == 1 else f"{count} cards"
