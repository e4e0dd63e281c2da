"""The GLSL programs, and the mask of what a slow renderer may leave out."""

import functools
from pathlib import Path

from panda3d.core import BitMask32, Shader

PLAINEST = BitMask32.bit(20)
"""The mask of a camera that draws only what play needs. Hide an effect from it."""


@functools.cache
def shader(name: str, variant: str = "") -> Shader:
    """`name.vert` and `name.frag`, with the macro `variant` defined."""
    # Read here, because Panda's own paths stumble on accents and on Windows drives.
    folder = Path(__file__).parents[2] / "shaders"
    sources = [(folder / f"{name}.{end}").read_text("utf-8") for end in ("vert", "frag")]
    if variant:
        sources = [source.replace("\n", f"\n#define {variant}\n", 1) for source in sources]
    return Shader.make(Shader.SL_GLSL, sources[0], sources[1])
