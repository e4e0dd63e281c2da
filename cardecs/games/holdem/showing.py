"""What is only shown, and alike to all: the button, the winning cards and the dealer's calls."""

import cardecs as cx
from cardecs import kits
from cardecs.games.holdem.betting import Undecided
from cardecs.games.holdem.dealing import hole, shown_hands
from cardecs.games.holdem.moves import Show
from cardecs.games.holdem.plates import GOLD, TEXT, Retold, cast_of
from cardecs.kits import Settled, best_five, poker_name


class Display(kits.BettingDisplay):
    def announce(self, table: cx.Table, call: cx.Event) -> None:
        super().announce(table, Retold(call, cast_of(table)))

    def show_stacks(self, table: cx.Table) -> None:
        """They are on the seats' plates."""

    def show_pots(self, table: cx.Table, total: str, sides: str) -> None:
        super().show_pots(table, total, "")
        if sides:
            table["news"].set(cx.Badge(sides, TEXT, side="below", size=12))
        else:
            table["news"].remove(cx.Badge)


DISPLAY = Display()


def move_the_button(table: cx.Table, event: cx.Event) -> None:
    button = table.dealer.button
    holder = next((pile for pile in table.piles("button") if pile.chips), button)
    if holder is button:
        button.update(cx.Chips, amount=1)
    else:
        table.pay(holder, button, 1)


def show_the_best_hand(table: cx.Table, event: cx.Event) -> None:
    board, values, won = table["board"].cards, shown_hands(table), table.need(Settled).won
    _outline_the_slots(table, len(board))
    for seat in values:
        if values[seat] == max(values.values()) and won[seat]:
            for card in best_five([*board, *hole(table, seat)]):
                card.set(cx.Spotlight())
            name = poker_name(values[seat])
            table["news"].set(cx.Badge(name[0].upper() + name[1:], GOLD, side="below", size=15))


def clear_the_result(table: cx.Table, event: cx.Event) -> None:
    for card, _ in table.query(cx.Spotlight):
        card.remove(cx.Spotlight)
    _outline_the_slots(table, 0)
    for pile in (*table.piles("bet"), table["news"]):
        pile.remove(cx.Badge)
    table.remove(cx.Caption)
    table.set(cx.Label("Shuffling."))


def show_turn(table: cx.Table, event: cx.Event) -> None:
    if table.get(Undecided):
        DISPLAY.announce(table, cx.Said("The history does not say who won."))
    elif isinstance(event, cx.Acted) and isinstance(event.action, Show) and not table.get(Settled):
        verb = "muck" if event.action.muck else "do not show" if event.action.hidden else "show"
        DISPLAY.announce(table, cx.Said(verb, (event.seat,)))


def _outline_the_slots(table: cx.Table, filled: int) -> None:
    """An outline would peep out from under a card that is raised."""
    for place, slot in enumerate(table.piles("slot")):
        slot.set(cx.Mark(outline=place >= filled))
