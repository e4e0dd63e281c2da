"""Klondike on a table in a Panda3D program's own room, under its own camera.

Run it with: python examples/embedded.py
"""

from direct.gui.DirectGui import DirectButton
from direct.showbase.ShowBase import ShowBase
from panda3d.core import AmbientLight, AntialiasAttrib, PointLight, load_prc_file_data

from cardecs.embedding import EmbeddedTable


class Parlour(ShowBase):
    """A room in metres, with its own lights, camera and buttons."""

    def __init__(self) -> None:
        super().__init__()
        self.disable_mouse()
        self.render.set_antialias(AntialiasAttrib.M_multisample)
        self.set_background_color(0.05, 0.04, 0.05)
        self.furnish()

        self.swivel = self.render.attach_new_node("swivel")
        self.camera.reparent_to(self.swivel)
        self.camera.set_pos(0.3, -1.25, 2.15)
        self.camera.look_at(0, 0.02, 0.76)
        self.camLens.set_min_fov(36)
        self.camLens.set_near_far(0.2, 30)

        self.cards: EmbeddedTable | None = None
        self.lay_or_clear()
        self.button("Lay or clear", 0.2, self.lay_or_clear)
        self.button("Walk round", 0.1, self.walk_round)

    def lay_or_clear(self) -> None:
        if self.cards is None:
            self.cards = EmbeddedTable("klondike", self, parent=self.tabletop, size=(1.15, 0.85))
        else:
            self.cards.close()
            self.cards = None

    def walk_round(self) -> None:
        heading = self.swivel.get_h()
        self.swivel.hprInterval(1.2, (heading - 30, 0, 0), blendType="easeInOut").start()

    def furnish(self) -> None:
        self.block((0, 0, -0.05), (8, 8, 0.05), (0.3, 0.2, 0.22))
        self.block((0, 0, 0.71), (1.5, 1.0, 0.05), (0.62, 0.45, 0.3))
        for x in (-0.66, 0.66):
            for y in (-0.42, 0.42):
                self.block((x, y, 0), (0.07, 0.07, 0.71), (0.45, 0.3, 0.2))
        self.block((0.66, 0.3, 0.76), (0.12, 0.2, 0.05), (0.2, 0.3, 0.55))
        self.tabletop = self.render.attach_new_node("tabletop")
        self.tabletop.set_z(0.76)

        lamp = self.render.attach_new_node(PointLight("lamp"))
        lamp.set_pos(0.4, -0.9, 2.2)
        glow = self.render.attach_new_node(AmbientLight("glow"))
        glow.node().color = (0.2, 0.18, 0.18, 1)
        self.render.set_light(lamp)
        self.render.set_light(glow)

    def block(self, foot: tuple, size: tuple, color: tuple) -> None:
        block = self.loader.load_model("models/box")
        block.reparent_to(self.render)
        block.set_texture_off(1)
        block.set_color(*color, 1)
        block.set_scale(size)
        block.set_pos(foot[0] - size[0] / 2, foot[1] - size[1] / 2, foot[2])

    def button(self, text: str, height: float, command: object) -> None:
        DirectButton(
            self.a2dBottomLeft,
            text=text,
            command=command,
            scale=0.05,
            pos=(0.2, 0, height),
            frameSize=(-3, 3, -0.5, 1.1),
            relief="flat",
        )


if __name__ == "__main__":
    load_prc_file_data("", "win-size 1280 720\nframebuffer-multisample 1\nmultisamples 4")
    Parlour().run()
