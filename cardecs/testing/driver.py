"""A player's hands and eyes, for tests."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from cardecs._util.text import quote, unknown
from cardecs.app.runner import FRAME_SECONDS, StageRunner
from cardecs.authoring.catalogue import find_game_or_scene
from cardecs.components.seating import Zone
from cardecs.components.structure import Contents, Handle
from cardecs.errors import InputError
from cardecs.geometry.camera import Camera
from cardecs.match.match import Match
from cardecs.protocol.gestures import Step
from cardecs.render.devices.display import Display
from cardecs.rules.entities import Pile, TableCard
from cardecs.rules.game import Game
from cardecs.rules.gestures import Slot
from cardecs.rules.table import Table
from cardecs.stage.announcements import is_telling
from cardecs.stage.handling.aiming import next_steps, place_of, step_of
from cardecs.stage.handling.focus import usable_cards
from cardecs.stage.handling.picking import spot_at
from cardecs.stage.hud.listing import front_controls, widgets_of
from cardecs.stage.inputs import (
    FocusLost,
    Input,
    Key,
    Orbited,
    PointerMoved,
    Pressed,
    Released,
    Resized,
    Scrolled,
    SecondPressed,
    Typed,
)
from cardecs.stage.selection import Aiming, Playable, Story
from cardecs.stage.state import ROOT, Rest, Spread
from cardecs.stage.widgets.model import Dialog, Widgets
from cardecs.storage.preferences import Preferences
from cardecs.testing.finding import in_browser, middle_of, showing_part
from cardecs.testing.pictures import write_picture

Point = tuple[float, float]
Target = str | TableCard | Pile | Slot | Point

_DRAG_FRAMES = 4


class Driver:
    """Opens a game offscreen, with the deal settled. Use it in a `with`, or `close` it.

    `game` is a Game, a game's or a built-in scene's name, a Python file, or a started Table.
    A target is a pile or its name, a card or its spelling, a `Slot`, or a pixel `(x, y)`.
    Input goes the way a window's does, and each event takes one frame of 1/60 second. The clock
    moves only with frames, so a test draws the same pixels on every run. Nothing is saved.

    Input acts only on what has been shown. So before it presses a card, a pile or a button by name,
    and between the keys of one call, it ends all motion and looks at the table. A press on a pixel,
    and the first key of a call, come at once, as from a player who has not waited.
    """

    def __init__(
        self,
        game: Game | Table | str | Path,
        *,
        seed: int = 0,
        options: Mapping[str, object] | None = None,
        position: Mapping[str, Sequence[str]] | None = None,
        size: tuple[int, int] = (1280, 720),
        theme: str | None = None,
        face: str | None = None,
        settled: bool = True,
    ) -> None:
        if isinstance(game, str | Path):
            game = find_game_or_scene(game)
        if isinstance(game, Game):
            game = game.start(seed=seed, options=options, position=position)
        preferences = Preferences()
        preferences.override(theme, face)
        self._display = Display.offscreen(size)
        self._runner = StageRunner(Match(game), preferences, self._display)
        self._stage = self._runner.stage
        self._pointer: Point = (0.0, 0.0)
        self._sounds: list[str] = []
        self._runner.play_sound = self._sounds.append
        if settled:
            self._stage.fast_forward()
            self.settle()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Free the offscreen buffer."""
        self._runner.close()

    @property
    def table(self) -> Table:
        """The game being shown. What is done to it directly is shown too."""
        return self._runner.match.table

    @property
    def words(self) -> list[str]:
        """Each piece of text on the controls: 'Score 15', 'Undo', a refusal, a dialog's title."""
        return [
            f"{widget.text} {widget.detail}" if widget.kind in ("figure", "tile") else widget.text
            for widget in self._stage.need(ROOT, Widgets).shown
            if widget.text
        ]

    @property
    def lit(self) -> list[TableCard | Pile | Slot]:
        """What may be picked now: the playable cards, or the next steps of the selected one."""
        stage = self._stage
        playable = stage.get(ROOT, Playable, Playable(())).cards
        if stage.any(Zone) and stage.has(ROOT, Playable):
            playable = tuple(usable_cards(stage))
        steps = (
            next_steps(stage) if stage.has(ROOT, Aiming) else [step_of(stage, c) for c in playable]
        )
        return [self._named_by(step) for step in steps]

    @property
    def enlarged(self) -> str | None:
        """The title of the card that is shown large, if any is."""
        large = (w.face for w in self._stage.need(ROOT, Widgets).shown if w.kind == "enlarged")
        return next((face.title for face in large if face), None)

    @property
    def log(self) -> list[str]:
        """The lines of the game's `Log` so far, whether or not they are in view."""
        return [line for line in self._stage.get(ROOT, Story, Story()).lines if line]

    @property
    def sounds(self) -> list[str]:
        """The name of each sound played so far. No audio device is opened."""
        return list(self._sounds)

    def step(self, frames: int = 1) -> None:
        """Run this many frames, at 60 a second."""
        for _ in range(frames):
            self._runner.step()

    def wait(self, seconds: float) -> None:
        """Let time pass, for a game with timed actions."""
        self.step(round(seconds / FRAME_SECONDS))

    def settle(self) -> None:
        """Step until nothing moves, and look at the table. It dismisses a round's summary."""
        self._runner.settle()
        self._look(hurries=False)

    def pixels(self) -> NDArray[np.uint8]:
        """The picture now, as rows of RGB: `pixels[y, x]`."""
        return np.array(self._display.picture())

    def screenshot(self, path: str | Path) -> None:
        """Write the picture now to a file."""
        write_picture(self._display.picture(), Path(path))

    def point(self, target: Target) -> tuple[int, int]:
        """A pixel where the target shows now. For a pile, that is its front card or empty place."""
        if isinstance(target, tuple):
            return round(target[0]), round(target[1])
        with self._stage:
            return self._find(target)

    def card_at(self, point: Point) -> TableCard | None:
        """The card that is in front at a pixel."""
        spot = spot_at(self._stage, *point)
        if spot is None or spot.card is None:
            return None
        handle = self._stage.need(spot.card, Handle).number
        offers = self._runner.channel.offers
        return offers.card(handle) if offers.has_card(handle) else None

    def press(self, target: Target) -> None:
        """Put the pointer down on the target, and hold it there."""
        if not isinstance(target, tuple):
            self._look()
        self._pointer = self.point(target)
        self._send(PointerMoved(*self._pointer), Pressed(*self._pointer))

    def move(self, target: Target) -> None:
        """Move the pointer, which may go outside the picture."""
        self._pointer = self.point(target)
        self._send(PointerMoved(*self._pointer))

    def hover(self, target: Target) -> None:
        """Bring the pointer to rest on a target, once the table has."""
        self.settle()
        self.move(target)
        self.settle()

    def aim(self, card: str | TableCard, *steps: Target) -> None:
        """Tap a card and then each step, as for an `Aim`. A step may be in the open browser."""
        for target in (card, *steps):
            self.tap(target)

    def right_click(self) -> None:
        """Click the right button."""
        self._send(SecondPressed())

    def release(self) -> None:
        """Let the pointer up where it is."""
        self._send(Released(*self._pointer))

    def tap(self, target: Target) -> None:
        """Press and release."""
        self.press(target)
        self.release()

    def drag(self, source: Target, to: Target) -> None:
        """Press on one target, move to the other, and release."""
        self.press(source)
        (x, y), (end_x, end_y) = self._pointer, self.point(to)
        for frame in range(1, _DRAG_FRAMES + 1):
            share = frame / _DRAG_FRAMES
            self.move((x + (end_x - x) * share, y + (end_y - y) * share))
        self.release()

    def click(self, label: str) -> None:
        """Tap the front button with these words, or the middle of the control with this label."""
        drawn = self._stage.need(ROOT, Widgets).shown
        is_drawn = any(widget.text == label and widget.command for widget in drawn)
        is_boxed = any(b.cell and b.label == label for b, _ in self._stage.offers.buttons())
        if not is_drawn and (is_boxed or is_telling(self._stage)):
            self.settle()
        self._look(hurries=any(widget.button and widget.text == label for widget in drawn))
        widgets = widgets_of(self._stage)
        boxes = {w.control.label: w.box for w in widgets.shown if w.control is not None}
        boxes |= {w.text: w.box for w in widgets.shown if w.text and w.command is not None}
        if label not in boxes:
            raise InputError(unknown("button", label, boxes))
        self.tap(middle_of(self._stage, boxes[label]))

    @property
    def controls(self) -> dict[str, object]:
        """The value of each control by its label: the open dialog's, or else the panel's."""
        return {control.label: control.value for control in front_controls(self._stage)}

    def set(self, label: str, value: object) -> None:
        """Put one of the `controls` at a value, whichever page it is on."""
        controls = {control.label: control for control in front_controls(self._stage)}
        if label not in controls:
            raise InputError(unknown("control", label, controls))
        controls[label].setting(controls[label].option.read(value)).run(self._stage)
        self.step()

    def type(self, text: str) -> None:
        """Type characters, each with its key, as a keyboard does."""
        for character in text:
            self._send(Key("space" if character == " " else character.lower()), Typed(character))

    def orbit(self, dx: float, dy: float) -> None:
        """Drag this many pixels with the right button."""
        self._send(Orbited(dx, dy))

    def scroll(self, steps: int) -> None:
        """Turn the wheel where the pointer is. Positive is away from the player."""
        self._send(Scrolled(*self._pointer, steps))

    def keys(self, *names: str) -> None:
        """Press keys in turn: 'h', 'left', 'enter', 'space', 'escape', 'ctrl+z'."""
        for index, name in enumerate(names):
            if index:
                self._look(hurries=not (self._stage.is_scene or self._stage.has(ROOT, Dialog)))
            self._send(Key(name.lower()))

    def resize(self, size: tuple[int, int]) -> None:
        """Change the window's size, in pixels."""
        self._display.resize(size)
        self._send(Resized(*size))

    def lose_focus(self) -> None:
        """As when the player switches to another window."""
        self._send(FocusLost())

    def _look(self, *, hurries: bool = True) -> None:
        """Take in the table at once. A player needs a moment, and waits out a countdown."""
        stage = self._stage
        if hurries:
            stage.fast_forward()
        if hurries and stage.prompt.is_racing:
            self._runner.match.clocks.skip_countdown()
            stage.to_start = 0.0
        stage.listen()
        if not (stage.is_scene or stage.backlog or stage.has_news):
            stage.shown.see(stage.prompt.revision, stage.offers.keys_used())
        stage.shown.see_the_widgets()

    def _find(self, target: str | TableCard | Pile | Slot) -> tuple[int, int]:
        stage = self._stage
        if isinstance(target, Slot):
            place = place_of(stage, Step(target.pile.name, slot=target.index))
            return self.point(stage.need(ROOT, Camera).pixel_of(place.x, place.y))
        target = target.name if isinstance(target, Pile) else target
        if isinstance(target, str) and target in stage.piles:
            pile = stage.piles[target]
            if cards := stage.need(pile, Contents).cards:
                return showing_part(
                    stage, sorted(cards, key=lambda c: -stage.need(c, Rest).z), target
                )
            centre = stage.need(pile, Spread).bounds.centre
            return self.point(stage.need(ROOT, Camera).pixel_of(*centre))
        entity = stage.cards.get(self._runner.channel.offers.handle_of(self._card(target)))
        if entity is None:
            raise InputError(f"{quote(target)} is not on show yet. Call settle() first.")
        return in_browser(stage, entity) or showing_part(stage, [entity], target)

    def _send(self, *inputs: Input) -> None:
        self._runner.step(inputs)

    def _named_by(self, step: Step) -> TableCard | Pile | Slot:
        if step.card is not None:
            return self._runner.channel.offers.card(step.card)
        pile = self.table[step.pile]
        return pile if step.slot is None else Slot(pile, step.slot)

    def _card(self, target: str | TableCard) -> TableCard:
        if isinstance(target, TableCard):
            return target
        try:
            return self.table.card(target)
        except InputError:
            cards = (card.code for pile in self.table.piles() for card in pile)
            raise InputError(
                unknown("pile or card", target, [*self._stage.piles, *cards])
            ) from None
