"""The scene graph that a stage writes to: the table in 3D, and a flat layer of widgets over it."""

from collections.abc import Callable, Hashable, Mapping
from typing import cast

from panda3d.core import Camera as CameraNode
from panda3d.core import (
    ColorAttrib,
    GeomCacheManager,
    LMatrix4f,
    NodePath,
    OrthographicLens,
    PerspectiveLens,
    RenderState,
    Texture,
    TransformState,
    TransparencyAttrib,
)
from PIL import Image

from cardecs.components.looks import Size
from cardecs.geometry.camera import Camera
from cardecs.render.card_node import CardNode, as_overlay
from cardecs.render.meshes import Node
from cardecs.render.shading import shader
from cardecs.render.swarm import Swarm
from cardecs.render.textures import TextureCache, texture_of
from cardecs.stage.renderer import Renderer
from cardecs.stage.stage import Stage

TEXTURE_BYTES = 96 << 20
"""The most that the cache of card textures holds. A card keeps its own while it shows them."""
Wanted = dict[Hashable, Callable[[], Node]]
"""The nodes of a layer: for each, all that it follows from, and how to make it."""

_OVERRULING = 10
_SPARE_STATES = 1000


class SceneGraph(Renderer):
    """A stage's nodes, cameras and textures."""

    def __init__(self, *, has_shaders: bool, any_texture_size: bool, has_gpu: bool) -> None:
        self._has_gpu = has_gpu
        self._any_texture_size = any_texture_size
        self.is_stale = True
        """Whether the graph has changed since it was last drawn."""
        self.edition = 0
        """Goes up with each change to the table, as opposed to the controls over it."""
        self.textures = TextureCache(TEXTURE_BYTES)
        self.captions = TextureCache(32 << 20, most=128)
        """The textures of a few screens' badges, log lines and flashes, which are ever new."""
        self.cards: dict[int, CardNode] = {}
        self.anchors: dict[int, Node] = {}
        self.has_shaders = has_shaders
        self._states_kept = 0
        self._layers: dict[str, dict[Hashable, Node]] = {}

        self.table = NodePath("table")
        self.table.set_attrib(ColorAttrib.make_vertex())
        self.light_from((0.0, 0.0, 10.0))
        self.table.set_shader_input("world_to_table", LMatrix4f.ident_mat())
        self.deck = self.table.attach_new_node("cards")
        self.swarm = Swarm(self.deck)
        self._lens = PerspectiveLens()
        self.camera = self.table.attach_new_node(CameraNode("eye", self._lens))

        self.overlay = NodePath("overlay")
        self.overlay.set_depth_test(False)
        self.overlay.set_depth_write(False)
        self.overlay.set_transparency(TransparencyAttrib.M_alpha)
        self._flat_lens = OrthographicLens()
        self._flat_lens.set_near_far(-1, 1)
        self.overlay_camera = self.overlay.attach_new_node(CameraNode("flat", self._flat_lens))
        self.overlay_camera.set_p(-90)
        for root in (self.table, self.overlay):
            if has_shaders:
                root.set_shader(shader("plain", "TEXTURED"))
            else:
                root.set_shader_off(_OVERRULING)

    def touch(self) -> None:
        """The table must be drawn again."""
        self.is_stale = True
        self.edition += 1

    def end_frame(self) -> None:
        """Panda3D keeps each pose and state that a node has ever had, until it is told not to."""
        if TransformState.get_num_states() + RenderState.get_num_states() > self._states_kept:
            TransformState.garbage_collect()
            RenderState.garbage_collect()
            # A sweep visits every state, so the more there are in use, the less often.
            in_use = TransformState.get_num_states() + RenderState.get_num_states()
            self._states_kept = in_use * 5 // 4 + _SPARE_STATES

    def end_table(self) -> None:
        """Panda3D's cache of prepared meshes keeps the textures of cards that are long gone."""
        if self.stand is None:
            GeomCacheManager.get_global_ptr().flush()

    def look_through(self, camera: Camera) -> None:
        self.camera.set_pos_hpr(camera.x, camera.y, camera.z, camera.yaw, camera.tilt - 90, 0)
        self._lens.set_film_size(camera.width, camera.height)
        self._lens.set_focal_length(camera.focal_length)
        # Tight planes give a depth buffer the precision to tell one card from the next.
        furthest = camera.z / -camera.ray(0, 0)[2]
        self._lens.set_near_far(camera.z * 0.2, furthest * 1.1)
        self.fit_overlay(camera.width, camera.height)

    def fit_overlay(self, width: int, height: int) -> None:
        self._flat_lens.set_film_size(width, height)
        self.overlay_camera.set_pos(width / 2, -height / 2, 0)
        self.touch()

    def light_from(self, lamp: tuple[float, float, float]) -> None:
        self.table.set_shader_input("lamp", lamp)

    def texture(self, picture: Image.Image) -> Texture:
        return texture_of(picture, any_size=self._any_texture_size, has_gpu=self._has_gpu)

    def card(self, entity: int, size: Size) -> CardNode:
        """The entity's node, made anew if its size has changed. The caller is about to alter it."""
        if entity not in self.cards or self.cards[entity].size != size:
            self._forget_card(entity)
            self.cards[entity] = CardNode(self.deck, size, has_shader=self.has_shaders)
        self.touch()
        return self.cards[entity]

    def anchor(self, entity: int) -> Node:
        """A node for an author's own, which goes when the entity does. It may be about to alter."""
        if entity not in self.anchors:
            self.anchors[entity] = self.table.attach_new_node("anchor")
            self.anchors[entity].set_color_off()
            self.anchors[entity].set_shader_off()
        self.touch()
        return self.anchors[entity]

    def forget(self, entity: int) -> None:
        self._forget_card(entity)
        if entity in self.anchors:
            self.anchors.pop(entity).remove_node()
            self.touch()

    def _forget_card(self, entity: int) -> None:
        self.swarm.slots.pop(entity, None)
        if entity in self.cards:
            self.cards.pop(entity).root.remove_node()
            self.touch()

    def show(self, layer: str, wanted: Wanted) -> None:
        """Make a layer of the table hold just these nodes. One that is there is not remade."""
        self._show(layer, self.table, wanted)

    def shows(self, layer: str) -> bool:
        return bool(self._layers.get(layer))

    def show_flat(self, layer: str, wanted: Wanted) -> None:
        """The same, for a layer over the table."""
        self._show(layer, self.overlay, wanted)

    def _show(self, layer: str, parent: Node, wanted: Wanted) -> None:
        shown = self._layers.setdefault(layer, {})
        if shown.keys() == wanted.keys():
            return
        for key in shown.keys() - wanted.keys():
            shown.pop(key).remove_node()
        for key, make in wanted.items():
            if key not in shown:
                shown[key] = make()
                shown[key].reparent_to(parent)
        self.is_stale = True
        self.edition += parent != self.overlay

    def fade(self, layer: str, opacities: Mapping[Hashable, float]) -> None:
        """Set how opaque some of a layer's nodes are, which needs no new picture of them."""
        for key, opacity in opacities.items():
            node = self._layers[layer][key]
            if abs(node.get_sa() - opacity) > 0.002:
                node.set_alpha_scale(opacity)
                self.is_stale = True


def graph_of(stage: Stage) -> SceneGraph:
    """The scene graph of a stage that has one, as any does whose systems draw."""
    return cast(SceneGraph, stage.renderer)


def printed_on_felt(node: Node) -> Node:
    """Blend a node over the felt wherever no card lies, before any shadow falls on it."""
    return as_overlay(node, 0)
