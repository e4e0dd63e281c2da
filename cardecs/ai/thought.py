"""One bot's choice in one position, which may be worked out away from the table."""

import contextlib
import hashlib
import threading
from collections.abc import Callable, Sequence
from typing import cast

from cardecs.ai.bots import choose_among, random
from cardecs.authoring.faults import authors_fault
from cardecs.authoring.watchdog import EndlessRule, stopping_endless_rules
from cardecs.cards.chance import Chance
from cardecs.errors import CardecsError, RefusedError
from cardecs.rules.actions import Action, gestures_of
from cardecs.rules.decision import Bot
from cardecs.rules.engine import engine_of, history_of
from cardecs.rules.flow.picking import Select
from cardecs.rules.gestures import After, Drag
from cardecs.rules.record import require_recordable
from cardecs.rules.table import Table
from cardecs.rules.viewer import spoken_of


class Thought:
    """One bot's choice in one position. Read it once `is_done`.

    `aside` thinks on a copy of the table, in a thread. The choice is the same either way.
    """

    def __init__(
        self,
        bot: Bot,
        table: Table,
        seat: int,
        *,
        aside: bool,
        among: Sequence[Action] | None = None,
    ) -> None:
        self.seat = seat
        self._among = among
        self.action: Action | None = None
        self.failure: str | None = None
        """What was wrong with the bot, if `action` is a random one in place of its own."""
        self.reach: tuple[tuple[int, ...], str] | None = None
        """The entities of the cards that the action drags, and the pile that they go to."""
        self.wait: float | None = None
        """The seconds that a timed action asks for."""
        self._done = threading.Event()
        luck = _luck(table, seat)
        if aside:
            # A daemon, so that a bot which never answers cannot keep the program from ending.
            arguments = bot, engine_of(table).copy(), luck, True
            threading.Thread(target=self._think, args=arguments, daemon=True).start()
        else:
            self._think(bot, table, luck)

    def is_done(self, within: float | None = 0.0) -> bool:
        return self._done.wait(within)

    def _think(self, bot: Bot, table: Table, luck: int, aside: bool = False) -> None:
        try:
            with stopping_endless_rules() if aside else contextlib.nullcontext():
                self._choose(bot, table, luck)
        except (Exception, SystemExit, EndlessRule) as error:
            self.failure = _failure(bot, spoken_of(table, self.seat), error)
            self._choose(random, table, luck)
        finally:
            self._done.set()

    def _choose(self, bot: Bot, table: Table, luck: int) -> None:
        legal = table.legal_actions(self.seat) if self._among is None else self._among
        if not legal:
            return
        chance = Chance(luck)
        action = choose_among(legal, bot, table, self.seat, chance)
        if isinstance(action, Select):
            action = _whole_pick(action, bot, table, self.seat, chance)
        require_recordable(action, table, self.seat)
        with contextlib.suppress(RefusedError):
            for gesture in gestures_of(action, table, self.seat):
                if isinstance(gesture, Drag):
                    self.reach = (
                        tuple(card._number for card in gesture.cards),
                        gesture.to.name,
                    )
                elif isinstance(gesture, After):
                    self.wait = gesture.seconds
        self.action = action


Think = Callable[..., Thought]
"""Begins a thought, with the arguments of `Thought`. A server's has it in another process."""


def _whole_pick(first: Select, bot: Bot, table: Table, seat: int, chance: Chance) -> Action:
    """The bot goes on naming cards, on a copy, so that the others see one move."""
    table, action = engine_of(table).copy(), cast(Action, first)
    while isinstance(action, Select):
        if (whole := action.completes(table, seat)) is not None:
            return whole
        table.do(action, seat)
        action = choose_among(table.legal_actions(seat), bot, table, seat, chance)
    return action


def _luck(table: Table, seat: int) -> int:
    """The same after an undo or a resume, and no clue to the table's own seed."""
    history = history_of(table)
    moment = repr((table.seed, history.origin.checkpoint, len(history.done), seat))
    return int.from_bytes(hashlib.blake2b(moment.encode(), digest_size=4).digest())


def _failure(bot: Bot, who: str, error: BaseException) -> str:
    fault = authors_fault(error)
    if isinstance(error, EndlessRule) or (fault is None and isinstance(error, CardecsError)):
        cause = str(error)
    else:
        name = getattr(bot, "__name__", bot)
        cause = f"The bot {name!r} failed: {fault or f'{type(error).__name__}: {error}'}"
    return f"{cause.removesuffix('.')}. {who} moved at random instead."
