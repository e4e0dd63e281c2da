"""Making the actions whose gesture is a wait."""

from cardecs.stage.commands import act
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import ROOT
from cardecs.stage.widgets.model import Dialog


@frame_system(Phase.LOOK)
def keep_time(stage: Stage) -> None:
    if stage.has(ROOT, Dialog) or stage.sitting.is_watching:
        return
    watch, timed = stage.stopwatch, stage.sitting.offers.timed
    passed = 0.0 if stage.backlog else stage.frame_seconds
    watch.since_action += passed
    if timed or watch.waited:
        watch.waited = {action: watch.waited.get(action, 0.0) + passed for action in timed}
    for action, seconds in timed.items():
        # Never in the frame that ends a motion, so that the table is always seen at rest.
        if watch.waited[action] >= seconds and stage.was_at_rest and not stage.is_dealing:
            del watch.waited[action]
            act(stage, action, is_the_players=False)
            break
    stage.was_at_rest = not stage.is_moving
