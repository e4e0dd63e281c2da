"""Time in a match: the computer's pauses, timed actions and races, paced by what viewers show."""

from __future__ import annotations

import dataclasses
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from cardecs.ai.thought import Thought
from cardecs.cards.chance import Chance
from cardecs.errors import RefusedError
from cardecs.protocol.messages import GO_SECONDS, START_SECONDS
from cardecs.rules.actions import Action, timed_fields

if TYPE_CHECKING:
    from cardecs.match.channel import Channel
    from cardecs.match.match import Match

_PAUSE = 0.45
"""Of rest before each of the computer's moves, so that the one before it is seen."""
_LONG_THOUGHT = 2.5
_MOST_IN_A_HURRY = 1000
_MOST_MADE_UP = 0.1
"""Seconds by which a wait may be cut short, after one that ran late."""
_HEAD_START = 1.0
_UNEVENNESS = 0.35
"""How far a racer's look or reach may be from half the pace, as a share of that."""
_VAIN_REACH = 0.64


class Racer(Struct):
    """A seat in a race. After `wait` seconds it looks at the table, or plays what it `thought`."""

    wait: float = _HEAD_START
    thought: Thought | None = None


class Clocks:
    """They wait for the seated viewers, or for the spectators where there are none.

    One viewer's dialog stops them only if no other is playing.
    """

    def __init__(self, match: Match) -> None:
        self._match = match
        self._chance = Chance(0)
        self._thought: Thought | None = None
        self._is_hurried = False
        self._since_rest = 0.0
        self._since_action: dict[int, float] = {}
        self._waited: dict[tuple[int, Action], float] = {}
        self._racers: dict[int, Racer] = {}
        self._to_start = START_SECONDS
        self.race: Literal["waiting", "counting", "running"] = "waiting"

    def advance(self, seconds: float) -> None:
        match = self._match
        if match.scene is not None:
            is_waiting = bool(match.scripts.running)
            is_still = is_waiting and all(channel.is_still for channel in self._audience)
            match.scripts.advance(seconds * self._speed, is_still=is_still)
        elif not match.is_replay:
            if match.pace is not None:
                self._count_down(seconds)
            self._pace_the_computer(seconds)
            if match.is_racing and self.race == "running":
                self._run_the_race(seconds)
            if not (self._is_paused or self.awaits_the_start):
                self._keep_time(seconds)

    def hurry(self) -> None:
        """Skip the pauses, until a person is to move."""
        if self._match.scene is not None:
            self._match.scripts.hurry()
        else:
            self._is_hurried = True
            self._pace_the_computer(0.0)

    def skip_countdown(self) -> None:
        self._to_start, self.race = 0.0, "running"

    def forget_position(self) -> None:
        self._thought = None

    def make(self, action: Action, seat: int, seconds: float | None = None) -> None:
        """Make a person's action, with the time since the last one in any `Elapsed` field."""
        seconds = self._since_action.get(seat, 0.0) if seconds is None else seconds
        timed: Any = action
        if times := dict.fromkeys(timed_fields(action), round(seconds * 1000)):
            action = dataclasses.replace(timed, **times)
        self._match.do(action, seat)
        self._since_action[seat] = 0.0

    @property
    def awaits_the_computer(self) -> bool:
        """Whether it has a turn to take, and would disturb nothing that a person is doing."""
        if self._match.computers_seat is None:
            return False
        return not (self._is_paused or any(each.presence.is_handling for each in self._audience))

    @property
    def awaits_the_start(self) -> bool:
        return self._match.is_racing and self._to_start > GO_SECONDS

    @property
    def is_running(self) -> bool:
        """Whether something will happen by itself, once enough time has passed."""
        return (bool(self._waited) or self._match.is_racing) and not self._is_paused

    @property
    def thinking(self) -> int | None:
        """The seat whose bot is keeping everyone waiting."""
        thought = self._thought
        is_slow = thought is not None and self._since_rest >= _LONG_THOUGHT
        return thought.seat if thought and is_slow and not thought.is_done() else None

    @property
    def _audience(self) -> list[Channel]:
        channels = self._match.channels
        if len(channels) == 1:
            return channels
        return [channel for channel in channels if channel.seats] or channels

    @property
    def _speed(self) -> float:
        return min([channel.presence.speed for channel in self._audience], default=1.0)

    @property
    def _is_paused(self) -> bool:
        audience = self._audience
        return bool(audience) and False not in [each.presence.is_paused for each in audience]

    def _pace_the_computer(self, seconds: float) -> None:
        match = self._match
        for _ in range(_MOST_IN_A_HURRY):
            if not self.awaits_the_computer or (seat := match.computers_seat) is None:
                self._since_rest, self._is_hurried = 0.0, False
                return
            is_still = all(channel.is_still for channel in self._audience)
            self._since_rest = self._since_rest + seconds if is_still else 0.0
            rest = self._since_rest * self._speed
            # In a thread, the bot starts at once, and thinks while the last move is being shown.
            if not (match.thinks_aside or self._is_hurried or rest >= _PAUSE):
                return
            thought = self._thought or match.computer.think(seat, aside=match.thinks_aside)
            self._thought = thought
            if not thought.is_done():
                return
            if not self._is_hurried and rest < max(_PAUSE, thought.wait or 0.0):
                return
            match.carry_out(thought)
            self._since_rest = 0.0
            self._since_action.clear()
            if not self._is_hurried:
                return

    def _keep_time(self, seconds: float) -> None:
        """A wait begins once its cause has been shown. One that repeats keeps its beat."""
        match, before, self._waited = self._match, self._waited, {}
        due, counted = [], []
        for channel in match.channels:
            if (seat := channel.seat) is None or seat in counted:
                continue
            counted.append(seat)
            is_shown = channel.has_applied
            self._since_action[seat] = self._since_action.get(seat, 0.0) + seconds * is_shown
            for action, wait in channel.offers.timed.items():
                if is_shown or (seat, action) in before:
                    waited = self._waited[seat, action] = before.get((seat, action), 0.0) + seconds
                    due += [(seat, action, waited - wait)] * (waited >= wait)
        if due and (match.is_racing or all(channel.is_still for channel in self._audience)):
            seat, action, late = due[0]
            self._waited[seat, action] = min(late, seconds, _MOST_MADE_UP)
            try:
                self.make(action, seat)
            except RefusedError as error:
                match.tell(str(error), is_trouble=True)

    def _count_down(self, seconds: float) -> None:
        audience = self._audience
        if not self._match.is_racing:
            self._racers.clear()
        if not self._match.is_racing or self._is_paused:
            self._to_start, self.race = START_SECONDS, "waiting"
        elif audience and all(channel.presence.autoplays for channel in audience):
            self.skip_countdown()
        elif self.race == "counting":
            self._to_start -= seconds
            self.race = "counting" if self._to_start > 0 else "running"
        elif self.race == "waiting" and all(channel.is_still for channel in audience):
            self.race = "counting"

    def _run_the_race(self, seconds: float) -> None:
        match = self._match
        seats = [*match.computer.seats, *match.substitutes]
        seats += [seat for v in match.channels if v.presence.autoplays for seat in v.seats]
        for seat in seats:
            self._racers.setdefault(seat, Racer()).wait -= seconds
        # After a long step, whoever was due first still goes first.
        for seat in sorted(seats, key=lambda seat: (self._racers[seat].wait, seat)):
            if self._racers[seat].wait <= 0 and match.is_racing:
                self._go_on(seat, self._racers[seat])

    def _go_on(self, seat: int, racer: Racer) -> None:
        match, thought = self._match, racer.thought
        if thought is not None and not thought.is_done():
            return
        unevenness = 1 + _UNEVENNESS * (2 * self._chance.random() - 1)
        racer.wait = (match.pace or 0.0) / 2 * unevenness
        if thought is None:
            racer.thought = match.computer.think(seat, aside=match.thinks_aside)
            return
        racer.thought = None
        if not match.carry_out(thought) and thought.reach is not None:
            racer.wait += _VAIN_REACH
            for channel in match.channels:
                channel.see_reach(*thought.reach)
