"""When the computer or another person may move, and how a race's moves are shown."""

from collections.abc import Iterable

from cardecs.components.structure import Named
from cardecs.protocol.requests import Presence
from cardecs.protocol.update import Update
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT, Autoplay, Busy, Grip, JustShuffled, Press, Unplaced
from cardecs.stage.widgets.model import Dialog


def awaits_others(stage: Stage) -> bool:
    """Whether a turn of the computer's, or the curtain, is still to come."""
    if stage.prompt.computer is None and stage.prompt.next_person is None:
        return False
    return not stage.has(ROOT, Dialog, Grip, Press)


def spares_the_grip(stage: Stage, updates: Iterable[Update]) -> bool:
    """In a race, others' moves leave alone the cards that the player is pressing or holding."""
    if not stage.prompt.is_racing:
        return False
    grip, press = stage.get(ROOT, Grip), stage.get(ROOT, Press)
    piles = [grip.source] if grip else [press.spot.pile] if press and press.spot else []
    names = {stage.need(pile, Named).name for pile in piles}
    return not any(
        update.names is not None or any(pile.name in names for pile in update.piles)
        for update in updates
    )


def cannot_wait(stage: Stage, update: Update) -> bool:
    """In a race, moves are shown as they are made, and not one after another."""
    if not stage.prompt.is_racing or update.motion in ("deal", "shuffle"):
        return False
    is_laid = not update.piles or not stage.any(Unplaced)
    return is_laid and not stage.any(Busy, JustShuffled)


def report_presence(stage: Stage) -> None:
    """Tell the match how the stage stands, if that has changed."""
    before, is_behind = stage.presence, stage.backlog or stage.has_news or not stage.is_set_out
    presence = Presence(
        applied=(before or Presence()).applied if is_behind else stage.prompt.revision,
        is_still=not stage.is_dealing if stage.is_scene else stage.is_at_rest,
        is_paused=stage.has(ROOT, Dialog),
        is_handling=stage.has(ROOT, Grip, Press),
        autoplays=stage.has(ROOT, Autoplay),
        speed=stage.preferences.speed,
    )
    if presence != before:
        stage.presence = presence
        stage.ask(presence)
