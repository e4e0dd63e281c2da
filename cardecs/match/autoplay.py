"""A table that plays itself, for a recording or a replay."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardecs.cards.chance import Chance
from cardecs.errors import RefusedError
from cardecs.rules.actions import Action
from cardecs.rules.declaration import declaration_of
from cardecs.rules.gestures import Amount, Button

if TYPE_CHECKING:
    from cardecs.match.channel import Channel


def play_one_move(channel: Channel) -> None:
    """A scene's first button, a replay's next action, a bot's move or the hint."""
    match, seat = channel.match, channel.require_seat()
    if match.scene is not None:
        if not match.scripts.running:
            match.scripts.start(handler for _, handler in match.scripts.handlers.buttons[:1])
        return
    if match.is_replay:
        match.redo(channel.seats)
        return
    if match.table.seats > 1:
        action = match.computer.think(seat).action
    elif declaration_of(match.table.game).hints:
        hint = channel.hints.advisor and channel.hints.advisor.hint()
        action = hint.action if hint else None
    elif (action := _any_button(channel, seat)) is None:
        return
    if action is None:
        raise RefusedError("There is no move left to make.")
    match.clocks.make(action, seat)


def _any_button(channel: Channel, seat: int) -> Action | None:
    """None while a timed action will move things on."""
    pressable = [
        action
        for action, gesture, refusal in channel.offers.in_order
        if isinstance(button := gesture.button if isinstance(gesture, Amount) else gesture, Button)
        and button.style == "primary"
        and refusal is None
    ]
    if pressable:
        return pressable[Chance(0, channel.prompter.prompt.revision).below(len(pressable))]
    return (
        None if channel.offers.timed else next(iter(channel.match.table.legal_actions(seat)), None)
    )
