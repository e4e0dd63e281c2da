"""What a server and its guests say about a hosted table, apart from the game on it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

LONGEST_TALK = 300
ASKED_TO_AGREE = "The others have been asked to agree."
"""The refusal of a request that has not been carried out yet, but may be."""


class Hello(Struct, frozen=True, omit_defaults=True):
    """A connection's first message. The client makes up both of its secrets.

    `token` is who the guest is, and holds their seat. `session` is the same for as long as the ids
    of requests go on rising. Revisions and offers are numbered from above `after`.
    """

    token: Annotated[str, Meta(min_length=32, max_length=128)]
    session: Annotated[str, Meta(min_length=8, max_length=32)]
    name: Annotated[str, Meta(max_length=200)] = ""
    watch: bool = False
    after: Annotated[int, Meta(ge=0, le=2**40)] = 0
    is_a_bot: bool = False


class Chair(Struct, frozen=True, omit_defaults=True):
    """Who has a seat. `seconds` are left on their turn clock, if it is running."""

    holder: Literal["nobody", "person", "computer"] = "nobody"
    name: str = ""
    is_connected: bool = False
    has_substitute: bool = False
    seconds: int | None = None

    @property
    def state(self) -> str:
        if self.holder != "person":
            return "free" if self.holder == "nobody" else "the computer"
        if self.is_connected:
            return "here"
        return "away, and the computer plays for them" if self.has_substitute else "away"


class Proposal(Struct, frozen=True, omit_defaults=True):
    """Something that one player has asked for, and the seats that are yet to agree."""

    number: int
    text: str
    awaited: tuple[int, ...]


class _Message(Struct, frozen=True, omit_defaults=True, tag=str.lower):
    pass


class Roster(_Message, frozen=True):
    """Who is at the table. `seat` is the viewer's own, and `host` the one that may start the game.

    Once the game is over, `result` is the line that `cardecs replay --json` prints for it. A client
    sets `is_cut_off` itself, while it has no connection.
    """

    title: str = ""
    link: str = ""
    chairs: tuple[Chair, ...] = ()
    seat: int | None = None
    host: int | None = None
    has_started: bool = False
    watchers: tuple[str, ...] = ()
    proposal: Proposal | None = None
    result: str = ""
    is_cut_off: bool = False

    @property
    def viewer_is_host(self) -> bool:
        return self.seat is not None and self.seat == self.host

    @property
    def asks_me(self) -> bool:
        return self.proposal is not None and self.seat in self.proposal.awaited


class Talk(_Message, frozen=True):
    """A line of table talk. Its `number` only goes up, so that none is shown twice."""

    number: int
    name: str
    text: str


class Goodbye(_Message, frozen=True):
    """The server's last message. Unless it `is_final`, the client may connect again."""

    reason: str
    is_final: bool = False


def comings_and_goings(before: Roster | None, room: Roster) -> list[str]:
    """Sentences for what has changed among the other people."""
    news = []
    for seat, (was, chair) in enumerate(
        zip(before.chairs if before else (), room.chairs, strict=False)
    ):
        if seat == room.seat or "person" not in (was.holder, chair.holder):
            continue
        if was.holder != "person":
            news.append(f"{chair.name} sits down.")
        elif chair.holder != "person":
            news.append(f"{was.name} gives up a seat.")
        elif chair.has_substitute > was.has_substitute:
            news.append(f"The computer plays for {chair.name}, until they are back.")
        elif chair.is_connected != was.is_connected:
            news.append(f"{chair.name} is {'back' if chair.is_connected else 'away'}.")
    return news
