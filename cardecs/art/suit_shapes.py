"""The outlines of the four suits, and of a star."""

from cardecs.art.outlines import placed, star, symmetric

_STEM = "C 3.4,31 7.5,40 16.5,44.4 L 16.5,46.5 L 0,46.5"
SUIT_OUTLINES = {
    "spades": symmetric(
        "M 0,-47.5 C 6,-36.5 15.5,-27.5 25,-19 C 34,-11 41.5,-2.5 41.5,8.5"
        "C 41.5,20.5 33,28.5 22.5,28.5 C 14,28.5 7,24.5 3,17.5" + _STEM
    ),
    "hearts": symmetric(
        "M 0,-26 C 3,-38 11.5,-45 22,-45 C 34.5,-45 43.5,-35.5 43.5,-22"
        "C 43.5,-9 36,1 26.5,12 C 17,23 6.5,34 0,47"
    ),
    "diamonds": symmetric("M 0,-48 Q 16.5,-22 37.5,0 Q 16.5,22 0,48"),
    "clubs": symmetric(
        "M 0,-47 C 11.8,-47 20.5,-38.3 20.5,-27 C 20.5,-19 16.5,-13.5 10,-6.5"
        "C 15,-10.5 19.5,-12.5 25,-12.5 C 36.5,-12.5 44.5,-3.5 44.5,8"
        "C 44.5,19.8 35.8,28.5 24.5,28.5 C 15,28.5 7.5,24 3,16" + _STEM
    ),
    "stars": placed(star(5, 0.46), 0, 4, 50),
}
"""Each within a square of side 100 about the origin."""
