"""What the seats are called."""

from cardecs.components.layout import Label
from cardecs.rules.views import Status

_SHORT = 6


def player(seat: int) -> str:
    """People count from 1."""
    return f"Player {seat + 1}"


def seat_name(status: Status, seat: int, reader: int | None = None) -> str:
    """The seat's `Label`, if the game has given it one."""
    if (label := status.seats[seat].get(Label)) is not None and label.text.strip():
        return label.text
    return "You" if seat == reader else player(seat)


def short_name(status: Status, seat: int) -> str:
    """For the top bar: the last word of the seat's name if that fits, or else 'P2'."""
    word = seat_name(status, seat).split()[-1]
    return word if word.isalpha() and word != "You" and len(word) <= _SHORT else f"P{seat + 1}"


def winners_named(status: Status, reader: int | None) -> str | None:
    """The title of a game's ending, or None unless its one winner has a name."""
    if len(status.winners) != 1 or status.seats[status.winners[0]].get(Label) is None:
        return None
    name = seat_name(status, status.winners[0], reader)
    return "You win" if name == "You" else f"{name} wins"
