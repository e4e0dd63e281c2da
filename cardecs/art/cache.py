"""A store of pictures that is bounded by their bytes, since one may be 10,000 times another."""

import functools
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import ParamSpec

from PIL.Image import Image

P = ParamSpec("P")

_ENTRY_BYTES = 1024


class PictureCache:
    """Decorates functions that return a picture, and forgets the least lately used.

    Callers share what is returned, so they must not draw on it.
    """

    def __init__(self, megabytes: float) -> None:
        self.limit = int(megabytes * (1 << 20))
        self.held = 0
        self._pictures: OrderedDict[Hashable, Image] = OrderedDict()
        self._lock = threading.Lock()

    def __call__(self, draw: Callable[P, Image]) -> Callable[P, Image]:
        @functools.wraps(draw)
        def cached(*args: P.args, **kwargs: P.kwargs) -> Image:
            key = (draw, args, *kwargs.items())
            with self._lock:
                if key in self._pictures:
                    self._pictures.move_to_end(key)
                    return self._pictures[key]
            picture = draw(*args, **kwargs)
            self._keep(key, picture)
            return picture

        return cached

    def _keep(self, key: Hashable, picture: Image) -> None:
        with self._lock:
            if key in self._pictures or _bytes(picture) > self.limit:
                return
            self._pictures[key] = picture
            self.held += _bytes(picture)
            while self.held > self.limit:
                self.held -= _bytes(self._pictures.popitem(last=False)[1])


def _bytes(picture: Image) -> int:
    # Pillow pads RGB to four bytes a pixel.
    return picture.width * picture.height * (1 if picture.mode == "L" else 4) + _ENTRY_BYTES


mask_cache = PictureCache(megabytes=32)
"""Ink coverage of glyphs, lettering and backs. It holds no colour, so it outlives a palette."""

picture_cache = PictureCache(megabytes=32)
"""Authors' picture files, decoded and scaled."""
