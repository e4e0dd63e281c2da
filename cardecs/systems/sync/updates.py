"""Keeping the stage a replica of one seat's view, one update at a time so that each is seen."""

import itertools
import math

from cardecs.cards.card import Card
from cardecs.components.layout import Face, Position
from cardecs.components.motion import Toss
from cardecs.components.seating import Zone
from cardecs.components.structure import Contents, Handle, InPile, Named
from cardecs.protocol.data import is_identical
from cardecs.protocol.messages import START_SECONDS
from cardecs.protocol.update import Update
from cardecs.protocol.views import CardView, Components, PileView, Status
from cardecs.stage.announcements import Bubbles, Hold, LastScored, begin_telling, would_talk_over
from cardecs.stage.chips import note_payment
from cardecs.stage.dialogs.room import TALK, is_showing
from cardecs.stage.effects import Due, Performing, is_held_up, note_effect
from cardecs.stage.handling.grip import interrupt, let_go
from cardecs.stage.hud.buttons import BoxedButtons, ShownButtons
from cardecs.stage.hud.panels import PanelRoom
from cardecs.stage.hud.peg_board import Pegs, move_pegs_for, would_move_pegs
from cardecs.stage.hud.plan import Plan
from cardecs.stage.new_handles import pass_handles_on
from cardecs.stage.reveal_pause import JustShown, note_shown, would_cut_short
from cardecs.stage.selection import Aiming, Asked, Browsing, Gap, LogView, Playable, Pointed, Story
from cardecs.stage.sound_cues import Announced, announce, cue
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import (
    GLIDE,
    ROOT,
    Arriving,
    Awaiting,
    Countdown,
    DeadEnd,
    Dimmed,
    Ending,
    Flip,
    Focus,
    Hinted,
    Hovered,
    JustShuffled,
    Pegging,
    Picked,
    Slide,
    Summary,
    Throw,
    Unplaced,
    WantsHint,
)
from cardecs.stage.turn_pacing import cannot_wait, spares_the_grip
from cardecs.stage.viewing import Claim, Framed, Orbit
from cardecs.stage.widgets.model import Bookmarks, Cursor, Dialog, Draft, Picking, Pushed
from cardecs.stage.zones import Kept, Seating

_PAUSE_AFTER_A_MOVE = 0.2
_ROW = 1.5
_LONGEST_STORY = 3000


@frame_system(Phase.SYNC)
def apply_updates(stage: Stage) -> None:
    if not stage.is_set_out:
        _clear(stage)
    if not stage.offers.picked:
        stage.remove(ROOT, Picked)
    if updates := stage.client.updates:
        stage.client.updates = []
        if stage.has(ROOT, Aiming) or not spares_the_grip(stage, updates):
            interrupt(stage)
        stage.remove(ROOT, Hinted, DeadEnd, Playable, BoxedButtons)
        stage.offers_shown = None
        stage.backlog.extend(updates)
    has_stirred = False
    while stage.backlog and (stage.is_hurrying or _is_due(stage, stage.backlog[0])):
        if stage.has(ROOT, Summary):
            break
        # What this frame's updates set moving is not known until the later phases have run.
        if has_stirred and _waits_for_rest(stage, stage.backlog[0]) and not stage.is_hurrying:
            break
        update = stage.backlog.popleft()
        has_stirred = has_stirred or bool(update.piles or update.is_an_announcement)
        if update.motion == "pay":
            note_payment(stage, update)
            cue(stage, "chip")
        _close_gap(stage, update)
        _apply(stage, update)
        _tell(stage, update)
        if update.sound:
            announce(stage, update.sound)
        elif update.undoing:
            stage.remove(ROOT, Announced)
        _pause_after(stage, update)
    if not stage.backlog and not stage.has(ROOT, Aiming):
        stage.remove(ROOT, Gap)
    if stage.is_hurrying:
        stage.next_update_at = stage.now
        for card, _ in stage.query(JustShown):
            stage.remove(card, JustShown)


def _close_gap(stage: Stage, update: Update) -> None:
    """A card that was played to a slot waits there until it, or the row, is moved."""
    if (gap := stage.get(ROOT, Gap)) is None or gap.card is None:
        return
    piles = gap.pile, stage.need(gap.card, InPile).pile
    before = {stage.need(pile, Named).name: len(stage.need(pile, Contents).cards) for pile in piles}
    counts = ((before.get(view.name), len(view.cards)) for view in update.piles)
    is_upset = update.names is not None or update.motion == "shuffle"
    if is_upset or any(was not in (None, now) for was, now in counts):
        stage.remove(ROOT, Gap)


def _tell(stage: Stage, update: Update) -> None:
    if update.effect is not None:
        note_effect(stage, update.effect)
    if update.undoing or update.is_an_announcement:
        begin_telling(stage, update)
    if update.back_pegs:
        move_pegs_for(stage, update)
    story = stage.get(ROOT, Story, Story())
    if update.logged or update.unlogged or update.last_move != story.last_move:
        kept = story.lines[: max(len(story.lines) - update.unlogged, 0)]
        stage.set(ROOT, Story((*kept, *update.logged)[-_LONGEST_STORY:], update.last_move))


def _pause_after(stage: Stage, update: Update) -> None:
    if update.motion == "move":
        stage.next_update_at = stage.now + _PAUSE_AFTER_A_MOVE
    elif update.motion == "flip":
        # One frame, in which the flip begins. The next move then waits for it.
        stage.next_update_at = max(stage.next_update_at, math.nextafter(stage.now, math.inf))
    elif update.motion == "deal":
        dealt = (arriving.toss.stagger for _, arriving in stage.query(Arriving))
        stage.next_update_at = _due_time(stage) + max(dealt, default=0.0)


def _due_time(stage: Stage) -> float:
    """A deal keeps its own beat, several cards to a frame if need be, whatever the frame rate."""
    is_on_the_beat = stage.last_frame_at < stage.next_update_at <= stage.now
    return stage.next_update_at if is_on_the_beat else stage.now


def _waits_for_rest(stage: Stage, update: Update) -> bool:
    return update.motion == "pay" or update.is_an_announcement or would_move_pegs(stage, update)


def _is_due(stage: Stage, update: Update) -> bool:
    if cannot_wait(stage, update):
        return True
    if stage.any(JustShuffled) or is_held_up(stage, update) or would_cut_short(stage, update):
        return False
    if would_talk_over(stage, update):
        return False
    if stage.has(ROOT, Pegging) and (update.scored or would_move_pegs(stage, update)):
        return False
    if _waits_for_rest(stage, update):
        return not stage.any(Arriving, Throw, Slide, Flip)
    if update.motion in ("none", "flip") and not stage.any(Arriving):
        return True
    if stage.now < stage.next_update_at:
        return False
    # A new card must lie somewhere for a frame before it can be thrown from there.
    if stage.any(Unplaced):
        return False
    # A card that is turning over stands on its edge, where another would fly through it.
    turning = [throw for _, throw in stage.query(Throw) if throw.start.roll != throw.end.roll]
    if any(update.motion != "deal" or throw.turned_by == 1 for throw in turning):
        return False
    # A shuffle replaces its pile's cards, so any still on their way there would vanish.
    if update.motion == "shuffle" and stage.any(Arriving, Throw, Slide):
        return False
    flips = [flip for _, flip in stage.query(Flip)]
    return all(flip.was_dealt for flip in flips) if update.motion == "deal" else not flips


def _clear(stage: Stage) -> None:
    let_go(stage)
    passing = (entity for kind in (Claim, Due, Hold, Performing) for entity, _ in stage.query(kind))
    for entity in {*stage.cards.values(), *stage.piles.values(), *passing}:
        stage.delete(entity)
    # The rest of a line that is being typed would reach the game as its keys, such as F to fold.
    if not is_showing(stage, TALK):
        stage.remove(ROOT, Dialog, Bookmarks, Cursor, Draft)
    stage.remove(ROOT, Ending, Focus, Framed, Hovered, Orbit, WantsHint)
    stage.remove(ROOT, Picking, Plan, Pushed, Status)
    stage.remove(ROOT, ShownButtons, Asked, Browsing, Gap, Playable, Pointed, Story)
    stage.set(ROOT, LogView(stage.get(ROOT, LogView, LogView()).is_open))
    stage.offers_shown = None
    stage.to_start = START_SECONDS
    stage.shown.forget_the_table()
    stage.remove(ROOT, Kept, Seating)
    stage.remove(ROOT, Announced, Countdown, Dimmed)
    stage.remove(ROOT, BoxedButtons, Bubbles, LastScored, PanelRoom, Pegging, Pegs, Summary)
    stage.renderer.end_table()
    stage.cards.clear()
    stage.piles.clear()
    stage.backlog.clear()
    stage.next_update_at = stage.now
    stage.set_out_for = stage.opening


def _apply(stage: Stage, update: Update) -> None:
    pass_handles_on(stage, update)
    stage.set(ROOT, update.status)
    _copy_components(stage, ROOT, update.status.components)
    changed = [stage.piles[pile.name] for pile in update.piles if pile.name in stage.piles]
    gone = (
        [] if update.names is None else [p for n, p in stage.piles.items() if n not in update.names]
    )
    leaving = {card for pile in changed + gone for card in stage.need(pile, Contents).cards}
    for pile in gone:
        stage.delete(pile)
        stage.remove(ROOT, Focus)
    if update.names is not None:
        stage.piles = {
            name: stage.piles.get(name) or _new_pile(stage, name) for name in update.names
        }
    for view in update.piles:
        leaving -= set(_apply_pile(stage, view, update))
    for card in leaving:
        del stage.cards[stage.need(card, Handle).number]
        stage.delete(card)
    if (pointed := stage.get(ROOT, Pointed)) is not None and (
        pointed.card in leaving or stage.has(pointed.card, Arriving)
    ):
        stage.remove(ROOT, Pointed)
    written = changed if update.names is None else stage.piles.values()
    if gone or not all(stage.has(pile, Position) for pile in written):
        _place_strays(stage)


def _new_pile(stage: Stage, name: str) -> int:
    return stage.create(Named(name, name), Contents())


def _apply_pile(stage: Stage, view: PileView, update: Update) -> tuple[int, ...]:
    pile = stage.piles[view.name]
    _copy_components(stage, pile, view.components)
    cards = tuple(_apply_card(stage, card, pile, update) for card in view.cards)
    stage.set(pile, Contents(cards))
    stage.set(pile, _awaited(stage, view) if update.motion == "deal" else Awaiting())
    if update.motion == "shuffle" and not update.undoing:
        stage.set(pile, JustShuffled())
    return cards


def _awaited(stage: Stage, view: PileView) -> Awaiting:
    """What the rest of this deal will add, so that each card is aimed at the finished pile."""
    finished = view
    for update in itertools.takewhile(lambda later: later.motion == "deal", stage.backlog):
        later = next((pile for pile in update.piles if pile.name == view.name), finished)
        if len(later.cards) < len(finished.cards):
            break
        finished = later
    return Awaiting(tuple(card.card is not None for card in finished.cards[len(view.cards) :]))


def _apply_card(stage: Stage, view: CardView, pile: int, update: Update) -> int:
    if view.handle not in stage.cards:
        stage.cards[view.handle] = stage.create(Handle(view.handle), Unplaced())
    card = stage.cards[view.handle]
    was_in = stage.get(card, InPile)
    if stage.get(card, CardView) is view and was_in == InPile(pile):
        return card
    stage.remove(card, CardView)
    stage.set(card, view)
    is_news = was_in != InPile(pile) or not stage.has(card, Card)
    if was_in is not None and view.card is not None and is_news:
        note_shown(stage, card)
    stage.set(card, InPile(pile))
    stage.set(card, Face(up=view.card is not None))
    if view.card is None:
        stage.remove(card, Card)
    else:
        stage.set(card, view.card)
    _copy_components(stage, card, view.components)
    # A card that the player has just let go is already arriving, and should not spin.
    if was_in is not None and was_in.pile != pile and not stage.has(card, Arriving):
        toss = GLIDE if update.undoing else stage.nearest(card, Toss, Toss())
        stage.set(card, Arriving(toss, _due_time(stage) if update.motion == "deal" else None))
    return card


def _copy_components(stage: Stage, entity: int, components: Components) -> None:
    before = stage.get(entity, Components)
    if before == components:
        return
    # The stage would pass over one that differs only in a `field(compare=False)`.
    gone = (old for old in before or () if not is_identical(old, components.get(type(old))))
    stage.remove(entity, *(type(old) for old in gone if components.get(type(old), old) == old))
    for component in (*components, components):
        stage.set(entity, component)


def _place_strays(stage: Stage) -> None:
    """Piles that were given no Position and no Zone go in a row of their own, beyond the rest."""
    declared = {
        pile: stage.get(pile, Components, Components()).get(Position)
        for pile in stage.piles.values()
        if not stage.has(pile, Zone)
    }
    placed = [position for position in declared.values() if position is not None]
    left = min((position.x for position in placed), default=0.0)
    row = max((position.y + _ROW for position in placed), default=0.0)
    for column, pile in enumerate(pile for pile, position in declared.items() if position is None):
        stage.set(pile, Position(left + column, row))
