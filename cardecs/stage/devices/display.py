"""Opening somewhere to draw: a window or an offscreen buffer, on OpenGL or else in software.

This drives Panda's GraphicsEngine itself. A ShowBase would claim the process and its builtins.
"""

import atexit
import contextlib
import functools
import os
import sys
from collections.abc import Iterator

from panda3d.core import (
    AntialiasAttrib,
    Camera,
    CullBinManager,
    FrameBufferProperties,
    GraphicsEngine,
    GraphicsOutput,
    GraphicsPipe,
    GraphicsPipeSelection,
    Texture,
    WindowProperties,
    load_prc_file_data,
)
from PIL import Image

from cardecs.errors import DisplayError, NoScreenError
from cardecs.stage.devices.effort import Effort
from cardecs.stage.devices.smoothing import SmoothPicture
from cardecs.stage.drawing.furniture import ROOM_COLOR
from cardecs.stage.drawing.graph import SceneGraph
from cardecs.stage.drawing.shading import PLAINEST, shader

_SETTINGS = """
gl-version 3 2
textures-power-2 none
notify-level-display fatal
notify-level-device fatal
notify-level-gobj fatal
"""
_NEAREST_FIRST = "cardecs cards"
_USUAL_WINDOW = (1280, 800)
_MEND = (
    "Install OpenGL. On Debian or Ubuntu: sudo apt install libgl1 libegl1 libgl1-mesa-dri "
    "libx11-6. Elsewhere, install or update the graphics driver."
)


class Display:
    """One window or buffer, and the scene graph that it shows."""

    def __init__(self, output: GraphicsOutput) -> None:
        self.output = output
        self.graph = SceneGraph(
            has_shaders=_runs_our_shaders(output),
            any_texture_size=output.get_gsg().get_supports_tex_non_pow2(),
            has_gpu=not self.draws_on_the_cpu,
        )
        self._smooth: SmoothPicture | None = None
        self._smooth_size: tuple[int, int] | None = None
        self._smooth_edition = -1
        self._attach()

    @classmethod
    def offscreen(cls, size: tuple[int, int]) -> "Display":
        return cls(_buffer(size))

    @classmethod
    def window(cls, title: str, size: tuple[int, int] | None) -> "Display":
        if reason := _why_no_screen():
            raise NoScreenError(reason)
        with quietly():
            for pipe in _pipes("pandagl", "p3tinydisplay"):
                properties = WindowProperties(title=title, size=size or _size_for_screen(pipe))
                if window := _open(pipe, properties, GraphicsPipe.BF_require_window):
                    return cls(window)
        place = os.environ.get("DISPLAY")
        raise NoScreenError(
            f"No window could be opened{f' on the display {place}' if place else ''}."
        )

    @property
    def size(self) -> tuple[int, int]:
        return self.output.get_x_size(), self.output.get_y_size()

    @property
    def is_software(self) -> bool:
        return "Tiny" in self.output.get_pipe().get_type().name

    def resize(self, size: tuple[int, int]) -> None:
        """Offscreen only: a window is resized by its user."""
        self.close()
        self.output = _buffer(size)
        self._attach()

    @property
    def draws_on_the_cpu(self) -> bool:
        renderer = self.output.get_gsg().get_driver_renderer().lower()
        return self.is_software or any(
            name in renderer for name in ("llvmpipe", "softpipe", "software")
        )

    def draw(self, effort: Effort = Effort.FULL) -> None:
        """At full effort, a table that has not changed is not drawn again: only its controls."""
        graph = self.graph
        smooth = self._smooth_picture() if effort == Effort.FULL else None
        mask = PLAINEST if effort == Effort.PLAIN else Camera.get_all_camera_mask()
        graph.camera.node().camera_mask = mask
        graph.table.set_antialias(
            AntialiasAttrib.M_none if smooth is None else AntialiasAttrib.M_multisample
        )
        self._table_region.camera = graph.camera if smooth is None else smooth.camera
        outputs = [self.output]
        if smooth is not None and self._smooth_edition != graph.edition:
            self._smooth_edition = graph.edition
            outputs.append(smooth.buffer)
        for output in outputs:
            output.set_active(True)
        _engine().render_frame()
        _engine().flip_frame()
        for output in outputs:
            output.set_active(False)
        graph.is_stale = False

    def poll(self) -> None:
        """Let a window gather its events, without drawing."""
        _engine().render_frame()

    def picture(self) -> Image.Image:
        """The table as it is now, opaque."""
        self.graph.touch()
        self.draw()
        shot: Texture = self.output.get_screenshot()
        pixels = shot.get_ram_image_as("RGB").get_data()
        return Image.frombytes(
            "RGB", (shot.get_x_size(), shot.get_y_size()), pixels, "raw", "RGB", 0, -1
        )

    def close(self) -> None:
        self._drop_smooth_picture()
        _engine().remove_window(self.output)

    def _smooth_picture(self) -> SmoothPicture | None:
        if self._smooth_size != self.size and self.graph.has_shaders:
            self._drop_smooth_picture()
            self._smooth = SmoothPicture.behind(self.output, self.graph.camera)
            self._smooth_size = self.size
        return self._smooth

    def _drop_smooth_picture(self) -> None:
        if self._smooth is not None:
            self._smooth.close()
        self._smooth, self._smooth_size, self._smooth_edition = None, None, -1

    def _attach(self) -> None:
        self.output.set_active(False)
        self.output.set_clear_color(ROOM_COLOR)
        self.output.set_clear_color_active(True)
        self.output.set_clear_depth_active(True)
        self._table_region = self.output.make_display_region()
        self._table_region.camera = self.graph.camera
        controls = self.output.make_display_region()
        controls.sort = 1
        controls.camera = self.graph.overlay_camera
        self.graph.deck.set_bin(_NEAREST_FIRST, 0)
        self.graph.touch()


@functools.cache
def _engine() -> GraphicsEngine:
    load_prc_file_data("cardecs", _SETTINGS)
    # Drawn in this order, the cards that a pile hides are never shaded.
    CullBinManager.get_global_ptr().add_bin(_NEAREST_FIRST, CullBinManager.BT_front_to_back, 25)
    engine = GraphicsEngine.get_global_ptr()
    # Left to the interpreter's own shutdown, an open window can abort the process.
    atexit.register(engine.remove_all_windows)
    return engine


def _why_no_screen() -> str | None:
    if sys.platform in ("win32", "darwin") or os.environ.get("DISPLAY"):
        return None
    return "There is no display to open a window on: DISPLAY is not set."


def _pipes(*modules: str) -> Iterator[GraphicsPipe]:
    """Those that work, each loaded only once the last has been turned down."""
    _engine()
    selection = GraphicsPipeSelection.get_global_ptr()
    for module in modules:
        if os.environ.get("CARDECS_RENDERER") == "software" and "tiny" not in module:
            continue
        if module == "tiny-offscreen":
            selection.make_module_pipe("p3tinydisplay")
            pipe = selection.make_pipe("TinyOffscreenGraphicsPipe", "p3tinydisplay")
        else:
            pipe = selection.make_module_pipe(module)
        if pipe is not None and pipe.is_valid():
            yield pipe


def _open(
    pipe: GraphicsPipe, properties: WindowProperties, flags: int, host: GraphicsOutput | None = None
) -> GraphicsOutput | None:
    pixels = FrameBufferProperties()
    pixels.set_rgb_color(True)
    pixels.set_rgba_bits(8, 8, 8, 0)
    pixels.set_depth_bits(24)
    pixels.set_back_buffers(flags == GraphicsPipe.BF_require_window)
    shared = (host.get_gsg(), host) if host else ()
    flags |= GraphicsPipe.BF_fb_props_optional
    output: GraphicsOutput | None = _engine().make_output(
        pipe, "cardecs", 0, pixels, properties, flags, *shared
    )
    _engine().open_windows()
    if output is not None and not output.is_valid():
        _engine().remove_window(output)
        return None
    return output


@functools.cache
def _host() -> GraphicsOutput:
    """A context that outlives each buffer, so that shaders are compiled once."""
    tiny = WindowProperties(size=(16, 16))
    native = () if _why_no_screen() else ("pandagl",)
    with quietly():
        for pipe in _pipes("p3headlessgl", *native, "tiny-offscreen"):
            if host := _open(pipe, tiny, GraphicsPipe.BF_refuse_window):
                host.set_active(False)
                return host
    raise DisplayError(f"Neither OpenGL nor Panda3D's software renderer would start. {_MEND}")


def _buffer(size: tuple[int, int]) -> GraphicsOutput:
    host = _host()
    buffer = _open(
        host.get_pipe(), WindowProperties(size=size), GraphicsPipe.BF_refuse_window, host
    )
    if buffer is None or (buffer.get_x_size(), buffer.get_y_size()) != size:
        raise DisplayError(f"This machine cannot draw {size[0]}x{size[1]}. Ask for a smaller size.")
    return buffer


def _size_for_screen(pipe: GraphicsPipe) -> tuple[int, int]:
    width, height = _USUAL_WINDOW
    if not pipe.get_display_height():
        return width, height
    scale = min(pipe.get_display_width() * 0.9 / width, pipe.get_display_height() * 0.8 / height)
    return round(width * scale), round(height * scale)


def _runs_our_shaders(output: GraphicsOutput) -> bool:
    """A shader that fails to compile raises nothing, and would leave the cards undrawn."""
    context = output.get_gsg()
    if not context.get_supports_glsl():
        return False
    programs = shader("card"), shader("plain"), shader("plain", "FELT"), shader("plain", "TEXTURED")
    for program in programs:
        program.prepare(context.get_prepared_objects())
    output.get_engine().render_frame()
    return not any(program.get_error_flag() for program in programs)


@contextlib.contextmanager
def quietly() -> Iterator[None]:
    """Drivers and Xlib write notices straight to the process's standard error as they are tried."""
    if os.environ.get("CARDECS_DEBUG") or sys.__stderr__ is None:
        yield
        return
    original = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(original, 2)
        os.close(original)
