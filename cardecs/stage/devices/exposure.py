"""Hearing that a window has been uncovered, which Panda3D does not report.

Windows and macOS keep a covered window's pixels. X11 may not, so this asks its server.
"""

import ctypes
import sys
import time

from panda3d.core import GraphicsWindow

_EXPOSURE_MASK = 1 << 15
_EVENT_LONGS = 24
_BLIND_REFRESH = 1.0


class Exposure:
    def __init__(self, window: GraphicsWindow) -> None:
        self._connection: ctypes.c_void_p | None = None
        self._last_guess = time.monotonic()
        self._is_needed = sys.platform not in ("win32", "darwin")
        if not self._is_needed:
            return
        try:
            self._xlib = ctypes.CDLL("libX11.so.6")
        except OSError:
            return
        self._xlib.XOpenDisplay.restype = ctypes.c_void_p
        if address := self._xlib.XOpenDisplay(None):
            self._connection = ctypes.c_void_p(address)
            handle = ctypes.c_ulong(window.get_window_handle().get_int_handle())
            self._xlib.XSelectInput(self._connection, handle, ctypes.c_long(_EXPOSURE_MASK))
            self._xlib.XSync(self._connection, False)

    def has_happened(self) -> bool:
        """Since the last call. With no way to ask, it is said to once a second."""
        if self._connection is None:
            is_due = self._is_needed and time.monotonic() > self._last_guess + _BLIND_REFRESH
            if is_due:
                self._last_guess = time.monotonic()
            return is_due
        events: int = self._xlib.XPending(self._connection)
        for _ in range(events):
            self._xlib.XNextEvent(self._connection, (ctypes.c_long * _EVENT_LONGS)())
        return events > 0

    def close(self) -> None:
        if self._connection is not None:
            self._xlib.XCloseDisplay(self._connection)
            self._connection = None
