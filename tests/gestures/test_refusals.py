"""A card that a game's own action plays is refused in that action's words."""

from dataclasses import dataclass

import pytest

import cardecs as cx

game = cx.Game("leading", hints=False)


@game.setup
def lay_out(table):
    table.pile("hand", cx.Position(0, -2), cx.Hand(), cx.Face(), cards=cx.standard_deck(ranks=[1]))
    table.pile("trick", cx.Position(0, 0), cx.Face())
    table.pile("aside", cx.Position(2, 0), cx.Face(), cards=cx.standard_deck(ranks=[2]))


@game.action
@dataclass(frozen=True)
class Lead(cx.Action):
    card: str

    @classmethod
    def offer(cls, table, seat):
        return [cls(card.code) for card in table["hand"] if card.code != "AD"]

    def refusal(self, table, seat):
        return "Hearts are not broken." if self.card == "AH" else super().refusal(table, seat)

    def gesture(self, table, seat):
        return cx.Drag([table.card(self.card)], table["trick"])

    def apply(self, table, seat):
        table.move(table.card(self.card), "trick")


@pytest.mark.parametrize(
    ("card", "to", "reason"),
    [
        ("AH", None, "Hearts are not broken."),
        ("AH", "trick", "Hearts are not broken."),
        ("AH", "aside", "Hearts are not broken."),
        ("AD", None, "The ace of diamonds cannot be played now."),
        ("AD", "trick", "The ace of diamonds cannot be played now."),
        ("AS", "aside", "That card cannot go there."),
        ("aside", None, "Cards cannot be taken from the aside."),
    ],
)
def test_a_tap_or_a_drag_that_plays_nothing_gives_the_true_reason(drive, card, to, reason):
    driver = drive(game, size=(320, 240))
    if to is None:
        driver.tap(card)
    else:
        driver.drag(card, to)
    assert reason in driver.words
    assert driver.table.actions == []
