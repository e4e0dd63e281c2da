"""Looking through a pile: a dialog of its cards, in which the step of an Aim may be picked."""

from msgspec.structs import replace

from cardecs._util.text import counted, titled
from cardecs.components.layout import Browsable
from cardecs.components.structure import Contents, Named
from cardecs.protocol.gestures import Step
from cardecs.stage.dialogs.opening import close
from cardecs.stage.faces import face_of
from cardecs.stage.handling.aiming import is_playable, next_steps, pick, select, step_of, why_not
from cardecs.stage.handling.commands import Command, say
from cardecs.stage.selection import Aiming, Browsing
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT
from cardecs.stage.viewing import Viewport
from cardecs.stage.widgets.model import Browsed, Cursor, Dialog


def browser_of(stage: Stage, pile: int) -> Dialog:
    """The top card comes first, unless only the top few are shown."""
    name, is_aiming = stage.need(pile, Named).name, stage.has(ROOT, Aiming)
    legal = next_steps(stage) if is_aiming else stage.offers.aims.steps_after(())
    held, top = stage.need(pile, Contents).cards, stage.need(pile, Browsable).top
    steps = {card: step_of(stage, card) for card in (held[-top:] if top else held[::-1])}
    cards = tuple(
        Browsed(face_of(stage, card), Command(_choose, (step,)), step in legal, is_aiming)
        for card, step in steps.items()
    )
    title = stage.need(pile, Browsable).title or titled(
        name.rstrip("0123456789").rstrip("-") or name
    )
    text = "Choose a card." if is_aiming else ""
    buttons = (("Cancel" if is_aiming else "Close", Command(close)),)
    heading = f"{title}: {counted(len(cards), 'card')}" if cards else f"{title}: empty"
    # Low in a tall window, which leaves room above for the card that is enlarged.
    viewport = stage.need(ROOT, Viewport)
    width, is_tall = _width(len(cards)), viewport.height > viewport.width
    heading = title if top else heading
    return Dialog(heading, text, cards=cards, buttons=buttons, width=width, sits_low=is_tall)


def last_tricks(stage: Stage) -> list[int]:
    """The piles whose top cards may be looked at again."""
    return [pile for pile, browsable in stage.query(Browsable) if browsable.top]


def show_last_trick(stage: Stage) -> None:
    if piles := last_tricks(stage):
        stage.set(ROOT, Browsing(piles[0]))


def _width(count: int) -> float:
    return max(380, 28 + 166 * min(count, 6))


def _choose(stage: Stage, step: Step) -> None:
    by_keys = stage.has(ROOT, Cursor)
    stage.fast_forward()
    if step.card not in stage.cards:
        return
    card, aiming = stage.cards[step.card], stage.get(ROOT, Aiming)
    if aiming is not None and step in next_steps(stage):
        _leave(stage)
        stage.set(ROOT, replace(aiming, by_keys=by_keys))
        pick(stage, step)
    elif aiming is not None:
        say(stage, why_not(stage, [step]), "refusal")
    elif is_playable(stage, card):
        _leave(stage)
        select(stage, card, by_keys=by_keys)
    elif refusal := stage.offers.aims.refusal_at((step,)):
        say(stage, refusal, "refusal")


def _leave(stage: Stage) -> None:
    stage.remove(ROOT, Browsing)
    close(stage)
