"""Drafting: everyone keeps a card in secret, and the hands go round."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal

import cardecs as cx
from cardecs.kits.dealing import seat_piles

Side = Literal["left", "right"]

_SECONDS_ON_SHOW = 1.0


class Draft(cx.Step):
    """Everyone picks `count` cards in secret, the picks are shown together, and the hands pass on.

    It goes on until the hands hold no more than `leave`. The picks go to each player's pile of the
    group `into`, and `then(table, player, card)` runs for each, from the dealer's left. The hands
    go `to` the "left" or the "right", and a list of these is gone through round by round.
    """

    name = "draft"

    def __init__(
        self,
        count: cx.Varying[int] = 1,
        *,
        to: cx.Varying[Side | Sequence[Side]] = "left",
        into: str = "kept",
        leave: cx.Varying[int] = 0,
        then: Callable[[cx.Table, cx.Player, cx.TableCard], cx.StepLike] | None = None,
    ) -> None:
        self._count, self._to, self._into = count, to, into
        self._leave, self._then = leave, then

    def prepare(self, table: cx.Table) -> None:
        spread = cx.Zone("front"), cx.Fan.right(), cx.Face()
        seat_piles(table, self._into, *spread, cx.Browsable())
        seat_piles(table, "picked", *spread, cx.Private())

    def parts(self) -> Iterable[cx.StepLike]:
        one = cx.Ask.play(self._wording, to="picked")
        some = cx.Ask.cards(self._wording, count=self._picks, to="picked", button="Keep")
        pick = cx.If(lambda table, player: self._picks(table, player) == 1, one, otherwise=some)
        return (
            cx.Repeat(
                cx.Together(cx.If(self._has_a_choice, pick, otherwise=self._take_the_last)),
                self._reveal,
                cx.InTurn(cx.Repeat(self._keep_one, until=lambda _, player: not player.picked)),
                self._pass_on,
                until=self._is_over,
            ),
        )

    def _is_over(self, table: cx.Table) -> bool:
        return all(self._picks(table, player) == 0 for player in table.players)

    def _picks(self, table: cx.Table, player: cx.Player) -> int:
        spare = len(player.hand) - cx.value_of(self._leave, table, player)
        return max(0, min(cx.value_of(self._count, table, player), spare))

    def _has_a_choice(self, table: cx.Table, player: cx.Player) -> bool:
        return 0 < self._picks(table, player) < len(player.hand)

    def _take_the_last(self, table: cx.Table, player: cx.Player) -> None:
        if self._picks(table, player):
            table.move(player.hand, player.picked)

    def _side(self, table: cx.Table) -> str:
        to = cx.value_of(self._to, table)
        sides = list(to) if isinstance(to, list | tuple) else [to]
        if not sides or not all(side in ("left", "right") for side in sides):
            raise cx.SetupError(f"A draft cannot pass to {to!r}. Give 'left', 'right' or a list.")
        return str(sides[(table.round - 1) % len(sides)])

    def _wording(self, table: cx.Table, player: cx.Player) -> str:
        count = self._picks(table, player)
        keep = "Keep a card." if count == 1 else f"Keep {count} cards."
        goes_on = len(player.hand) - count > cx.value_of(self._leave, table, player)
        return keep + f" The rest go {self._side(table)}." * (goes_on and table.seats > 2)

    def _reveal(self, table: cx.Table) -> None:
        for pile in table.piles("picked"):
            pile.remove(cx.Private)
        table.emit(cx.Pause(_SECONDS_ON_SHOW))

    def _keep_one(self, table: cx.Table, player: cx.Player) -> cx.StepLike:
        card = player.picked.cards[0]
        table.move(card, f"{self._into}-{player.seat}")
        return None if self._then is None else self._then(table, player, card)

    def _pass_on(self, table: cx.Table) -> None:
        for pile in table.piles("picked"):
            pile.set(cx.Private())
        if self._is_over(table) or table.seats == 1:
            return
        # The first hand waits on the table, so that each of the others goes to an empty one.
        giver, *others = table.players
        others = others[::-1] if self._side(table) == "left" else others
        waiting = others[-1].picked
        table.move(giver.hand, waiting)
        for player in others:
            table.move(player.hand, giver.hand)
            giver = player
        table.move(waiting, giver.hand)
