"""Selecting a card and the steps of its Aim, for the pointer and the keyboard alike."""

from collections.abc import Iterator

from msgspec.structs import replace

from cardecs.cards.card import Card
from cardecs.components.layout import Browsable
from cardecs.components.structure import Handle, InPile, Named
from cardecs.geometry.camera import Camera
from cardecs.geometry.shapes import Place
from cardecs.protocol.gestures import Path, Step
from cardecs.protocol.offers import Aims, Choice
from cardecs.stage.handling.commands import act, say
from cardecs.stage.handling.focus import focus_on
from cardecs.stage.handling.grip import let_go, put_down
from cardecs.stage.handling.picking import spot_at
from cardecs.stage.selection import Aiming, Asked, Browsing, Gap, Playable, Pointed, Tip
from cardecs.stage.slots import slot_near, slot_place
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT, Focus, Hinted, Hovered, Rest, Spot, Spread, Toast

_PILE_REACH = 0.25


def step_of(stage: Stage, card: int) -> Step:
    pile = stage.need(card, InPile).pile
    return Step(stage.need(pile, Named).name, stage.need(card, Handle).number)


def is_playable(stage: Stage, card: int) -> bool:
    return step_of(stage, card) in stage.offers.aims.steps_after(())


def playable_cards(stage: Stage) -> Playable:
    aims = stage.offers.aims
    steps = {stage.cards[step.card]: step for step in aims.steps_after(()) if step.card is not None}
    warned = (
        card
        for card, step in steps.items()
        if all(choice.offer.warning for choice in _choices_from(aims, (step,)))
    )
    return Playable(tuple(steps), frozenset(warned))


def _choices_from(aims: Aims, path: Path) -> Iterator[Choice]:
    yield from aims.choices_at(path)
    for step in aims.steps_after(path):
        yield from _choices_from(aims, (*path, step))


def prompt(stage: Stage) -> str:
    """What to do next, once a step is picked and the action is still not made."""
    aiming, steps = stage.get(ROOT, Aiming), next_steps(stage)
    if aiming is None or len(aiming.path) < 2 or not steps or choices(stage):
        return ""
    cards = (stage.cards[step.card] for step in aiming.path if step.card in stage.cards)
    names = [card.spoken for card in (stage.get(entity, Card) for entity in cards) if card]
    wanted = "a place" if all(step.slot is not None for step in steps) else "a target"
    so_far = " on ".join(filter(None, ["".join(names[:1]), ", ".join(names[1:])]))
    text = f"{so_far}: now choose {wanted}." if so_far else f"Now choose {wanted}."
    return text[0].upper() + text[1:]


def is_stale(stage: Stage) -> bool:
    """Whether the table has changed under the Aim, as by a timed action, and not yet been shown."""
    return stage.need(ROOT, Aiming).aims is not stage.offers.aims


def next_steps(stage: Stage) -> tuple[Step, ...]:
    aiming = stage.get(ROOT, Aiming)
    return () if aiming is None else aiming.aims.steps_after(aiming.path)


def choices(stage: Stage) -> tuple[Choice, ...]:
    """The actions that the path so far would make."""
    aiming = stage.get(ROOT, Aiming)
    return () if aiming is None or is_stale(stage) else aiming.aims.choices_at(aiming.path)


def place_of(stage: Stage, step: Step) -> Place:
    pile = stage.piles[step.pile]
    if step.slot is not None:
        return slot_place(stage, pile, step.slot)
    if step.card is None:
        return Place(*stage.need(pile, Spread).bounds.centre)
    rest = stage.need(stage.cards[step.card], Rest)
    return Place(rest.x, rest.y, rest.angle)


def answers_tap(stage: Stage, spot: Spot | None, *, by_keys: bool = False) -> bool:
    """Open a pile to browse, select a card, or say why not. False if the tap is for others."""
    if spot is None:
        return False
    offers, name = stage.offers, stage.need(spot.pile, Named).name
    handle = None if spot.card is None else stage.need(spot.card, Handle).number
    is_tied = offers.on_tap(name, handle) is not None
    if stage.has(spot.pile, Browsable) and not is_tied:
        stage.set(ROOT, Browsing(spot.pile))
    elif spot.card is not None and is_playable(stage, spot.card):
        select(stage, spot.card, by_keys=by_keys)
    elif handle is None or is_tied or offers.has_other_use(handle):
        return False
    elif refusal := offers.aims.refusal_at((Step(name, handle),)):
        say(stage, refusal, "refusal")
    else:
        return False
    return True


def begin(stage: Stage, card: int, *, by_keys: bool = False) -> None:
    """Select a card, and do no more: it may be in the middle of a drag."""
    stage.remove(ROOT, Toast, Hinted, Hovered, Pointed, Gap)
    aims = stage.offers.aims
    stage.set(ROOT, Aiming(card, aims, (step_of(stage, card),), by_keys=by_keys))


def select(stage: Stage, card: int, *, by_keys: bool = False) -> None:
    let_go(stage)
    begin(stage, card, by_keys=by_keys)
    go_on(stage)


def pick(stage: Stage, picked: Step | Choice) -> None:
    if (aiming := stage.get(ROOT, Aiming)) is None or is_stale(stage):
        return
    if isinstance(picked, Choice):
        _make(stage, picked)
        return
    stage.remove(ROOT, Toast)
    stage.set(ROOT, replace(aiming, path=(*aiming.path, picked), over=None))
    if picked.slot is not None:
        stage.set(ROOT, Gap(stage.piles[picked.pile], picked.slot, aiming.card))
    go_on(stage)


def go_on(stage: Stage) -> None:
    """Make the action if the path leaves no choice, or else offer what comes next."""
    put_down(stage)
    steps, actions = next_steps(stage), choices(stage)
    if not steps and len(actions) == 1:
        _make(stage, actions[0])
        return
    aiming, order = stage.need(ROOT, Aiming), options(stage)
    hinted = _hinted_option(stage, aiming)
    point_at(stage, (hinted if hinted in order else order[0]) if aiming.by_keys else None)
    piles = (stage.piles[step.pile] for step in steps if step.card is not None)
    if pile := next((pile for pile in piles if stage.has(pile, Browsable)), None):
        stage.set(ROOT, Browsing(pile))


def options(stage: Stage) -> list[Step | Choice]:
    """In the order of the keyboard: the choices, then the steps from the far side, left first."""

    def reading_order(step: Step) -> tuple[float, float]:
        row = stage.need(stage.piles[step.pile], Spread).bounds.centre[1]
        return -round(row), place_of(stage, step).x

    return [*choices(stage), *sorted(next_steps(stage), key=reading_order)]


def point_at(stage: Stage, over: Step | Choice | None) -> None:
    stage.set(ROOT, replace(stage.need(ROOT, Aiming), over=over))
    gap = stage.get(ROOT, Gap)
    if isinstance(over, Step) and over.slot is not None:
        stage.set(ROOT, Gap(stage.piles[over.pile], over.slot))
    elif gap is not None and gap.card is None:
        stage.remove(ROOT, Gap)


def steps_under(stage: Stage, x: float, y: float) -> list[Step]:
    """All that a pixel could mean, legal or not, the most particular first."""
    spot, point = spot_at(stage, x, y, ignores_held=True), stage.need(ROOT, Camera).place_at(x, y)
    found = [] if spot is None or spot.card is None else [step_of(stage, spot.card)]
    steps = next_steps(stage)
    for name in dict.fromkeys(step.pile for step in steps if step.slot is not None):
        if (slot := slot_near(stage, stage.piles[name], *point)) is not None:
            found.append(Step(name, slot=slot))
    if spot is not None:
        found.append(Step(stage.need(spot.pile, Named).name))
    for step in steps:
        # A pile is a target up to a little past its edge, as chips are a small mark to hit.
        pile = stage.piles[step.pile]
        if step == Step(step.pile) and stage.need(pile, Spread).bounds.grown(_PILE_REACH).contains(
            *point
        ):
            found.append(step)
    return found


def follow(stage: Stage, x: float, y: float) -> Step | None:
    """Point the arrow at a pixel, and return the legal step there."""
    legal = next_steps(stage)
    over = next((step for step in steps_under(stage, x, y) if step in legal), None)
    stage.set(ROOT, replace(stage.need(ROOT, Aiming), by_keys=False))
    stage.set(ROOT, Tip(x, y))
    point_at(stage, over)
    return over


def why_not(stage: Stage, steps: list[Step]) -> str:
    aiming, aims = stage.need(ROOT, Aiming), stage.offers.aims
    reasons = (aims.refusal_at((*aiming.path, step)) for step in steps)
    if reason := next(filter(None, reasons), None):
        return reason
    if not (legal := next_steps(stage)):
        return "Choose one of the actions shown."
    if all(step.slot is not None for step in legal):
        return "That card cannot go there. Choose a lit place in the row."
    return "That cannot be the target. Choose one that is lit."


def _hinted_option(stage: Stage, aiming: Aiming) -> Step | Choice | None:
    hinted, aims = stage.client.activity.hinted, stage.offers.aims
    path = aims.path_of(hinted)
    if path[: len(aiming.path)] != aiming.path:
        return None
    ends = (choice for choice in aims.choices_at(path) if choice.offer.id == hinted)
    return next(iter(path[len(aiming.path) :]), next(ends, None))


def _make(stage: Stage, choice: Choice) -> None:
    aiming, gap = stage.need(ROOT, Aiming), stage.get(ROOT, Gap)
    let_go(stage)
    if aiming.by_keys and stage.has(ROOT, Focus):
        # Out of sight, or the next card would be enlarged over what this one does.
        stage.set(ROOT, replace(focus_on(stage, aiming.card), is_shown=False))
    act(stage, choice)
    if gap is not None and gap.card is not None and not stage.has(ROOT, Asked):
        # The card waits in its slot through whatever the rules show first, such as a payment.
        stage.set(ROOT, gap)
