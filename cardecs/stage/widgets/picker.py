"""The colour picker: sliders for hue, saturation and value, and the hex to type."""

import colorsys

from msgspec.structs import replace

from cardecs.art.colors import rgb
from cardecs.protocol.fields import Option
from cardecs.stage.handling.commands import Command
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT
from cardecs.stage.widgets.control import Control
from cardecs.stage.widgets.model import Cursor, Dialog, Draft, Picking

Hsv = tuple[int, int, int]

_SLIDERS = (("hue", 360, "°"), ("saturation", 100, "%"), ("value", 100, "%"))


def open_picker(stage: Stage, control: Control) -> None:
    cursor = stage.get(ROOT, Cursor)
    stage.set(ROOT, Picking(control, control.value, _hsv_of(control.value), cursor))
    if cursor is not None:
        stage.set(ROOT, Cursor("picker:hue"))


def close_picker(stage: Stage) -> None:
    came_from = stage.need(ROOT, Picking).came_from
    stage.remove(ROOT, Picking, Cursor, Draft)
    if came_from is not None:
        stage.set(ROOT, came_from)


def cancel_picker(stage: Stage) -> None:
    control = stage.need(ROOT, Picking).control
    control.setting(control.value).run(stage)
    close_picker(stage)


def picker_dialog(picking: Picking) -> Dialog:
    hsv, controls = picking.hsv, []
    for index, (name, most, unit) in enumerate(_SLIDERS):
        # The hues are shown pure, or a grey would leave nothing to aim at.
        base = hsv if index else (0, 85, 100)
        shades = tuple(_color_of(_with(base, index, most * n // 6)) for n in range(7))
        option, slide = Option(name, int, range(most + 1)), Command(_slide, (index,))
        controls.append(Control(option, hsv[index], slide, unit=unit, shades=shades))
    typed = Control(Option("hex", str), picking.color, Command(_type), shades=(picking.color,))
    buttons = ("Done", Command(close_picker)), ("Cancel", Command(cancel_picker))
    return Dialog(picking.control.label, controls=(*controls, typed), buttons=buttons, width=340)


def _slide(stage: Stage, index: int, level: int) -> None:
    hsv = _with(stage.need(ROOT, Picking).hsv, index, level)
    _recolor(stage, _color_of(hsv), hsv)


def _type(stage: Stage, typed: str) -> None:
    control = stage.need(ROOT, Picking).control
    color = str(control.read(typed))
    _recolor(stage, color, _hsv_of(color))


def _recolor(stage: Stage, color: str, hsv: Hsv) -> None:
    picking = stage.need(ROOT, Picking)
    picking.control.setting(color).run(stage)
    stage.set(ROOT, replace(picking, color=color, hsv=hsv))


def _with(hsv: Hsv, index: int, level: int) -> Hsv:
    hue, saturation, value = (level if n == index else old for n, old in enumerate(hsv))
    return hue, saturation, value


def _hsv_of(color: str) -> Hsv:
    hue, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in rgb(color)))
    return round(hue * 360), round(saturation * 100), round(value * 100)


def _color_of(hsv: Hsv) -> str:
    channels = colorsys.hsv_to_rgb(hsv[0] / 360, hsv[1] / 100, hsv[2] / 100)
    return "#" + bytes(round(channel * 255) for channel in channels).hex()
