"""A peg leaps from the back to the front."""

from msgspec.structs import replace

from cardecs.stage.sound_cues import cue
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import ROOT, Pegging

_SECONDS = 0.5


@frame_system(Phase.MOTION, during=(Pegging,))
def move_pegs(stage: Stage) -> None:
    if (pegging := stage.get(ROOT, Pegging)) is None:
        return
    if (through := stage.progress(pegging.began, _SECONDS)) < 1:
        stage.set(ROOT, replace(pegging, through=through))
    else:
        stage.remove(ROOT, Pegging)
        cue(stage, "chip")
