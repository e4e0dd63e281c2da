"""Faces. The origin is between the eyes, the chin is at y = 106, and a turned head looks left."""

from tools.courts.pen import (
    BLACK,
    INK,
    RED,
    WHITE,
    at,
    brush,
    disc,
    paired,
    shape,
    solid,
    within,
)


def eye(gaze: float, lady: bool) -> str:
    """The eye on the right of the picture, with its inner corner to the left."""
    opening = "M-17 3C-11-9 7-11 18 0C9 8-6 8-17 3"
    iris = disc(gaze, -1.5, 7.8, INK, 0) + disc(gaze, -1.5, 4.6, BLACK, 0)
    lid = "M-18 3.5C-11-9 7-11 20 1" if not lady else "M-18 3.5C-11-9 5-10 16-2Q20 0 25-4"
    return (
        within(opening, iris, disc(gaze - 2.6, -3.2, 1.7, WHITE, 0))
        + brush(lid, 6 if lady else 5.4)
        + brush("M-17 3C-6 8 9 8 18 0", 2.1)
        + brush("M-15-6C-7-15 8-15 17-8", 1.8)
    )


def lips(lady: bool) -> str:
    if lady:
        upper = "M-17-1Q-10-3-5-7Q-2-7 0-5Q2-7 5-7Q10-3 17-1"
        return solid(upper + "C10 12-10 12-17-1", RED) + brush(
            "M-20-3.5Q-10 2 0 1Q10 2 20-3.5", 2.6
        )
    return (
        solid("M-15 1H15C9 9-9 9-15 1", RED)
        + brush("M-23-1.5Q-14 2-5-1.5L0 0L5-1.5Q14 2 23-1.5", 4.4)
        + brush("M-8 16Q0 13 8 16", 2.4)
    )


def neck() -> str:
    return shape("M-34 60L-36 122Q4 140 46 122L44 50", WHITE)


def turned_face(*, lady: bool = False, old: bool = False, gaze: float = 0) -> str:
    """Three quarters on. With a `gaze` of about 5 the eyes look back at the player."""
    if lady:
        outline = "M-48-66C-56-40-57-20-54-2C-59 24-54 52-42 76C-34 92-26 103-12 103"
        outline += "C6 103 38 84 51 52C60 30 64-20 56-66"
        brows = brush("M0-17C10-27 30-28 43-16", 4.2) + brush("M-22-15C-28-24-43-27-52-18", 3.8)
        nose = brush("M-22-16C-16-4-19 14-26 35Q-28 42-18 45", 3.3)
        nose += brush("M-16 44Q-10 40-5 43Q0 40-3 35", 2.5)
    else:
        outline = "M-52-66C-57-40-59-20-55-2C-61 20-56 50-47 76C-42 92-36 106-16 107"
        outline += "C4 108 42 92 56 62C64 36 66-20 60-66"
        weight = 7.5 if old else 6.2
        brows = brush("M-3-14C10-22 28-27 44-15", weight)
        brows += brush("M-19-13C-28-20-42-25-54-16", weight - 0.6)
        nose = brush("M-20-14C-15-2-21 14-30 36Q-33 44-19 48", 4)
        nose += brush("M-18 47Q-10 41-4 45Q4 42-1 33", 3)
    eyes = at(19, 0, eye(gaze - 2, lady)) + at(-37, 0, _narrowed(eye(3 - gaze, lady)), flip=True)
    age = brush("M8 13Q22 17 35 9", 1.8) + brush("M-47 12Q-39 15-30 12", 1.6) if old else ""
    mouth = at(-13, 67 if lady else 70, lips(lady), scale=0.94)
    return shape(outline, WHITE) + brows + eyes + nose + age + mouth


def front_face(*, lady: bool = False, old: bool = False) -> str:
    if lady:
        outline = "M-52-66C-60-20-60 24-50 54C-40 80-18 103 0 103C18 103 40 80 50 54"
        outline += "C60 24 60-20 52-66"
        brow = brush("M9-16C18-27 38-28 50-16", 4.2)
        nose = brush("M-9-16C-4-2-6 18-9 33", 2.4) + brush(
            "M-11 38Q-8 42-5 41Q0 47 5 41Q8 42 11 38", 2.8
        )
    else:
        outline = "M-57-66C-62-20-62 30-54 62C-44 88-20 107 0 107C20 107 44 88 54 62"
        outline += "C62 30 62-20 57-66"
        brow = brush("M7-13C20-22 38-27 53-15", 7.5 if old else 6.2)
        nose = brush("M-8-13C-4 0-7 18-11 32", 3) + paired(brush("M11 32Q18 41 10 44", 2.6))
        nose += brush("M-11 43Q-6 42-4 46Q0 49 4 46Q6 42 11 43", 3.2)
    age = brush("M17 13Q30 17 43 9", 1.8) if old else ""
    side = paired(brow, at(28, 0, eye(0, lady), scale=0.97), age)
    return shape(outline, WHITE) + side + nose + at(0, 67 if lady else 70, lips(lady))


def profile_face(*, old: bool = False) -> str:
    """The one-eyed courts."""
    outline = (
        "M-44-66C-50-44-56-24-56-13Q-56-7-54-3C-59 10-68 25-75 36C-77 43-67 46-57 48"
        "Q-57 55-61 61Q-60 65-55 67Q-60 71-58 75Q-56 79-51 82C-52 88-57 94-53 102"
        "C-48 112-30 109-14 104C14 96 40 80 50 50L56-66"
    )
    opening = "M-39-5Q-24-9-10 2Q-24 8-38 6Q-41 0-39-5"
    iris = disc(-33, -0.5, 7.4, INK, 0) + disc(-34.5, -0.5, 4.4, BLACK, 0)
    return (
        shape(outline, WHITE)
        + brush("M-52-15C-38-24-18-26-1-13", 7.5 if old else 6.2)
        + within(opening, iris)
        + brush("M-44-5Q-25-11-7 3", 5.4)
        + brush("M-39 6Q-24 8-10 2", 2.1)
        + brush("M-38-12Q-24-15-11-6", 1.8)
        + (brush("M-35 14Q-22 16-12 10", 1.8) if old else "")
        + brush("M-63 42Q-56 38-50 42Q-41 39-47 30", 3)
        + solid("M-58 63Q-50 65-40 68Q-48 75-56 75Q-58 71-53 67", RED)
        + brush("M-57 67Q-46 68-33 67", 3.2)
    )


def _narrowed(marks: str) -> str:
    return f'<g transform="scale(.78 .98)">{marks}</g>'
