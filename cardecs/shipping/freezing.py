"""Panda3D's `build_apps`, run as `python -m` in an empty folder: it prints, and reads all it finds.

The arguments are the wheel platform, Panda3D's wheel, the main script and the icon's pictures.
It leaves the program `app` and its libraries in `build/PLATFORM`.
"""

import sys
from typing import Any

from cardecs.shipping import standard_library

_PLUGINS = ["pandagl", "p3headlessgl", "p3tinydisplay", "p3openal_audio"]
# Otherwise Panda3D makes a cache of its own in the player's home.
_SETTINGS = "model-cache-dir\n"


def freeze(platform: str, wheel: str, script: str, *icons: str) -> None:
    # setuptools comes first, since it supplies the distutils that Panda3D imports.
    setuptools: Any = __import__("setuptools")
    commands: Any = __import__("direct.dist.commands", fromlist=["build_apps"])

    command = commands.build_apps(setuptools.Distribution({"name": "cardecs"}))
    command.gui_apps = {"app": script}
    command.platforms = [platform]
    command.plugins = _PLUGINS
    command.extra_prc_data = _SETTINGS
    command.icons = {"app": list(icons)} if icons else {}
    command.include_modules = {"*": [*standard_library.standard_modules(), "panda3d.core"]}
    command.exclude_modules = {"*": sorted(standard_library.LEFT_OUT)}
    # Windows 10 has these itself.
    command.exclude_dependencies.append("api-ms-win-*.dll")
    # A game's docstring is its rules page.
    command.strip_docstrings = False
    # Left to fetch its own wheels, it would add Panda3D's servers to the user's pip settings.
    command.use_optimized_wheels = False
    command.requirements_path = script
    command.download_wheels = lambda platform: [wheel]
    command.ensure_finalized()
    # Nothing compiled for this machine may be taken for the target's.
    sys.path[:] = [str(standard_library.FOLDER)]
    command.run()


if __name__ == "__main__":
    freeze(*sys.argv[1:])
