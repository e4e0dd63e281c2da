"""A hosted table as text: what others do is told as it happens, while a line is being typed."""

import contextlib
import functools
import queue
import sys
import threading
from collections.abc import Callable

from cardecs._util.text import listed, unknown
from cardecs.errors import InputError, RefusedError
from cardecs.protocol.gestures import After
from cardecs.protocol.messages import Answer, Notice, Opening, Prompt
from cardecs.protocol.names import NO_SEAT
from cardecs.protocol.requests import Ask, Read, Say, Sit, Start, Substitute, Vote
from cardecs.protocol.rooms import Roster, Talk, comings_and_goings
from cardecs.remote.connection import NO_CONNECTION, RemoteConnection
from cardecs.terminal.console import Console, Quit
from cardecs.terminal.conversation import Conversation
from cardecs.terminal.playing import attempt, obey

_HELP = """\
say WORDS: talk to the table. who: everyone who is here.
sit NUMBER, stand, start: before the game, take a seat, watch, or as the host begin.
agree, refuse: answer another's request for an undo or a new deal.
substitute NAME: have the computer play for someone who is away."""
_POLL = 0.05
_WARNING_SECONDS = 10


class LiveConsole(Console):
    """Reads on a thread, so that the next line can be looked at without waiting for it."""

    def __init__(self) -> None:
        standard = Console.standard()
        super().__init__(sys.stdin, sys.stdout)
        self._lines: queue.Queue[str] = queue.Queue(100)
        self._next: str | None = None
        threading.Thread(target=self._fill, args=[standard], daemon=True).start()

    def peek(self) -> str | None:
        """The next line if it has come, which is empty at the end of the input."""
        with contextlib.suppress(queue.Empty):
            self._next = self._lines.get_nowait() if self._next is None else self._next
        return self._next

    def take(self) -> str:
        """The next line. A person has typed it already, so needs no prompt."""
        return self.ask("" if self.is_a_person else ">")

    def _read(self) -> str:
        line = self._lines.get() if self._next is None else self._next
        self._next = None if line else line
        return line

    def _fill(self, source: Console) -> None:
        while line := source._read():
            self._lines.put(line)
        self._lines.put("")


class HostedConversation(Conversation):
    """The server moves for the computer and keeps the time, so this only tells what it hears."""

    def __init__(self, console: LiveConsole, connection: RemoteConnection) -> None:
        self._room: Roster | None = None
        self._told: Prompt | None = None
        self._talked = 0
        self._had_a_choice: object = None
        self._is_reading_news = False
        super().__init__(console, connection, functools.partial(self._idle, console, connection))

    @property
    def room(self) -> Roster:
        return self.client.room or Roster()

    @property
    def seat(self) -> int:
        return NO_SEAT if (seat := self.client.prompt.seat) is None else seat

    @property
    def has_a_choice(self) -> bool:
        legal = self.legal if self.client.prompt.seat is not None else []
        return not all(choice.has(After) for choice in legal)

    def hear(self) -> None:
        self._listen()
        if self.room.has_started and (self.is_stale or self.client.prompt is not self._told):
            self.catch_up()

    def ask(self, ask: Ask) -> Answer:
        """A person is not left waiting for a server that is known to be down."""
        if self.room.is_cut_off and self.console.is_a_person:
            raise RefusedError(NO_CONNECTION)
        return super().ask(ask)

    def catch_up(self) -> None:
        self._told = None
        while self._told is not self.client.prompt:
            self._told = self.client.prompt
            self._tell_news()
        prompt, is_over = self.client.prompt, self.replica.status.over
        choices = (
            [offer for offer in prompt.offers if not offer.refusal] if self.has_a_choice else []
        )
        shows = (choices or is_over) and (self.is_stale or (choices, is_over) != self._had_a_choice)
        if shows or not self._shown:
            self.show_table(only_changes=self.is_brief)
        if shows:
            self.show_choices(only_changes=self.is_brief)
        elif not choices:
            self.numbered = []
        self.is_stale, self._had_a_choice = False, (choices, is_over)

    def show_choices(self, *, only_changes: bool = False) -> None:
        if self.has_a_choice or self.replica.status.over:
            super().show_choices(only_changes=only_changes)
        else:
            self.console.say(self.client.prompt.why_not or "There is nothing for you to do yet.")

    def show_who(self) -> None:
        room = self.room
        for seat, chair in enumerate(room.chairs):
            marks = [chair.state, *["you"] * (seat == room.seat), *["host"] * (seat == room.host)]
            self.console.say(
                f"Seat {seat + 1}: {chair.name} ({', '.join(marks)})".replace("  ", " ")
            )
        self.console.say(*[f"Watching: {listed(room.watchers)}"] * bool(room.watchers))

    def _idle(self, console: LiveConsole, connection: RemoteConnection) -> None:
        """An answer may never come, so a person is told why, and may leave."""
        self._tell_notices()
        is_down = self.room.is_cut_off or not self.client.is_open
        if is_down and console.is_a_person and _means_to_leave(console.peek()):
            raise Quit
        connection.wait(_POLL)

    def _listen(self) -> None:
        client = self.client
        client.listen()
        while not client.is_open:
            self._wait()
            client.listen()
        self._tell_notices()
        is_new = client.opening is not self._opening
        if is_new:
            # A new connection may open at the same table, and its news must be begun again.
            self._opening = None
        self._follow()
        self._follow_the_room()
        if is_new:
            # Last, since asking also listens, and another opening may have come.
            client.ask(Read("news"))

    def _follow_the_room(self) -> None:
        # Or someone who moves and leaves would be said to move after they had gone.
        if self._room is not self.client.room and not self._is_reading_news:
            before, self._room = self._room, self.room
            self._tell_of_the_room(before, self.room)

    def _tell_news(self) -> None:
        self._is_reading_news = True
        # If the server finds the asking too fast, the news waits there for the next time.
        with contextlib.suppress(RefusedError):
            super()._tell_news()
        self._is_reading_news = False
        self._follow_the_room()

    def _begin(self, opening: Opening) -> None:
        if opening.has_pace and opening.own:
            raise InputError(
                f"{opening.title} is a race in real time, not in turns. Your seat is kept. "
                "Join again without --text."
            )
        self._shown, self.numbered, self.is_stale = [], [], True

    def _tell_notices(self) -> None:
        for news in self.client.news:
            if isinstance(news, Notice):
                self.console.say(news.text)
            elif isinstance(news, Talk) and news.number > self._talked:
                self._talked = news.number
                self.console.say(f"{news.name} says: {news.text}")
        self.client.news.clear()

    def _tell_of_the_room(self, before: Roster | None, room: Roster) -> None:
        say = self.console.say
        if before is None:
            say(f"{room.title}, at {room.link}. Type help for the commands, or rules.")
            self.show_who()
        say(*comings_and_goings(before, room))
        if not room.has_started and (before is None or before.host != room.host):
            say(
                "Type start, and the computer takes the free seats."
                if room.viewer_is_host
                else "Waiting to start."
            )
        if room.proposal and room.asks_me and not (before and before.asks_me):
            say(f"{room.proposal.text} Type agree or refuse.")
        if room.seat is not None and before is not None:
            was, left = (each.chairs[room.seat].seconds for each in (before, room))
            if left is not None and was != left and (was is None or left == _WARNING_SECONDS):
                say(f"You have {left} seconds.")


def play_hosted(connection: RemoteConnection, console: LiveConsole) -> None:
    """Until the player quits. A piped move waits for the seat's turn, and for the server."""
    with contextlib.suppress(Quit, KeyboardInterrupt):
        talk = HostedConversation(console, connection)
        while True:
            talk.hear()
            line = console.peek()
            if line is not None and (console.is_a_person or _is_due(talk, line)):
                attempt(talk, functools.partial(_obey, talk, console.take()))
            else:
                sys.stdout.flush()
                connection.wait(_POLL)


def _is_due(talk: HostedConversation, piped: str) -> bool:
    if piped and _means_to_leave(piped):
        return True
    # A line that was refused would leave the rest of a script one move out of step.
    if piped and talk.room.is_cut_off:
        return False
    return talk.has_a_choice or talk.replica.status.over or _is_for_the_room(talk, piped)


def _means_to_leave(line: str | None) -> bool:
    return line is not None and (not line or line.strip().lower() in ("quit", "exit"))


def _obey(talk: HostedConversation, line: str) -> None:
    first, _, rest = line.partition(" ")
    if not _is_for_the_room(talk, line):
        obey(talk, line)
        talk.console.say(*[_HELP] * (line.lower() in ("help", "?")))
    elif (ask := _WORDS[first.lower()](talk, rest)) is not None:
        talk.ask(ask)


def _is_for_the_room(talk: HostedConversation, line: str) -> bool:
    """A game may have its own "stand" or "refuse"."""
    word = line.strip().lower().partition(" ")[0]
    if word in ("sit", "stand", "start"):
        return not talk.room.has_started
    return talk.room.asks_me if word in ("agree", "refuse") else word in _WORDS


def _sit(talk: HostedConversation, rest: str) -> Ask:
    free = [seat for seat, chair in enumerate(talk.room.chairs) if chair.holder == "nobody"]
    if rest and not (rest.isascii() and rest.isdigit() and len(rest) < 4):
        raise InputError("Type sit and a seat's number, such as: sit 2")
    return Sit(int(rest) - 1 if rest else next(iter(free), 0))


def _vote(talk: HostedConversation, rest: str, *, agrees: bool) -> Ask:
    assert talk.room.proposal is not None
    return Vote(talk.room.proposal.number, agrees)


def _substitute(talk: HostedConversation, rest: str) -> Ask:
    chairs = enumerate(talk.room.chairs)
    away = {c.name.casefold(): n for n, c in chairs if c.holder == "person" and not c.is_connected}
    if not away:
        raise RefusedError("Nobody is away.")
    if (name := rest.casefold() or min(away)) not in away:
        raise InputError(unknown("absent player", rest, away))
    return Substitute(away[name])


_WORDS: dict[str, Callable[[HostedConversation, str], Ask | None]] = {
    "say": lambda talk, rest: Say(rest),
    "who": lambda talk, rest: talk.show_who(),
    "sit": _sit,
    "stand": lambda talk, rest: Sit(None),
    "start": lambda talk, rest: Start(),
    "agree": functools.partial(_vote, agrees=True),
    "refuse": functools.partial(_vote, agrees=False),
    "substitute": _substitute,
}
