"""The slider of an Amount, with its presets: beside the table's buttons, or in a row above them."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from cardecs.protocol.fields import Between, Option
from cardecs.protocol.messages import Answer
from cardecs.protocol.offers import Dial
from cardecs.protocol.requests import Choose, Preview
from cardecs.stage.handling.commands import Command
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT
from cardecs.stage.widgets.control import Control
from cardecs.stage.widgets.model import Box, Kind, Stop, Widget
from cardecs.stage.widgets.text import width_of

_GAP = 6
_STEPPER = 38
_TRACK = 230
_SHORTEST_TRACK = 130
_STEPS = {"right": 1, "up": 1, "left": -1, "down": -1, "page_up": 10, "page_down": -10}
_ENDS = {"home": 0.0, "end": 1.0}
_SECONDS_BETWEEN_DIGITS = 1.5


class _Digits(Struct, frozen=True):
    number: int
    until: float


def set_dial(stage: Stage, dial: Dial, value: float) -> None:
    if stage.backlog:
        stage.fast_forward()
    offers, amount = stage.offers, dial.amount.nearest(round(value))

    def set_to(refusal: str | None) -> None:
        offers.set_amount(dial, amount, refusal)
        # So that the buttons are worded again.
        stage.offers_shown = None

    def hear(answer: Answer) -> None:
        if offers.moved[dial.kind, dial.amount][0] == amount:
            set_to(answer.refusal)

    # The slider that was drawn may be that of an earlier position, with other ends and presets.
    for now, choice in offers.dials().values():
        if now.amount == dial.amount:
            set_to(None)
            stage.ask(Preview(Choose(choice.offer.id, amount)), hear)


def dial_control(dial: Dial) -> Control:
    amount = dial.amount
    option = Option(amount.button.label, float, Between(amount.low, amount.high, amount.step))
    return Control(option, dial.value, Command(set_dial, (dial,)))


def dial_width(dial: Dial) -> float:
    return sum(width + _GAP for width in _preset_widths(dial)) + 2 * (_STEPPER + _GAP) + _TRACK


def dial_stops(dials: Sequence[Dial]) -> Iterator[Stop]:
    for number, dial in enumerate(dials):
        control = dial_control(dial)
        for index, (_, value) in enumerate(dial.amount.presets):
            yield Stop(f"dial:{number} {index}", control.setting(value))
        yield Stop(f"dial:{number}", control)


def dial_widgets(dial: Dial, number: int, box: Box) -> Iterator[Widget]:
    """Short of room, it does without steppers, and then its presets are made narrower."""
    (x, y, width, height), control, widths = box, dial_control(dial), _preset_widths(dial)
    spare = width - sum(widths) - _GAP * len(widths) - _SHORTEST_TRACK
    if spare < 0 and widths:
        widths = [each * (1 + spare / sum(widths)) for each in widths]
    for index, (label, value) in enumerate(dial.amount.presets):
        kind: Kind = "chosen-preset" if value == dial.value else "preset"
        place, stop = (x, y, widths[index], height), f"dial:{number} {index}"
        yield Widget(kind, place, label, command=control.setting(value), stop=stop)
        x += widths[index] + _GAP
    right = box[0] + width
    if spare >= 2 * (_STEPPER + _GAP):
        for by, left, icon, name in ((-1, x, "less", "Less"), (1, right - _STEPPER, "new", "More")):
            to = control.stepped(by)
            place = left, y, _STEPPER, height
            yield Widget("stepper", place, name, icon, control.setting(to), to != dial.value)
        x, right = x + _STEPPER + _GAP, right - _STEPPER - _GAP
    track = x, y, right - x, height
    yield Widget("slider", track, amount=control.share, control=control, stop=f"dial:{number}")


def turn_dial(stage: Stage, dial: Dial, key: str, *, has_arrows: bool) -> bool:
    """Work it by a key, wherever the cursor is. Digits type its value."""
    control = dial_control(dial)
    if len(key) == 1 and key in "0123456789":
        typed = stage.get(ROOT, _Digits)
        goes_on = typed and stage.wall_clock < typed.until and typed.number < dial.amount.high
        number = (typed.number * 10 if typed and goes_on else 0) + int(key)
        stage.set(ROOT, _Digits(number, stage.wall_clock + _SECONDS_BETWEEN_DIGITS))
        set_dial(stage, dial, number)
        return True
    if key in _ENDS:
        set_dial(stage, dial, control.at_share(_ENDS[key]))
    elif key in _STEPS and (has_arrows or key.startswith("page")):
        set_dial(stage, dial, control.stepped(_STEPS[key]))
    else:
        return False
    stage.remove(ROOT, _Digits)
    return True


def _preset_widths(dial: Dial) -> list[float]:
    return [max(44, width_of(label, 14) + 18) for label, _ in dial.amount.presets]
