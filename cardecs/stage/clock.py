"""Time, as it reaches the rules: in actions that are made after a wait, or that carry one."""

import dataclasses
from typing import Any

from msgspec import Struct, field

from cardecs.play.computer import Thought
from cardecs.rules.actions import Action, timed_fields


class Racer(Struct):
    """A seat in a race. After `wait` seconds it looks at the table, or plays what it `thought`."""

    wait: float
    thought: Thought | None = None


class Stopwatch(Struct):
    """Seconds in which the player could see the table and act: no dialog, and nothing to come.

    It ticks every frame, so it is changed in place, which wakes no system.
    """

    since_action: float = 0.0
    waited: dict[Action, float] = field(default_factory=dict)
    since_rest: float = 0.0
    since_turn_ended: float = 0.0
    racers: dict[int, Racer] = field(default_factory=dict)

    def stamped(self, action: Action) -> Action:
        """The action, with the time since the last one in any `Elapsed` field."""
        times = dict.fromkeys(timed_fields(action), round(self.since_action * 1000))
        timed: Any = action
        return dataclasses.replace(timed, **times) if times else action
