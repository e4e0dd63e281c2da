"""A match as a conversation: what has happened, how things stand, and what may be done."""

import contextlib
import time
from collections.abc import Callable

from msgspec.structs import replace

from cardecs._util.text import listed
from cardecs.cards.card import Card
from cardecs.cards.spelling import Spellings
from cardecs.errors import InputError, RefusedError
from cardecs.protocol.client import Client
from cardecs.protocol.gestures import After, Amount, Form, PickAny
from cardecs.protocol.messages import Answer, Connection, Notice, Opening
from cardecs.protocol.names import seat_name
from cardecs.protocol.replica import Place, Replica
from cardecs.protocol.requests import Ask, Choose, Do, Read
from cardecs.protocol.views import View
from cardecs.terminal.asking import CANCELLED, ask_amount, ask_fields
from cardecs.terminal.button_box import box_lines
from cardecs.terminal.choices import Choice, Group, choices_of, keypad, listing, takes_numbers
from cardecs.terminal.console import Console
from cardecs.terminal.describing import standings_lines, table_lines

_WAY_BACK = "Type earlier 1 to go back to it."
_WAY_OUT = "Type new for one that counts."
_MOST_STEPS_UNASKED = 500
_WAIT_TO_BE_LOOKED_AT = 1.0
"""A game that waits this many seconds means its table to be seen."""


def _words(entries: list[Choice | Group]) -> list[str]:
    return [entry.words for entry in entries]


def _typed_lines(entries: list[Choice | Group], *, has_box: bool) -> list[str]:
    """For a list that has no numbers. Words that say what to type stand as they are."""
    plain = [e.words for e in entries if isinstance(e, Choice) and not e.asks_for_a_number]
    lines = [f"{entry.words}." for entry in entries if entry.words not in plain]
    return lines + [f"{'Or type' if lines or has_box else 'Type'} {listed(plain, 'or')}."] * bool(
        plain
    )


class Conversation:
    """`wait` lets the match get on with a request that it did not answer at once."""

    def __init__(self, console: Console, connection: Connection, wait: Callable[[], None]) -> None:
        self.console = console
        self.is_brief = False
        self.numbered: list[Choice | Group] = []
        self.is_stale = True
        self._shown: list[str] = []
        self._shown_at = time.monotonic()
        self._untold: list[str] = []
        self.connect(connection, wait)

    def connect(self, connection: Connection, wait: Callable[[], None]) -> None:
        self._wait = wait
        self.client = Client(connection)
        self._opening: Opening | None = None
        self._listen()

    @property
    def seat(self) -> int:
        return self.client.prompt.seat or 0

    @property
    def view(self) -> View:
        return self.replica.view(self.seat)

    @property
    def choices(self) -> list[Choice]:
        return choices_of(self.client.prompt.offers, self.replica.piles, self.replica.places())

    @property
    def legal(self) -> list[Choice]:
        return [choice for choice in self.choices if choice.refusal is None]

    def name_of(self, seat: int) -> str:
        return seat_name(self.replica.status, seat)

    def place_of(self, spelling: str) -> Place | None:
        """The first card in view that is called this."""
        spellings, seen = Spellings(), {}
        for place in self.replica.places().values():
            if (card := place.view.card) is not None and card.code not in seen:
                spellings.add(card)
                seen[card.code] = place
        with contextlib.suppress(InputError):
            return seen.get(spellings.card(spelling).code)
        return None

    def card_called(self, spelling: str) -> Card | None:
        return None if (place := self.place_of(spelling)) is None else place.view.card

    def ask(self, ask: Ask) -> Answer:
        """Wait for the answer, and raise it if it is a refusal."""
        answers: list[Answer] = []
        try:
            self.client.ask(ask, answers.append)
            while not answers:
                self._wait()
                self.client.listen()
        finally:
            self._listen()
        if answers[0].refusal is not None:
            raise RefusedError(answers[0].refusal)
        return answers[0]

    def await_the_deal(self) -> None:
        news = None
        while (seeking := self.client.activity.seeking) is not None:
            self.console.say(*[seeking] * (seeking != news))
            news = seeking
            self._wait()
            self._listen()

    def catch_up(self) -> None:
        """Play on until a person has something to decide, and tell them how things stand."""
        self.is_stale = False
        self.console.say(*self._untold)
        self._untold, last = [], self.replica.status.moves + _MOST_STEPS_UNASKED
        try:
            for _ in range(_MOST_STEPS_UNASKED):
                if self.replica.status.moves >= last or not self._step():
                    break
        finally:
            self._tell_news()
        self.show_table(only_changes=self.is_brief)
        self.show_choices(only_changes=self.is_brief)

    def show_table(self, *, only_changes: bool = False) -> None:
        before, self._shown = self._shown if only_changes else [], table_lines(self.view)
        self.console.say("", *(line for line in self._shown if line not in before))

    def show_choices(self, *, only_changes: bool = False) -> None:
        prompt, status, legal = self.client.prompt, self.replica.status, self.legal
        entries = listing(legal)
        self._shown_at = time.monotonic()
        is_typed = takes_numbers(self.choices) or (len(legal) == 1 and legal[0].has(PickAny))
        if only_changes and entries and _words(entries) == _words(self.numbered):
            self.numbered = entries
            return
        self.console.say("", *box_lines(legal))
        self.number([] if is_typed else entries)
        if is_typed:
            self.console.say(*_typed_lines(entries, has_box=any(c.cell for c in legal)))
        if keys := [key for choice in keypad(legal) for key in choice.keys]:
            self.console.say(f"Or type press and any of these keys: {' '.join(keys)}")
        if status.over:
            self.console.say(*standings_lines(status, prompt.standings, self.client.opening.own))
            ways = "new or quit" if self.client.opening.own else "quit"
            self.console.say(f"{prompt.ending} Type {ways}.")
        elif prompt.computer is not None and self.client.room is None:
            self.console.say("The computer has more to play. Enter lets it.")
        elif not legal:
            self.console.say(f"{prompt.stuck or 'There is no move left.'} Type undo or new.")
        elif (wait := self.soonest_wait(legal)) is not None:
            self.console.say(f"Enter alone waits: {wait.words.removeprefix('Wait: ')}.")

    def number(self, entries: list[Choice | Group]) -> None:
        self.numbered = entries
        self.console.say(*(f"{n}. {entry.words}" for n, entry in enumerate(entries, 1)))

    def soonest_wait(self, legal: list[Choice]) -> Choice | None:
        waits = [(after.seconds, c) for c in legal if (after := c.gesture(After)) is not None]
        return min(waits, key=lambda wait: wait[0])[1] if waits else None

    def choose(self, choice: Choice, how_much: str = "") -> None:
        if choice.refusal is not None:
            raise RefusedError(choice.refusal)
        ask = Choose(choice.offer.id, cards=choice.picked)
        if (amount := choice.gesture(Amount)) is not None:
            ask = replace(ask, amount=ask_amount(self.console, amount, how_much))
        elif (form := choice.gesture(Form)) is not None:
            ask = replace(ask, fields=ask_fields(self.console, form))
        ask = replace(ask, seconds=time.monotonic() - self._shown_at)
        if (question := self.ask(ask).question) is not None:
            if not self.console.agrees(question):
                raise RefusedError(CANCELLED)
            self.ask(replace(ask, is_sure=True))
        self.is_stale = True

    def _step(self) -> bool:
        """Do one thing that needs no decision. False if there is none."""
        prompt = self.client.prompt
        if prompt.computer is not None:
            self.ask(Do("hurry"))
            return self.client.prompt is not prompt
        if (person := prompt.next_person) is not None:
            if not self.client.opening.is_curtained:
                self._tell_news()
                self.console.ask(f"{self.name_of(self.seat)}, press Enter and pass the screen on.")
                self.console.scroll_away()
            self.console.ask(f"{self.name_of(person)}, press Enter when only you can see.")
            self.ask(Do("hand-over"))
            self._shown, self.numbered = [], []
            return True
        legal = self.legal
        wait = self.soonest_wait(legal)
        if wait is None or not all(c.has(After) or c.is_aside for c in legal):
            return False
        seconds = (wait.gesture(After) or After(0)).seconds
        if seconds >= _WAIT_TO_BE_LOOKED_AT:
            self._tell_news()
            self.show_table(only_changes=True)
        self.ask(Choose(wait.offer.id, is_sure=True, seconds=seconds))
        return True

    def _listen(self) -> None:
        self.client.listen()
        self._follow()

    def _follow(self) -> None:
        """Take up what the client has heard."""
        client = self.client
        if client.opening is not self._opening:
            if self._opening is None or client.opening.table != self._opening.table:
                self._begin(client.opening)
            self._opening, self.replica = client.opening, Replica(client.updates[0])
        while client.updates:
            self.replica.apply(client.updates.pop(0))
        self._tell_notices()

    def _tell_notices(self) -> None:
        news = self.client.news
        self.console.say(*(n.text for n in news if isinstance(n, Notice) and n.is_trouble))
        news.clear()

    def _begin(self, opening: Opening) -> None:
        self.client.ask(Read("news"))
        self._untold = opening.storage.news(_WAY_BACK, _WAY_OUT)
        self._shown, self.numbered, self.is_stale = [], [], True

    def _tell_news(self) -> None:
        if news := self.ask(Read("news")).text:
            self.console.say(*news.split("\n"))
