"""The keyboard's cursor: what it is on, and where an arrow takes it."""

from msgspec.structs import replace

from cardecs.components.layout import Browsable, Hand
from cardecs.components.structure import Handle, InPile, Named
from cardecs.components.templates import Picture, Template
from cardecs.geometry.stacks import HEADINGS, Stack
from cardecs.protocol.gestures import Step
from cardecs.stage.faces import enlarges
from cardecs.stage.handling.commands import tied_to
from cardecs.stage.hands import as_arranged, is_in_own_hand
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT, Focus, Shape, Spot
from cardecs.stage.zones import is_stowed

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
_SAME_ROW = 0.6
_SMALLEST_STOP = 0.1


def has_cursor(stage: Stage) -> bool:
    """A game of buttons alone has no card to choose, unless it has cards to read."""
    is_read = stage.any(Browsable, Template, Picture)
    return stage.opening.has_hints or stage.offers.uses_cards or is_read


def focused_spot(stage: Stage, focus: Focus) -> Spot:
    cards = as_arranged(stage, focus.pile)
    return Spot(focus.pile, cards[max(0, len(cards) - 1 - focus.from_top)] if cards else None)


def focus_on(stage: Stage, card: int) -> Focus:
    pile = stage.need(card, InPile).pile
    return Focus(pile, as_arranged(stage, pile)[::-1].index(card))


def focused_cards(stage: Stage, focus: Focus) -> list[int]:
    """The card under the cursor, with those that would come up with it."""
    card = focused_spot(stage, focus).card
    if card is None:
        return []
    lift = None if stage.backlog else stage.offers.lift(stage.need(card, Handle).number)
    return [card] if lift is None else [stage.cards[h] for h in lift.cards]


def usable_cards(stage: Stage) -> list[int]:
    """Those that can be played or picked now, with the player's own hand first, left to right."""
    offers, aimed = stage.offers, {step.card for step in stage.offers.aims.steps_after(())}
    found = []
    for card in (card for pile in reading_order(stage) for card in as_arranged(stage, pile)):
        handle = stage.need(card, Handle).number
        lift = offers.lift(handle)
        if handle in aimed or offers.is_pickable(handle) or (lift is not None and lift.targets):
            found.append(card)
    return sorted(found, key=lambda card: not is_in_own_hand(stage, card))


def first_pile(stage: Stage) -> int:
    """Where the cursor begins if no card can be used, as on another's turn: the player's hand."""
    order = reading_order(stage)
    own = (p for p in order if any(is_in_own_hand(stage, card) for card in as_arranged(stage, p)))
    return next(own, order[0])


def follow_the_question(stage: Stage) -> None:
    """Take the cursor, from wherever it is, to the nearest card that a new question can use."""
    if not (places := [focus_on(stage, card) for card in usable_cards(stage)]):
        return
    if (focus := stage.get(ROOT, Focus)) is None:
        stage.set(ROOT, places[0])
    else:
        near = (place for place in places if place.pile == focus.pile)
        place = min(near, key=lambda p: abs(p.from_top - focus.from_top), default=places[0])
        stage.set(ROOT, replace(place, is_shown=focus.is_shown))


def reading_order(stage: Stage) -> list[int]:
    """Every pile, row by row from the far side, left to right."""
    stacks = _stops(stage)
    rows: list[list[int]] = []
    for pile in sorted(stacks, key=lambda pile: -stacks[pile].y):
        if not rows or stacks[rows[-1][0]].y - stacks[pile].y > _SAME_ROW:
            rows.append([])
        rows[-1].append(pile)
    return [pile for row in rows for pile in sorted(row, key=lambda pile: stacks[pile].x)]


def next_pile(order: list[int], pile: int, by: int) -> int:
    if pile not in order:
        return order[0] if order else pile
    return order[(order.index(pile) + by) % len(order)]


def moved(stage: Stage, focus: Focus, arrow: str) -> Focus:
    """Along the fan while it has cards to choose, and then on to the next pile that way."""
    dx, dy = ARROWS[arrow]
    here = stage.need(focus.pile, Shape).stack
    direction = "right" if stage.has(focus.pile, Hand) else here.direction
    heading = HEADINGS[direction]
    deeper = 0 if direction == "none" else -(dx * heading[0] + dy * heading[1])
    cards = as_arranged(stage, focus.pile)[::-1]
    # The pile may have lost cards since the cursor came to it.
    start = min(focus.from_top, max(len(cards) - 1, 0))
    for from_top in range(start + deeper, len(cards) if deeper > 0 else -1, deeper or -1):
        if (
            deeper
            and from_top < len(cards)
            and _is_choosable(stage, Spot(focus.pile, cards[from_top]))
        ):
            return Focus(focus.pile, from_top)
    if dx:
        pile = next_pile(reading_order(stage), focus.pile, dx)
        return Focus(pile, _entered_at(stage, pile, dx))
    distances = {
        pile: abs(stack.y - here.y) + 2 * abs(stack.x - here.x)
        for pile, stack in _stops(stage).items()
        if (stack.y - here.y) * dy > _SAME_ROW
    }
    return Focus(min(distances, key=distances.__getitem__)) if distances else focus


def _stops(stage: Stage) -> dict[int, Stack]:
    """An empty pile too small to see is only a peg for words."""
    shapes = {pile: shape for pile, shape in stage.query(Shape) if not is_stowed(stage, pile)}
    seen = [p for p, shape in shapes.items() if shape.count or shape.stack.width >= _SMALLEST_STOP]
    return {pile: shapes[pile].stack for pile in seen or shapes}


def _entered_at(stage: Stage, pile: int, dx: int) -> int:
    """A row of cards that are there to be read is entered at its near end, so none is passed by."""
    cards, direction = as_arranged(stage, pile), stage.need(pile, Shape).stack.direction
    runs = "right" if stage.has(pile, Hand) else direction
    is_from_bottom = runs == ("right" if dx > 0 else "left")
    return len(cards) - 1 if cards and is_from_bottom and enlarges(stage, cards[0]) else 0


def _is_choosable(stage: Stage, spot: Spot) -> bool:
    assert spot.card is not None
    offers, handle = stage.offers, stage.need(spot.card, Handle).number
    if is_in_own_hand(stage, spot.card) or offers.is_pickable(handle):
        return True
    step = Step(stage.need(spot.pile, Named).name, handle)
    if enlarges(stage, spot.card) or step in offers.aims.steps_after(()):
        return True
    return offers.lift(handle) is not None or tied_to(stage, spot) is not None
