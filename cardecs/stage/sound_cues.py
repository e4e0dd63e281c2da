"""Which sounds are due. The stage only names them: whoever shows it may play them."""

from msgspec import Struct

from cardecs.protocol.views import Status
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT

_SHORTEST_GAP = 0.06
"""Seconds between two of one sound. Any closer, and a quick deal would be a buzz."""


class Cues(Struct, frozen=True):
    """The sounds that are yet to be played, and when each was last cued."""

    due: tuple[str, ...] = ()
    last: tuple[tuple[str, float], ...] = ()


class Announced(Struct, frozen=True):
    """The game's own latest sound, and how many moves had then been made."""

    name: str
    moves: int
    is_due: bool = True


def cue(stage: Stage, name: str) -> None:
    """The sound of a motion, which is skipped along with it."""
    cues = stage.get(ROOT, Cues, Cues())
    last = dict(cues.last)
    if not stage.is_hurrying and stage.wall_clock - last.get(name, -1.0) >= _SHORTEST_GAP:
        last[name] = stage.wall_clock
        stage.set(ROOT, Cues((*cues.due, name), tuple(last.items())))


def announce(stage: Stage, name: str) -> None:
    """A game's own sound. Of several that fall due at once, as in a hurry, the last is played."""
    stage.set(ROOT, Announced(name, stage.need(ROOT, Status).moves))


def announce_ending(stage: Stage) -> None:
    """Unless the game gave its last move a sound of its own."""
    status, own = stage.need(ROOT, Status), stage.get(ROOT, Announced)
    if own is None or own.moves != status.moves:
        is_drawn = not status.winners and len(status.scores) > 1
        otherwise = "push" if is_drawn else "lose"
        cue(stage, "win" if stage.has_won else otherwise)


def take_sounds(stage: Stage) -> tuple[str, ...]:
    """What to play now."""
    due: tuple[str, ...] = ()
    if (cues := stage.get(ROOT, Cues)) is not None and (due := cues.due):
        stage.set(ROOT, Cues((), cues.last))
    if (own := stage.get(ROOT, Announced)) is not None and own.is_due:
        stage.set(ROOT, Announced(own.name, own.moves, is_due=False))
        due = tuple(dict.fromkeys((*due, own.name)))
    return () if stage.preferences.choices.muted else due
