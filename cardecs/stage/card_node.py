"""One card in the scene graph: two sides, a contact shadow, and the shadow it casts when lifted."""

import functools
import math

from panda3d.core import Shader, Texture, TransparencyAttrib

from cardecs.components.looks import Size
from cardecs.geometry.shapes import CARD_THICKNESS, CORNER_RADIUS
from cardecs.stage.meshes import Node, band, card_side
from cardecs.stage.state import Pose

SHADOW_BIN = 10
_CONTACT_DROP = 0.014
_CAST_DIRECTION = (0.07, -0.13)
_CONTACT = ((-0.03, 0.42), (0.0, 0.32), (0.014, 0.16), (0.034, 0.055), (0.065, 0.0))
_CAST = ((-0.085, 0.3), (-0.03, 0.24), (0.03, 0.12), (0.09, 0.035), (0.16, 0.0))


@functools.lru_cache(maxsize=64)
def _parts(size: Size) -> tuple[Node, ...]:
    narrow = min(size.width, size.height)
    scale = min(1.0, narrow / Size().width)

    def shadow(stops: tuple[tuple[float, float], ...], *, filled: bool) -> Node:
        gradient = [(distance * scale, (0.0, 0.0, 0.0, alpha)) for distance, alpha in stops]
        node = band(size.width, size.height, CORNER_RADIUS * narrow, gradient, filled=filled)
        return as_overlay(node, SHADOW_BIN)

    return (
        card_side(size.width, size.height),
        shadow(_CONTACT, filled=False),
        shadow(_CAST, filled=True),
    )


def as_overlay(node: Node, order: int) -> Node:
    """Blend a node over whatever lies lower, after the cards are drawn."""
    node.set_transparency(TransparencyAttrib.M_alpha)
    node.set_depth_write(False)
    node.set_bin("fixed", order)
    return node


class CardNode:
    def __init__(self, parent: Node, size: Size, shader: Shader | None) -> None:
        self.size = size
        side, contact, cast = _parts(size)
        self.root = parent.attach_new_node("card")
        self._body = self.root.attach_new_node("body")
        self.front = side.copy_to(self._body)
        self.back = side.copy_to(self._body)
        self.back.set_r(180)
        if shader is not None:
            self._body.set_shader(shader)
        self._contact = contact.copy_to(self.root)
        self._contact.set_pos(0, -_CONTACT_DROP, -CARD_THICKNESS / 2)
        self._cast = cast.copy_to(self.root)
        self._cast.hide()
        self._shading: tuple[float, ...] = ()

    def print_with(self, front: Texture | None, back: Texture) -> None:
        """With no `front`, keep the last: a card that is turning down still shows it."""
        if front is not None or not self.front.has_texture():
            self.front.set_texture(front or back)
        self.back.set_texture(back)

    def place(self, pose: Pose, shadow: float, floor: float) -> None:
        """`shadow` is the contact shadow's strength. The cast one falls at height `floor`."""
        self.root.set_pos_hpr(pose.x, pose.y, pose.z, -pose.angle, 0, 0)
        flatness = abs(math.cos(math.radians(pose.roll)))
        if self._shading != (shading := (pose.roll, pose.pitch, pose.scale, shadow)):
            self._shading = shading
            self.root.set_scale(pose.scale, pose.scale, 1)
            self._body.set_hpr(0, pose.pitch, pose.roll)
            _fade(self._contact, shadow if flatness > 0.9999 and not pose.pitch else 0.0)
        _fade(self._cast, min(pose.lift, 1.0))
        if pose.lift > 0:
            dx, dy = (pose.lift * reach for reach in _CAST_DIRECTION)
            self._cast.set_pos(self.root.get_parent(), pose.x + dx, pose.y + dy, floor)
            self._cast.set_sx(max(flatness, 0.15))


def _fade(node: Node, alpha: float) -> None:
    if alpha <= 0:
        node.hide()
    else:
        node.show()
        node.set_alpha_scale(alpha)
