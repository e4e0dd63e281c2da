"""Hands and what they hold. Each is drawn upright about the place where it is gripped."""

from tools.courts.cloth import (
    DIAMOND,
    DOT,
    HEART,
    SPADE,
    STAR,
    TWIST,
    band,
    beads,
    border,
    curl,
    jewel,
    stamp,
)
from tools.courts.pen import (
    BLACK,
    FINE,
    GOLD,
    INK,
    RED,
    WHITE,
    around,
    at,
    brush,
    cord,
    disc,
    line,
    paired,
    panel,
    shape,
    solid,
)


def fist() -> str:
    """Fingers round an upright shaft. The wrist leaves down and to the right, at (38, 44)."""
    palm = shape("M4-26C22-32 38-18 42 2C44 16 50 26 58 36L24 58C20 44 12 36 2 30", WHITE, 3.2)
    reaches = ((24, -13, 9), (11, -18, 12), (-2, -20, 14), (-15, -18, 12))
    fingers = "".join(
        cord(f"M{a} {y - 1}Q-3 {y + 3} {b} {y}", 10.6, WHITE, 2.6) for y, a, b in reaches
    )
    thumb = "M37-10C34-26 22-36 8-35C0-35-10-33-11-27C-11-21-2-20 6-20C14-20 18-14 22-6"
    return palm + fingers + solid(thumb, WHITE) + line(thumb, 3) + brush("M25 2Q24 18 32 28", 2.2)


def ladys_hand() -> str:
    """Finger and thumb close on a stem. The wrist leaves as the fist's does."""
    fingers = (
        cord("M22 27Q8 22-4 29", 7, WHITE, 2.4)
        + cord("M20 18Q2 9-12 17", 8, WHITE, 2.4)
        + cord("M22 9Q2-4-16 4", 8.4, WHITE, 2.4)
        + cord("M24 0Q6-18-12-11", 8.4, WHITE, 2.4)
    )
    upper = "M12-16C28-12 35 2 39 16Q43 30 54 40"
    lower = "M28 57Q26 42 14 32"
    back = solid(upper + "L28 57Q26 42 14 32Q16 8 9-11", WHITE)
    thumb = cord("M26-2Q16-20 5-25", 8, WHITE, 2.4)
    return thumb + fingers + back + line(upper, 2.8) + line(lower, 2.8)


def open_hand() -> str:
    """Raised, with the fingers together."""
    digits = ("M-14 4L-23-26", "M-5 0L-13-40", "M5-2L-2-46", "M15 0L10-41")
    fingers = "".join(cord(d, 9, WHITE, 2.5) for d in digits)
    heel = "M-21 0C-18 24 0 38 22 58"
    thumb = "56 38C48 30 46 20 44 8C43-2 44-10 40-18C34-22 30-14 29-6Q27 6 21-2"
    back = solid(f"{heel}L{thumb}L0-8", WHITE)
    return fingers + back + line(f"{heel}M{thumb}", 2.8)


def raised_fist() -> str:
    """Fingers round a level hilt, with the wrist straight below."""
    palm = shape("M-27-6C-32 16-18 30-16 50H24C22 34 32 18 28-6", WHITE, 3.2)
    reaches = ((21, -13, 7), (7, -18, 11), (-7, -20, 12), (-20, -17, 8))
    fingers = "".join(cord(f"M{x} {a}L{x} {b}", 11, WHITE, 2.6) for x, a, b in reaches)
    thumb = "M-18 36C-30 26-38 14-33 4C-29-2-22 6-18 10L0 12C8 13 8 23 0 24L-10 25"
    return palm + fingers + solid(thumb, WHITE) + line(thumb, 3)


def sleeve(fill: str, cuff: str, motif: str, color: str) -> str:
    """A forearm, in the same coordinates as the hands."""
    arm = "M-27 14C-44 50-56 110-54 210L58 210C60 120 46 50 27 14"
    seams = "".join(
        border(f"M{x} 44Q{x * 2} 110 {x * 2.1:g} 210", motif, 19, color, 1.3, -90)
        for x in (-17, 17)
    )
    stripe = band("M0 20L0 210", 13, cuff)
    ring = panel(
        "M-29 2Q0 9 29 2L35 30Q0 40-35 30",
        cuff,
        border("M-30 17Q0 25 30 17", DOT, 13, _against(cuff), 1.05),
    )
    frill = beads("M-29-1Q0 6 29-1", 5.6)
    return at(40, 46, panel(arm, fill, seams, stripe), frill, ring, turn=-33)


def sword(reach: float, grip: str = RED) -> str:
    tip, shoulder = -reach, 38 - reach
    blade = f"M-17-48L-15 {shoulder}L0 {tip}L15 {shoulder}L17-48"
    guard = "M0-56Q22-50 42-58L44-46Q22-36 0-36Q-22-36-44-46L-42-58Q-22-50 0-56"
    return (
        panel(blade, WHITE, solid(f"M0-48V{tip}H20V-48"), line(f"M7.5-60V{shoulder}", FINE, WHITE))
        + cord("M0-40V40", 13, grip)
        + shape(guard, GOLD, 3)
        + paired(disc(46, -53, 8.5, GOLD))
        + jewel(DIAMOND, 0, -47, 26, grip)
        + disc(0, 47, 12, GOLD)
        + disc(0, 47, 4.5, grip, 0)
    )


def shaft(top: float, bottom: float, fill: str, stripe: str) -> str:
    d = f"M0 {top}L0 {bottom}"
    return band(d, 17, fill) + border(d, TWIST, 13.5, stripe, 1.4)


def axe_head(cheek_color: str, motif: str, color: str) -> str:
    """A crescent that faces left, with its socket at the origin."""
    blade = "M-6-16C-26-16-42-28-48-54C-88-26-88 26-48 54C-42 28-26 16-6 16"
    cheek = shape("M0-30L-36-50C-68-24-68 24-36 50L0 30", cheek_color, FINE)
    return (
        panel(blade, WHITE, cheek, stamp(motif, -37, 0, 26, color))
        + shape("M6-12Q24-10 42 0Q24 10 6 12", WHITE, 3)
        + shape("M-10-50L0-92L10-50L0-30", WHITE, 3)
        + line("M0-84V-40")
        + shape("M-12-26H12V26H-12", BLACK, 3)
        + stamp(motif, 0, 0, 16, GOLD)
        + cord("M-12-29H12M-12 29H12", 6, GOLD)
    )


def halberd_head() -> str:
    blade = "M-6-14Q-30-14-58-44Q-48 0-66 42Q-34 16-6 18"
    return (
        panel(blade, WHITE, shape("M0-30H-40Q-34 0-46 34H0", INK), stamp(STAR, -23, 1, 21, WHITE))
        + shape("M6-14Q36-16 48 20Q30 4 6 12", WHITE, 3)
        + panel("M0-24C-20-48-10-72 0-112C10-72 20-48 0-24", WHITE, solid("M0 0V-120H20V0"))
        + shape("M-10-24H10V28H-10", GOLD, 3)
        + tassel(30)
    )


def spear_head() -> str:
    blade = (
        "M0-128C8-90 34-66 30-44C27-28 10-28 5-38L8-8H-8L-5-38C-10-28-27-28-30-44C-34-66-8-90 0-128"
    )
    return (
        panel(blade, WHITE, solid("M0 0V-130H40V0"))
        + paired(curl(19, -4, 11, GOLD))
        + tassel(10)
        + disc(0, -2, 11, GOLD)
    )


def tassel(y: float) -> str:
    skirt = shape("M-10 0Q-20 18-21 42Q0 50 21 42Q20 18 10 0", RED, 3)
    threads = line("M-5 10Q-10 26-10 44M5 10Q10 26 10 44M0 10V46", 1.8)
    return at(0, y, skirt, threads, cord("M-11 2H11", 7, GOLD))


def arrow(reach: float) -> str:
    """A long dart, point upwards."""
    head = "M0-62Q10-20 30 14Q14 8 6 -2V22H-6V-2Q-14 8-30 14Q-10-20 0-62"
    tip = panel(head, WHITE, solid("M0 30V-70H40V30")) + cord("M-9 26H9M-9 38H9", 6, GOLD)
    return shaft(-reach, 200, RED, GOLD) + at(0, -reach - 20, tip)


def sceptre(reach: float) -> str:
    knops = "".join(disc(0, y - reach, 9.5, GOLD) for y in (100, 160, 220))
    scrolls = paired(curl(17, 42, 10, GOLD))
    head = at(
        0,
        -reach,
        scrolls,
        jewel(SPADE, 0, 4, 60, GOLD),
        disc(0, 40, 10, RED),
        stamp(SPADE, 0, -1, 24, BLACK),
    )
    return cord(f"M0 {30 - reach}L0 150", 9, GOLD) + knops + head


def orb() -> str:
    globe = "M-38 0A38 38 0 1 1 38 0A38 38 0 1 1-38 0"
    girdle = band("M0-40L0 2", 15, GOLD) + band("M-42-2Q0 12 42-2", 17, GOLD)
    arm = shape("M0 0L-9-19H9", GOLD, 2.6)
    return (
        at(0, -58, around(4, arm), disc(0, 0, 5, RED, 2))
        + panel(globe, RED, girdle, border("M-36 0Q0 11 36 0", DOT, 10, BLACK, 1.2))
        + brush("M-28-12Q-25-24-14-29", 4.5, WHITE)
    )


def cupped_hand() -> str:
    """Holds the orb from below, about the orb's own origin."""
    digits = (
        "M-2 58Q-32 50-40 20",
        "M8 58Q-18 48-23 22",
        "M16 56Q-2 46-6 24",
        "M26 56Q13 44 11 26",
    )
    fingers = "".join(cord(d, 10.5, WHITE, 2.5) for d in digits)
    thumb = cord("M36 58Q44 40 37 20", 11, WHITE, 2.5)
    edges = "M-12 62Q4 70 14 84M47 64Q44 58 46 46"
    palm = solid("M-12 61Q4 70 14 84L47 64Q43 58 45 46Q20 52-8 48", WHITE)
    return thumb + fingers + palm + line(edges, 2.8)


def leaf(fill: str = GOLD) -> str:
    """100 long, from its stalk at the origin."""
    veins = "".join(
        f"M{-w} {y - w}L0 {y}l{w} {-w}" for y, w in ((-12, 15), (-28, 17), (-44, 14), (-60, 9))
    )
    blade = "M0 0C-36-18-26-62 0-100C26-62 36-18 0 0"
    return shape(blade, fill, 3.2) + line(veins + "M0 0V-84", FINE, _vein(fill))


def stem(top: float) -> str:
    leaves = at(-1, -44, leaf(INK), scale=0.5, turn=-52) + at(
        0, -58, leaf(INK), scale=0.45, turn=46
    )
    return leaves + cord(f"M-2 48Q2-20 0 {top}", 4, GOLD, 2.4)


def rose() -> str:
    petal = "M0 0C-34-18-28-50-6-44L0-41L6-44C28-50 34-18 0 0"
    return (
        around(5, shape("M-9-34L0-55L9-34", GOLD, 2.4), start=36)
        + around(5, shape(petal, RED, 3))
        + at(0, 0, around(5, shape(petal, WHITE, 4), start=36), scale=0.6)
        + disc(0, 0, 11, GOLD)
        + stamp(HEART, 0, 0.5, 11, RED)
    )


def sunflower() -> str:
    petal = "M0-14Q-15-32 0-52Q15-32 0-14"
    return (
        around(8, shape(petal, RED, 2.6), start=22.5)
        + around(8, shape(petal, GOLD, 2.6))
        + disc(0, 0, 18, BLACK)
        + stamp(STAR, 0, 0, 24, GOLD)
    )


def daisy() -> str:
    petal = shape("M0-10C-15-30-11-46 0-46C11-46 15-30 0-10", WHITE, 2.8)
    return around(10, petal, brush("M0-18L0-38", 4.5, RED)) + disc(0, 0, 14, GOLD)


def tulip() -> str:
    side = shape("M0 34C-34 34-36 0-32-14Q-32-30-42-40C-10-38 6-4 0 34", RED, 3)
    return (
        shape("M0 30C-30 0-22-30 0-54C22-30 30 0 0 30", GOLD, 3)
        + brush("M0-40L0 0", 3)
        + paired(side, brush("M-26-24Q-12-4-12 22", 4.5, WHITE))
        + shape("M-13 28Q0 32 13 28Q8 42 0 42Q-8 42-13 28", GOLD, 2.6)
    )


def plume(fill: str) -> str:
    """A feather that rises from the origin and droops to the right."""
    vane = (
        "M0 0C-12-50 30-88 84-76C122-66 140-30 128 10Q120-4 112-8Q114 0 110 6Q102-12 90-18"
        "Q92-10 88-4Q78-22 66-26Q66-18 62-12Q54-26 44-26Q44-18 38-10Q34-18 28-18Q16-10 0 0"
    )
    barbs = "M30-42Q34-58 46-68M48-52Q56-66 70-70M68-55Q80-66 94-64M88-50Q102-54 113-49"
    barbs += "M40-46Q46-36 45-27M60-52Q68-40 66-27M82-50Q92-36 90-19M102-40Q112-26 112-9"
    color = _vein(fill)
    return (
        shape(vane, fill, 3.2)
        + line(barbs, 1.9, color)
        + brush("M0 0C20-66 104-76 126-4", 4, color)
    )


def _vein(fill: str) -> str:
    return WHITE if fill in (INK, BLACK, RED) else INK


def _against(fill: str) -> str:
    return BLACK if fill in (GOLD, WHITE) else GOLD
