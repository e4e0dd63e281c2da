"""Goldkeeper's and the examples' emblems, as SVGs, and the pictures that ship in their place."""

import io
import math
from pathlib import Path

import cairosvg
from PIL import Image

from cardecs.games.goldkeeper import CARD_DEFINITIONS

SOURCES = Path(__file__).parent
_EMBLEM = (780, 260)
_OF_AN_EXAMPLE = (384, 320)
_BACK = (500, 700)
_SKIES = {
    "Order": ("#e0803a", "#4a1414"),
    "Chaos": ("#58a57c", "#1c1030"),
    "Shadow": ("#7466b0", "#15112a"),
    "Neutral": ("#6f93b8", "#161e30"),
}
_STRIPES = {"order": ("#7c2323", "#5c1717"), "chaos": ("#48295f", "#2f1941")}


def pictures() -> dict[str, Image.Image]:
    """By the name of the file that each is shipped as."""
    drawn = {
        f"back-{name}.png": _rasterised(_back(*inks), _BACK) for name, inks in _STRIPES.items()
    }
    for source in sorted(SOURCES.glob("*.svg")):
        sky = _rasterised(_sky(*_SKIES[CARD_DEFINITIONS[source.stem].faction]), _EMBLEM)
        sky.alpha_composite(_rasterised(source.read_text(encoding="utf-8"), _EMBLEM))
        drawn[f"{source.stem}.jpg"] = sky
    return {name: picture.convert("RGB") for name, picture in drawn.items()}


def example_pictures() -> dict[Path, Image.Image]:
    """By path. Each folder here is named after its example."""
    examples = SOURCES.parents[1] / "examples"
    return {
        examples / source.parent.name / "art" / f"{source.stem}.png": _rasterised(
            source.read_text(encoding="utf-8"), _OF_AN_EXAMPLE
        )
        for source in sorted(SOURCES.glob("*/*.svg"))
    }


def _sky(glow: str, dusk: str) -> str:
    edges = [
        (400 * math.cos(n * math.pi / 18), 400 * math.sin(n * math.pi / 18)) for n in range(36)
    ]
    pairs = zip(edges[::2], edges[1::2], strict=True)
    rays = "".join(f"M0 0L{a:.1f} {b:.1f}L{c:.1f} {d:.1f}Z" for (a, b), (c, d) in pairs)
    return f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="-180 -60 360 120">
    <radialGradient id="sky" gradientUnits="userSpaceOnUse" cx="0" cy="0" r="165">
    <stop offset="0.1" stop-color="{glow}"/><stop offset="1" stop-color="{dusk}"/></radialGradient>
    <rect x="-180" y="-60" width="360" height="120" fill="url(#sky)"/>
    <path d="{rays}" fill="#fff" opacity="0.06"/></svg>"""


def _back(light: str, dark: str) -> str:
    stripes = "".join(f"M{x} -70l-140 140" for x in range(-56, 200, 14))
    return f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="-50 -70 100 140">
    <rect x="-50" y="-70" width="100" height="140" fill="{light}"/>
    <path d="{stripes}" stroke="{dark}" stroke-width="5"/>
    <rect x="-50" y="-70" width="100" height="140" fill="none" stroke="#f6ecd2" stroke-width="7"/>
    <rect x="-46" y="-66" width="92" height="132" rx="4" fill="none" stroke="#f6ecd2"
      stroke-width="2"/>
    <rect x="-41" y="-61" width="82" height="122" rx="2" fill="none" stroke="#edbb3a"/>
    <circle r="23" fill="{dark}" stroke="#edbb3a"/><circle r="19" fill="#edbb3a"/>
    <circle r="15.5" fill="none" stroke="#b9821c" stroke-width="1.4"/>
    <circle cy="-4" r="5.2" fill="{dark}"/><path d="M-2-2h4l3 12h-10Z" fill="{dark}"/></svg>"""


def _rasterised(svg: str, size: tuple[int, int]) -> Image.Image:
    png = cairosvg.svg2png(svg.encode(), output_width=size[0], output_height=size[1])
    return Image.open(io.BytesIO(png)).convert("RGBA")
