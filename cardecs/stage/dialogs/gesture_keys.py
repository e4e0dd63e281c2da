"""The lines that the help adds for the gestures which this table uses."""

from cardecs.components.layout import Browsable
from cardecs.components.readouts import Log
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT

Keys = tuple[tuple[str, str], ...]

_AIM_KEYS = (
    ("Tap or drag", "Select a glowing card, then where it goes"),
    ("Arrows, Enter", "Choose a card or a target, pick it"),
    ("Esc, right click", "Cancel"),
)
_DIAL_KEYS = (("Digits, Enter", "Type an amount, play it"), ("Page Up, Down", "Move the slider"))


def gesture_keys(stage: Stage, for_moves: Keys) -> Keys:
    """`for_moves` are those for dragging cards between piles, which a game of Aims does not do."""
    offers = stage.sitting.offers
    keys = list(_AIM_KEYS if offers.aims.steps_after(()) else for_moves)
    if offers.dials():
        keys = [*(keys if offers.uses_cards else ()), *_DIAL_KEYS]
    if stage.any(Browsable):
        keys.append(("Tap a pile", "Look through it"))
    if stage.has(ROOT, Log):
        keys.append(("L", "Show or hide the log"))
    return tuple(keys)
