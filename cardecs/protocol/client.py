"""A viewer's end of a connection: what it was last told, and the answers that it awaits."""

from collections.abc import Callable, Iterable

from cardecs.protocol.messages import (
    Activity,
    Answer,
    Connection,
    Message,
    Notice,
    Opening,
    Prompt,
    Reach,
)
from cardecs.protocol.offers import Offers
from cardecs.protocol.requests import Ask, Request
from cardecs.protocol.rooms import Roster, Talk
from cardecs.protocol.update import Update


class Client:
    """All that a window or a terminal knows of a match. Its owner takes `updates` and `news`."""

    offers: Offers

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._waiting: dict[int, Callable[[Answer], None]] = {}
        self._asked = 0
        self._held: list[Message] = []
        self.is_open = False
        """False until the first view has come."""
        self.raised: BaseException | None = None
        """The last error of the rules, which only a match in this process passes on."""
        self._begin(Opening())
        self.news: list[Notice | Reach | Talk] = []
        self.room: Roster | None = None
        """Who is there, if the table is a hosted one."""

    def ask(
        self, ask: Ask, then: Callable[[Answer], None] | None = None, revision: int | None = None
    ) -> None:
        """`then` gets the answer, at once from a match in this process.

        `revision` is the one that the player was shown, by default the latest.
        """
        self._asked += 1
        if then is not None:
            self._waiting[self._asked] = then
        shown = self.prompt.revision if revision is None else revision
        try:
            self._connection.send(Request(self._asked, shown, ask))
        except BaseException as error:
            self.raised = error
            self._waiting.pop(self._asked, None)
            raise
        self.listen()

    def close(self) -> None:
        self._connection.close()

    def listen(self) -> None:
        """Take in whatever has come."""
        if not (received := self._connection.receive()):
            return
        answers = []
        for message in self._whole_views(received):
            match message:
                case Update():
                    self.updates.append(message)
                case Prompt():
                    self.prompt, self.offers = message, Offers(message, self.offers)
                case Activity():
                    self.activity = message
                case Opening():
                    self._begin(message)
                    self.is_open = True
                case Answer():
                    answers.append(message)
                case Roster():
                    self.room = message
                case Notice() | Reach() | Talk():
                    self.news.append(message)
        # Last, since one may ask again.
        for answer in answers:
            if (then := self._waiting.pop(answer.id, None)) is not None:
                then(answer)

    def _whole_views(self, received: Iterable[Message]) -> list[Message]:
        """An opening waits for its first prompt, so that nobody draws half of a new view."""
        messages: list[Message] = []
        for message in received:
            (self._held if self._held or isinstance(message, Opening) else messages).append(message)
            if isinstance(message, Prompt):
                messages, self._held = messages + self._held, []
        return messages

    def _begin(self, opening: Opening) -> None:
        self.opening = opening
        self.updates: list[Update] = []
        self.prompt = Prompt()
        self.offers = Offers(self.prompt)
        self.activity = Activity()
