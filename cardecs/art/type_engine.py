"""Keeping Pillow on its own FreeType.

On Linux, opening a window puts Panda3D's older FreeType in the process's global names. If Pillow's
type engine is loaded after that, it binds to a mixture of the two, and spaces letters wrongly.
"""

import contextlib
import importlib.util
import os
import sys

_ENGINE = "PIL._imagingft"


def bind_to_its_own_freetype() -> None:
    """For a host's program, whose window may be open already. Ours load the engine first."""
    if sys.platform != "linux" or "panda3d.core" not in sys.modules or _ENGINE in sys.modules:
        return
    import ctypes

    spec = importlib.util.find_spec(_ENGINE)
    if spec is not None and hasattr(ctypes.CDLL(None), "FT_Init_FreeType"):
        with contextlib.suppress(OSError, AttributeError):
            ctypes.CDLL(spec.origin, os.RTLD_NOW | os.RTLD_DEEPBIND)
