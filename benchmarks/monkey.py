"""An endless stream of input: mostly a player's real gestures, cut short by anything at all."""

import math
import random
from collections.abc import Iterator

import cardecs as cx
from cardecs.components.structure import Contents
from cardecs.geometry.camera import Camera
from cardecs.stage import inputs
from cardecs.stage.inputs import Input, Key, PointerMoved, Pressed, Released
from cardecs.stage.state import ROOT, Rest, Spread
from cardecs.stage.widgets.model import Dialog, Widget, Widgets
from cardecs.testing import Driver

Point = tuple[float, float]

_SIZES = ((400, 300), (300, 480), (480, 270), (120, 120), (640, 130), (130, 560))
_CURSOR_KEYS = ("left", "right", "up", "down", "tab", "shift+tab", "enter", "space", "escape")
_OTHER_KEYS = (
    *"abcdefghijklmnopqrstuvwxyz0123456789?+-.é",
    *("ctrl+z", "ctrl+y", "ctrl+left", "ctrl+right", "backspace", "delete", "home", "end"),
    *("page_up", "page_down", *(f"f{number}" for number in range(1, 5))),
)
_INTERRUPTED = 0.04


class Monkey:
    def __init__(self, driver: Driver, luck: random.Random) -> None:
        self._driver, self._stage, self._luck = driver, driver._stage, luck

    def __iter__(self) -> Iterator[Input]:
        luck = self._luck
        while True:
            if self._stage.has(ROOT, Dialog):
                whims = {self._leave_dialog: 3, self._click: 2, self._keys: 1, self._noise: 1}
            else:
                whims = {self._play: 24, self._drag_anything: 4, self._keys: 3, self._noise: 4}
                whims[self._click] = 1
            for event in luck.choices(list(whims), list(whims.values()))[0]():
                yield event
                if luck.random() < _INTERRUPTED:
                    yield from self._noise()

    def _play(self) -> list[Input]:
        """A whole gesture, aimed at where the cards will lie, whether or not they are there yet."""
        luck, offers = self._luck, self._driver._runner.channel.offers.in_order
        usable = [o.gesture for o in offers if o.refusal is None or luck.random() < 0.05]
        by_kind: dict[object, list[object]] = {}
        for gesture in usable:
            is_tab = isinstance(gesture, cx.Form) or getattr(gesture, "style", "") == "tab"
            if not is_tab or luck.random() < 0.1:
                by_kind.setdefault(type(gesture), []).append(gesture)
        match luck.choice(luck.choice(list(by_kind.values()) or [[None]])):
            case cx.Tap(target):
                return self._tap(self._point(target))
            case cx.Drag(cards, to) if luck.random() < 0.7:
                return self._drag(self._point(cards[0]), self._point(to))
            case cx.Drag(cards):
                return self._tap(self._point(cards[0]))
            case cx.Aim(card, (step,)) if luck.random() < 0.4:
                return self._drag(self._point(card), self._point(step))
            case cx.Aim(card, steps):
                return [e for target in (card, *steps) for e in self._tap(self._point(target))]
            case cx.Pick(cards, label):
                taps = [e for card in cards for e in self._tap(self._point(card))]
                return taps + self._click(label)
            case cx.Key(name):
                return [Key(name)]
            case (cx.Button() as button) | cx.Form(button) | cx.Amount(button):
                by_key = button.key and luck.random() < 0.5
                return [Key(button.key)] if by_key else self._click(button.label)
        return [PointerMoved(*self._anywhere())]

    def _click(self, label: str = "") -> list[Input]:
        widgets = self._stage.need(ROOT, Widgets)
        live = [widget for widget in widgets.shown if widget.command or widget.control]
        named = [widget for widget in live if label and widget.text.startswith(label)]
        if not live:
            return self._tap(self._anywhere())
        widget = self._luck.choice(named or live)
        if widget.kind == "slider":
            return self._drag(self._within(widget), self._within(widget))
        return self._tap(self._within(widget))

    def _leave_dialog(self) -> list[Input]:
        return [Key(self._luck.choice(("escape", "escape", "enter")))]

    def _drag_anything(self) -> list[Input]:
        piles = self._driver.table.piles()
        source, target = self._luck.choice(piles), self._luck.choice(piles)
        start = self._point(self._luck.choice(source.cards) if source else source)
        ends = start, self._point(target), self._anywhere()
        return self._drag(start, self._luck.choice(ends))

    def _keys(self) -> list[Input]:
        return [Key(self._luck.choice(_CURSOR_KEYS)) for _ in range(self._luck.randint(1, 5))]

    def _noise(self) -> list[Input]:
        luck, at = self._luck, self._anywhere()
        key = luck.choice(_OTHER_KEYS)
        choices: list[tuple[list[Input], float]] = [
            ([PointerMoved(*at)], 4),
            ([Pressed(*at)], 2),
            ([Released(*at)], 2),
            ([Key(key), *[inputs.Typed(key)] * (len(key) == 1)], 4),
            ([Key(luck.choice("uyh"))], 2),
            ([inputs.SecondPressed()], 1),
            ([inputs.FocusLost()], 2),
            ([inputs.Scrolled(*at, luck.choice((-3, -1, 1, 3)))], 0.5),
            ([inputs.Orbited(luck.uniform(-40, 40), luck.uniform(-40, 40))], 0.5),
            ([inputs.Resized(*luck.choices(_SIZES, (8, 6, 3, 1, 1, 1))[0])], 0.6),
        ]
        return luck.choices(*zip(*choices, strict=True))[0]

    def _tap(self, at: Point) -> list[Input]:
        clicks = 1 + (self._luck.random() < 0.1)
        return [PointerMoved(*at), *[Pressed(*at), Released(*at)] * clicks]

    def _drag(self, start: Point, end: Point) -> list[Input]:
        midway = PointerMoved((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
        return [PointerMoved(*start), Pressed(*start), midway, PointerMoved(*end), Released(*end)]

    def _anywhere(self) -> Point:
        """Now and then outside the window."""
        width, height = self._driver._display.size
        return self._luck.uniform(-0.1, 1.1) * width, self._luck.uniform(-0.1, 1.1) * height

    def _within(self, widget: Widget) -> Point:
        (left, top, width, height), scale = widget.box, self._stage.need(ROOT, Widgets).scale
        return (left + width * self._luck.random()) * scale, (top + height / 2) * scale

    def _point(self, target: cx.TableCard | cx.Pile | cx.Slot) -> Point:
        """Cheaper than the driver's search: a covered card is taken by its index corner."""
        stage, camera = self._stage, self._stage.need(ROOT, Camera)
        pile = target if isinstance(target, cx.Pile) else target.pile
        if pile.name not in stage.piles:
            return self._anywhere()
        shown = stage.need(stage.piles[pile.name], Contents).cards
        if isinstance(target, cx.TableCard):
            card = stage.cards.get(self._driver._runner.channel.offers.handle_of(target))
        else:
            index = target.index if isinstance(target, cx.Slot) else len(shown)
            card = shown[min(index, len(shown) - 1)] if shown else None
        if card is None or (rest := stage.get(card, Rest)) is None:
            return camera.pixel_of(*stage.need(stage.piles[pile.name], Spread).bounds.centre)
        size, turn = stage.nearest(card, cx.Size, cx.Size()), math.radians(rest.angle)
        across, along = (0, 0) if card in shown[-1:] else (-0.4 * size.width, 0.42 * size.height)
        x = rest.x + across * math.cos(turn) + along * math.sin(turn)
        y = rest.y - across * math.sin(turn) + along * math.cos(turn)
        return camera.pixel_of(x, y, rest.z)
