"""The seats' plates, as widgets."""

from collections.abc import Iterator

from msgspec.structs import replace

from cardecs.geometry.camera import Camera
from cardecs.stage.announcements import is_telling
from cardecs.stage.chrome import Chrome
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT
from cardecs.stage.viewing import Framed
from cardecs.stage.widgets.model import Box, Widget
from cardecs.stage.widgets.plates import GLOW, name_plates
from cardecs.stage.zones import Seating


def plate_widgets(stage: Stage, chrome: Chrome) -> Iterator[Widget]:
    seating, camera = stage.get(ROOT, Seating), stage.get(ROOT, Camera)
    if seating is None or camera is None:
        return
    points, glow = seating.points_a_unit, GLOW * seating.zoom
    plates = name_plates(stage)
    if is_telling(stage):
        plates = [replace(plate, is_lit=False) for plate in plates]
    for plate, place in zip(plates, seating.plates, strict=True):
        x, y = (pixels / chrome.scale for pixels in camera.pixel_of(*place.centre))
        width, height = (round(side * points + 2 * glow) for side in place.size)
        box = round(x - width / 2), round(y - height / 2), width, height
        yield Widget("plate", box, plate.name, amount=seating.zoom, plate=plate)


def plate_boxes(stage: Stage, chrome: Chrome) -> Iterator[Box]:
    """Where each seat's plate is once the camera has come to rest, without its glow."""
    if (seating := stage.get(ROOT, Seating)) is not None:
        for place in seating.plates:
            pixel = stage.need(ROOT, Framed).camera.pixel_of(*place.centre)
            width, height = (side * seating.points_a_unit for side in place.size)
            yield (
                pixel[0] / chrome.scale - width / 2,
                pixel[1] / chrome.scale - height / 2,
                width,
                height,
            )
