"""The curtain between two people's turns: every hand is hidden until the next is ready."""

from msgspec import Struct

from cardecs.components.structure import Handle
from cardecs.protocol.messages import Answer
from cardecs.protocol.names import seat_name
from cardecs.protocol.requests import Do
from cardecs.protocol.views import Status
from cardecs.stage.dialogs.opening import close, open_dialog
from cardecs.stage.handling.commands import Command
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import ROOT, Arrangement, Autoplay, Grip, Hinted, Press, Toast, WantsHint
from cardecs.stage.widgets.model import Dialog

_LAST_LOOK = 0.7
"""Seconds for a person to see what their move did. It also outlasts a double click."""


class _LastLook(Struct, frozen=True):
    """When the table came to rest, at the end of a person's turn."""

    began: float


@frame_system(Phase.SYNC)
def draw_the_curtain(stage: Stage) -> None:
    """Runs before the updates are applied, so that the old view is gone within this frame."""
    if len(stage.opening.own) < 2:
        return
    is_due = stage.prompt.next_person is not None and not stage.opening.is_curtained
    if not is_due or stage.is_dealing or stage.has_news or stage.has(ROOT, Dialog):
        stage.remove(ROOT, _LastLook)
        return
    stage.set(ROOT, look := stage.get(ROOT, _LastLook, _LastLook(stage.wall_clock)))
    if stage.wall_clock - look.began >= _LAST_LOOK and not (
        stage.is_hurrying or stage.has(ROOT, Grip, Press)
    ):
        for name, pile in stage.piles.items():
            if (sorted_as := stage.get(pile, Arrangement)) is not None:
                cards = (card for card in sorted_as.cards if card in stage.cards.values())
                handles = tuple(stage.need(card, Handle).number for card in cards)
                stage.sorted_hands[stage.opening.table, stage.seat, name] = handles
        stage.remove(ROOT, Toast, Hinted, WantsHint, _LastLook)
        stage.ask(Do("curtain"))


@frame_system(Phase.SYNC)
def ask_for_the_next_person(stage: Stage) -> None:
    """Runs after the updates. A dialog that is dismissed comes straight back."""
    if not stage.opening.is_curtained:
        for name, pile in stage.piles.items() if stage.sorted_hands else ():
            if handles := stage.sorted_hands.pop((stage.opening.table, stage.seat, name), None):
                cards = tuple(stage.cards[handle] for handle in handles if handle in stage.cards)
                stage.set(pile, Arrangement(cards))
    elif (person := stage.prompt.next_person) is not None:
        if stage.has(ROOT, Dialog) or stage.is_dealing:
            return
        if stage.has(ROOT, Autoplay):
            stage.ask(Do("hand-over"))
        else:
            title = f"{seat_name(stage.need(ROOT, Status), person)}’s turn"
            text = "Everyone else, look away."
            buttons = (("Show my cards", Command(close, (Command(_hand_over),))),)
            open_dialog(stage, Dialog(title, text, buttons=buttons, width=300))


def _hand_over(stage: Stage) -> None:
    def show(answer: Answer) -> None:
        # Another input may follow within this frame, and must meet the new view.
        stage.fast_forward()

    stage.ask(Do("hand-over"), show)
