"""The riffle."""

from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import JustShuffled


@frame_system(Phase.MOTION)
def riffle_shuffled_piles(stage: Stage) -> None:
    for pile, _ in stage.query(JustShuffled):
        stage.remove(pile, JustShuffled)
