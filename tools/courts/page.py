"""Joins a figure to its own upside-down twin, as an SVG document.

A figure is drawn with x from -300 to 300 and y from 0 down to the card's middle at 504. Its
robe runs on to about 600, since a slanting sash shows more of it at one side.
"""

import re
from dataclasses import dataclass

import numpy as np

from cardecs.art.courts.svg import READY_MARK
from cardecs.cards.card import Card
from tools.courts.pen import at, polyline, traced, within

MIDDLE = 504


@dataclass(frozen=True, slots=True)
class Figure:
    """`seam` runs from the card's centre, as the origin, to the right edge; `sash` hides it.

    `clasp` lies over the centre, and must look the same upside down.
    """

    body: str
    seam: str
    sash: str
    clasp: str


def head(*marks: str, flip: bool = False) -> str:
    """Put a head on the shoulders. With `flip`, it looks right."""
    return at(0, 186, *marks, scale=1.12, flip=flip)


def document(court: Card, figure: Figure) -> str:
    right, centre = traced(figure.seam), np.array([0, MIDDLE])
    edge = polyline(np.concatenate([centre + right[::-1], centre - right]))
    above = f"{edge}H-340V0H340V{MIDDLE + right[-1][1]:.0f}"
    layers = {
        "body": within(above, figure.body),
        "sash": at(0, MIDDLE, figure.sash),
    }
    ends = {
        name: f'<g id="{name}">\n{marks}</g>\n'
        f'<use xlink:href="#{name}" transform="rotate(180 0 {MIDDLE})"/>\n'
        for name, marks in layers.items()
    }
    drawing = ends["body"] + ends["sash"] + at(0, MIDDLE, figure.clasp)
    clip = re.compile(r"<clipPath.*\n")
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"\n'
        f' viewBox="0 0 600 {2 * MIDDLE}" {READY_MARK}="1">\n'
        f"<title>{court.spoken.capitalize()}</title>\n"
        f"<defs>\n{''.join(dict.fromkeys(clip.findall(drawing)))}</defs>\n"
        '<g transform="translate(300 0)" stroke-linejoin="round">\n'
        f"{clip.sub('', drawing)}</g>\n</svg>\n"
    )
