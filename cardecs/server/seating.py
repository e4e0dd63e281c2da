"""Who holds each seat of a hosted table."""

import itertools

from msgspec.structs import replace

from cardecs.errors import RefusedError
from cardecs.protocol.names import LONGEST_NAME, player
from cardecs.server.rows import Guest


class Seating:
    """`guests` are by seat. Each change makes a new tuple, by which the room knows to store it."""

    def __init__(self, guests: tuple[Guest | None, ...]) -> None:
        self.guests = guests

    @property
    def people(self) -> dict[int, Guest]:
        return {seat: guest for seat, guest in enumerate(self.guests) if guest}

    @property
    def free(self) -> list[int]:
        return [seat for seat, guest in enumerate(self.guests) if guest is None]

    def seat_of(self, key: str) -> int | None:
        return next((n for n, guest in enumerate(self.guests) if guest and guest.key == key), None)

    def sit(self, key: str, name: str, seat: int) -> None:
        if seat not in self.free:
            taken = 0 <= seat < len(self.guests)
            raise RefusedError("That seat is taken." if taken else "There is no such seat.")
        if (old := self.seat_of(key)) is not None:
            guest = self.people[old]
            name = "" if guest.name == player(old) else guest.name
            order = guest.order
            self.put(old, None)
        else:
            order = 1 + max((guest.order for guest in self.people.values()), default=-1)
        self.put(seat, Guest(key, self.unlike_the_others(name or player(seat)), order))

    def put(self, seat: int, guest: Guest | None) -> None:
        self.guests = (*self.guests[:seat], guest, *self.guests[seat + 1 :])

    def rename(self, seat: int, name: str) -> None:
        if (guest := self.people[seat]).name != name:
            self.put(seat, None)
            self.put(seat, replace(guest, name=self.unlike_the_others(name)))

    def set_substitute(self, seat: int, has_one: bool) -> None:
        if (guest := self.people[seat]).has_substitute != has_one:
            self.put(seat, replace(guest, has_substitute=has_one))

    def unlike_the_others(self, name: str) -> str:
        taken = {guest.name.casefold() for guest in self.people.values()}
        numbered = (f"{name[: LONGEST_NAME - 4]} {n}" for n in itertools.count(2))
        return next(n for n in itertools.chain([name], numbered) if n.casefold() not in taken)
