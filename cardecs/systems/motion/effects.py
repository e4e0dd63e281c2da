"""Flashes and lunges: a glow, a shake, a number that rises, and a card that strikes."""

import functools
import math
from collections import defaultdict
from collections.abc import Callable, Hashable

from msgspec import Struct
from PIL import Image, ImageFilter

from cardecs.art.lettering import Style, stamp_line, text_width
from cardecs.geometry.camera import Camera
from cardecs.geometry.motion import clamp, cubic_out, mix, quad_in, sine_in_out
from cardecs.geometry.shapes import CARD_WIDTH
from cardecs.stage.chrome import Chrome
from cardecs.stage.cues import cue
from cardecs.stage.drawing.meshes import Node, quad
from cardecs.stage.drawing.rings import EMBER, GOLD, ring_node, ring_on, ring_round_pile
from cardecs.stage.drawing.textures import exact_texture_of
from cardecs.stage.effects import FLASH_SECONDS, LUNGE_SECONDS, STRIKE_SECONDS, Due, Performing
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import ROOT, Arriving, Flip, Pose, Rest, Spread, Throw
from cardecs.stage.viewing import Viewport

_SHAKE = 0.07
_SHAKES = 3.5
_WIND_UP = 0.45
"""The share of a strike in which the card draws back."""
_DRAWN_BACK = -0.12
_TEXT = Style("archivo")
_TEXT_SIZE = 38
_LONGEST_TEXT = 24
_EDGES = {"glow": (0x08, 0x2A, 0x10), "shake": (0x8C, 0x0C, 0x0C)}
_INKS = {"glow": (0xB8, 0xFF, 0x8C), "shake": (0xFF, 0xF0, 0xDC)}


class _Clock(Struct, frozen=True):
    """Set each frame while there are effects, to wake the system that draws them."""


@frame_system(Phase.MOTION)
def perform_effects(stage: Stage) -> None:
    for entity, due in stage.query(Due):
        _begin(stage, entity, due)
    if not (performing := stage.query(Performing)):
        stage.remove(ROOT, _Clock)
        return
    stage.remove(ROOT, _Clock)
    stage.set(ROOT, _Clock())
    shifts: dict[int, list[tuple[float, float, float]]] = defaultdict(list)
    for entity, shown in performing:
        age = shown.seconds if stage.is_hurrying else stage.now - shown.began
        if age >= shown.seconds:
            stage.delete(entity)
        if stage.preferences.reduces_motion:
            continue
        if shown.striker is not None and _is_at_rest(stage, shown.striker):
            shifts[shown.striker].append(_lunge(stage, shown, shown.striker, age))
        elif shown.effect.style == "shake" and stage.last_frame_at - shown.began <= FLASH_SECONDS:
            progress = clamp(age / FLASH_SECONDS)
            aside = _SHAKE * (1 - progress) * math.sin(2 * math.pi * _SHAKES * progress)
            for card in _cards_of(stage, shown.target):
                shifts[card].append((aside, 0.0, 0.0))
    for card, parts in shifts.items():
        rest, (dx, dy, lift) = stage.need(card, Rest), map(sum, zip(*parts, strict=True))
        z = rest.z + (stage.ceiling + 0.12 - rest.z) * min(lift * 4, 1.0)
        roll = stage.need(card, Pose).roll
        stage.set(card, Pose(rest.x + dx, rest.y + dy, z, rest.angle, roll, lift))


@frame_system(Phase.PRESENT, watches=(_Clock,))
def draw_effects(stage: Stage, changed: list[int]) -> None:
    rings: dict[Hashable, Callable[[], Node]] = {}
    texts: dict[Hashable, Callable[[], Node]] = {}
    for _, shown in stage.query(Performing):
        age, effect = stage.now - shown.began, shown.effect
        if shown.striker is None and age < FLASH_SECONDS and _is_there(stage, shown.target):
            around = ring_on if shown.target in stage.cards.values() else ring_round_pile
            ring = around(
                stage, shown.target, GOLD if effect.style == "glow" else EMBER, is_strong=True
            )
            swell = math.sin(math.pi * clamp(age / FLASH_SECONDS) ** 0.6)
            ring = ring._replace(wash=0.4, alpha=swell * ring.alpha)
            rings[ring] = functools.partial(ring_node, ring)
        if effect.text:
            texts[shown, age] = functools.partial(_rising_text, stage, shown, age / shown.seconds)
    stage.graph.show("flashes", stage.graph.table, rings)
    stage.graph.show("flash texts", stage.graph.overlay, texts)


def _begin(stage: Stage, entity: int, due: Due) -> None:
    stage.remove(entity, Due)
    effect = due.effect
    named = effect.target
    target = stage.piles.get(named) if isinstance(named, str) else stage.cards.get(named)
    if target is None:
        stage.delete(entity)
        return
    rest = stage.get(target, Rest)
    x, y = stage.need(target, Spread).bounds.centre if rest is None else (rest.x, rest.y)
    striker = None if effect.striker is None else stage.cards[effect.striker]
    stage.set(entity, Performing(effect, target, striker, stage.now, x, y))
    if striker is not None:
        cue(stage, "deal")


def _is_there(stage: Stage, entity: int) -> bool:
    return entity in stage.cards.values() or entity in stage.piles.values()


def _is_at_rest(stage: Stage, card: int) -> bool:
    return _is_there(stage, card) and not stage.has(card, Arriving, Throw, Flip)


def _cards_of(stage: Stage, target: int) -> list[int]:
    spread = stage.get(target, Spread) if _is_there(stage, target) else None
    return [c for c in ((target,) if spread is None else spread.cards) if _is_at_rest(stage, c)]


def _lunge(stage: Stage, shown: Performing, card: int, age: float) -> tuple[float, float, float]:
    """How far the card is from its place, and how much it is lifted."""
    rest, wound = stage.need(card, Rest), STRIKE_SECONDS * _WIND_UP
    dx, dy = shown.x - rest.x, shown.y - rest.y
    reach = max(0.0, 1 - CARD_WIDTH * 0.6 / max(math.hypot(dx, dy), 1e-6))
    if age < wound:
        lift = sine_in_out(age / wound)
        way = _DRAWN_BACK * lift
    elif age < STRIKE_SECONDS:
        lift, way = 1.0, mix(_DRAWN_BACK, 1, quad_in((age - wound) / (STRIKE_SECONDS - wound)))
    else:
        back = clamp((age - STRIKE_SECONDS) / (LUNGE_SECONDS - STRIKE_SECONDS))
        lift, way = 1 - back**2, 1 - cubic_out(back)
    return dx * reach * way, dy * reach * way, lift


def _rising_text(stage: Stage, shown: Performing, progress: float) -> Node:
    scale, effect = Chrome.of(stage.need(ROOT, Viewport)).scale, shown.effect
    camera = stage.need(ROOT, Camera)
    words = _lettering(effect.text[:_LONGEST_TEXT], effect.style, _TEXT_SIZE * scale)
    texture = stage.graph.captions.get(
        ("flash", effect.text, effect.style, scale), lambda: exact_texture_of(words)[0]
    )
    node = quad(
        *words.size, (words.width / texture.get_x_size(), words.height / texture.get_y_size())
    )
    node.set_texture(texture)
    x, y = camera.pixel_of(shown.x, shown.y)
    y -= 44 * scale * cubic_out(progress) * (not stage.preferences.reduces_motion)
    x = clamp(x, words.width / 2, camera.width - words.width / 2)
    node.set_pos(round(x), -round(y), 0)
    node.set_alpha_scale(clamp(min(progress * 12, (1 - progress) * 3.5)))
    node.set_bin("fixed", -1)
    return node


@functools.lru_cache(maxsize=32)
def _lettering(text: str, style: str, size: float) -> Image.Image:
    """With a dark edge, to be read on any card. Its sides are even, so it lies on whole pixels."""
    size *= 1.0 if len(text) <= 4 else 0.62
    extent = 2 * round((text_width(text, _TEXT) + 0.6) * size / 2), 2 * round(size * 0.8)
    letters = Image.new("RGB", extent)
    centre = extent[0] / 2, extent[1] / 2
    stamp_line(letters, text, _TEXT, (255, 255, 255), centre, size, is_caption=True)
    mask = letters.convert("L")
    picture = Image.new("RGBA", extent, _EDGES[style])
    picture.putalpha(
        mask.filter(ImageFilter.GaussianBlur(size / 16)).point(lambda v: min(255, v * 7))
    )
    picture.paste((*_INKS[style], 255), mask=mask)
    return picture
