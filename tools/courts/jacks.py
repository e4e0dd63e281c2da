"""The four jacks."""

from tools.courts.cloth import (
    CHEVRON,
    CLUB,
    DIAMOND,
    DOT,
    HEART,
    KEY,
    LAUREL,
    LOZENGE,
    QUATREFOIL,
    SAW,
    SPADE,
    TWIST,
    band,
    beads,
    between,
    border,
    brocade,
    curl,
    curls,
    powder,
    stamp,
    tress,
    trim,
)
from tools.courts.faces import neck, profile_face, turned_face
from tools.courts.page import Figure, head
from tools.courts.pen import (
    BLACK,
    GOLD,
    INK,
    RED,
    WHITE,
    at,
    brush,
    cord,
    disc,
    line,
    paired,
    panel,
    shape,
    stations,
    within,
)
from tools.courts.regalia import (
    arrow,
    axe_head,
    fist,
    halberd_head,
    leaf,
    plume,
    shaft,
    sleeve,
    spear_head,
)
from tools.courts.robes import ARCH, RISE, SLANT, SQUARE, SWAG, buckle, rosette


def _puffed_shoulder(fill: str, slash: str) -> str:
    """A slashed roll on the left of the picture."""
    outline = (
        "M-150 318C-220 296-300 330-316 420L-316 470"
        "C-270 420-210 410-166 424C-150 390-144 350-150 318"
    )
    cuts = between("M-166 322C-160 350-166 390-180 416", "M-270 340C-304 370-312 410-308 452", 5)
    hem = trim("M-320 480C-270 428-210 418-160 432", 26, GOLD, DOT, BLACK)
    return panel(outline, fill, *(brush(d, 15, slash) for d in cuts)) + hem


def _collar(fill: str, motif: str, color: str) -> str:
    frill = beads("M-52 300Q0 326 56 298", 7.5)
    return frill + panel(
        "M-54 304Q0 330 58 302L66 334Q0 366-62 336",
        fill,
        border("M-58 320Q0 348 62 318", motif, 18, color, 1.15),
    )


def spades() -> Figure:
    """One-eyed and dark, in a tall cap, with a spear."""
    hair = tress("M-8-48C14-20 4 30 20 78", "M66-52C104-20 74 30 102 70", BLACK, 6) + curls(
        "M12 86L114 74", 17, BLACK
    )
    moustache = shape("M-58 51C-46 48-38 57-28 57Q-20 56-18 47C-12 70-44 68-61 59", BLACK, 2.2)
    cap = (
        panel(
            "M-56-56L-68-114Q10-134 90-108L72-50",
            INK,
            *(brush(f"M{x}-60L{x * 1.2:g}-124", 9, WHITE) for x in (-38, -14, 10, 34, 56)),
        )
        + cord("M-69-114Q10-136 91-108", 8, GOLD)
        + panel(
            "M-58-34Q6-50 76-28L80-58Q6-80-62-62",
            RED,
            border("M-58-48Q6-65 78-43", SPADE, 18, WHITE, 1.3),
        )
    )
    doublet = panel(
        SQUARE,
        BLACK,
        brocade("M-160 300H160L120 620H-120", INK, SPADE, WHITE, 20, 50),
        paired(trim("M-136 300C-136 420-120 520-100 620", 40, GOLD, KEY, BLACK)),
        paired(*(brush(f"M{x} 440L{x + 14} 620", 10, RED) for x in (-280, -240, -200))),
        trim("M0 340L0 620", 48, RED, DOT, GOLD, edge=WHITE, pitch=1.1),
    )
    spear = at(0, -204, shaft(0, 420, GOLD, BLACK), spear_head())
    return Figure(
        doublet
        + paired(_puffed_shoulder(BLACK, GOLD))
        + head(neck(), flip=True)
        + _collar(GOLD, LOZENGE, BLACK)
        + head(profile_face(), moustache, hair, cap, flip=True)
        + at(214, 372, spear, fist(), sleeve(INK, GOLD, DOT, WHITE)),
        SWAG,
        trim(SWAG, 48, GOLD, CHEVRON, RED, edge=BLACK, pitch=0.85),
        rosette(BLACK, WHITE, GOLD),
    )


def hearts() -> Figure:
    """One-eyed and fair, holding up a leaf, with a poleaxe at his back."""
    hair = tress("M-30-50C-24-24 6-30 8 0C10 24 14 40 22 58", "M66-52C104-30 82 10 102 46", GOLD, 7)
    hair += curls("M24 84L104 72", 15, GOLD) + curls("M4 60L116 46", 15, GOLD)
    bonnet = "M-56-52C-112-66-96-116-20-124C50-132 126-104 116-66C110-48 90-44 72-42"
    gathers = (
        brush(f"M{x}-60Q{x * 1.5 - 6:g}-84 {x * 1.3 - 4:g}-112", 5, WHITE)
        for x in (-44, -18, 10, 38, 64)
    )
    cap = panel(bonnet, RED, *gathers) + panel(
        "M-57-34Q6-50 78-26L80-52Q6-76-60-58",
        BLACK,
        border("M-58-46Q6-63 78-39", HEART, 16, GOLD, 1.35),
    )
    doublet = panel(
        SQUARE,
        INK,
        powder(SQUARE, DOT, 12, WHITE, 30),
        panel(
            "M-160 300H160L130 620H-130",
            RED,
            *(band(f"M-170 {y}L0 {y + 70}L170 {y}", 17, GOLD) for y in range(320, 580, 44)),
        ),
        paired(
            trim(
                "M-140 300C-146 420-136 520-120 620",
                44,
                BLACK,
                HEART,
                WHITE,
                edge=GOLD,
                pitch=1.3,
                turn=-90,
            )
        ),
    )
    falling_band = paired(
        shape("M0 326Q-30 324-46 300L-104 320Q-80 376-26 384", WHITE),
        border("M-92 326Q-74 366-30 373", DOT, 9, RED, 1.4),
    )
    poleaxe = at(238, 156, shaft(0, 400, RED, WHITE), axe_head(RED, HEART, WHITE))
    sprig = cord("M-2 50Q2 0 0-60", 4, GOLD, 2.4) + at(0, -52, leaf(), scale=1.25, turn=4)
    return Figure(
        poleaxe
        + doublet
        + paired(_puffed_shoulder(GOLD, RED))
        + head(neck())
        + falling_band
        + head(profile_face(), hair, cap)
        + at(-208, 366, sprig, fist(), sleeve(RED, BLACK, HEART, WHITE), flip=True, turn=-4),
        RISE,
        trim(RISE, 48, BLACK, LAUREL, GOLD, edge=WHITE),
        buckle(HEART, RED, WHITE),
    )


def _bob(fill: str) -> tuple[str, str]:
    """Hair cut to the jaw: the part behind the face, and the part before it."""
    far = tress("M-40-44C-42 0-40 40-34 92", "M-66-44C-84 0-80 40-80 72", fill, 3) + curl(
        -66, 82, 19, fill, flip=True
    )
    near = (
        tress("M40-50C46 0 52 40 46 82", "M72-48C98 0 96 40 98 74", fill, 5)
        + curl(58, 88, 16, fill)
        + curl(88, 80, 17, fill)
    )
    return far, near


def diamonds() -> Figure:
    """In a plumed hat, with a halberd."""
    far, near = _bob(RED)
    brim = "M-76-40Q0-58 84-32L98-70Q0-100-90-76"
    slashes = (brush(f"M{x}-50L{x * 1.16:g}-92", 9, GOLD) for x in range(-60, 80, 22))
    hat = (
        at(22, -62, plume(WHITE), scale=0.9, turn=6)
        + panel(
            "M-78-70C-104-112-30-128 20-116C60-108 84-90 80-66",
            RED,
            line("M-30-80Q-50-100-44-120M4-84Q-4-104 4-122M40-80Q44-100 40-116"),
        )
        + panel(brim, BLACK, *slashes)
        + disc(48, -70, 19, GOLD, 3)
        + stamp(DIAMOND, 48, -70, 25, RED, 10)
    )
    chest = "M-160 300H160L130 620H-130"
    doublet = panel(
        SQUARE,
        RED,
        paired(*(brush(f"M{x} 440L{x + 14} 620", 10, WHITE) for x in (-280, -240, -200))),
        brocade(chest, GOLD, "M0-10L10 0L0 10L-10 0", RED, 30, 42),
        paired(band("M-150 300C-150 420-140 520-124 620", 26, BLACK, WHITE)),
        trim("M150 306C90 400 0 460-140 520", 50, BLACK, LOZENGE, WHITE, edge=WHITE, pitch=1.1),
    )
    halberd = at(0, -220, shaft(0, 440, GOLD, RED), halberd_head())
    return Figure(
        doublet
        + paired(_puffed_shoulder(RED, GOLD))
        + head(far, neck(), flip=True)
        + _collar(BLACK, DIAMOND, WHITE)
        + head(turned_face(gaze=5), near, hat, flip=True)
        + at(218, 372, halberd, fist(), sleeve(BLACK, GOLD, DIAMOND, WHITE)),
        SLANT,
        trim(SLANT, 48, INK, TWIST, WHITE, edge=GOLD),
        rosette(RED, WHITE, INK),
    )


def clubs() -> Figure:
    """An archer in a peaked hat and a scalloped hood, with a long dart."""
    far, near = _bob(GOLD)
    hat = (
        panel(
            "M-70-50C-40-90 10-126 44-130C60-110 74-80 78-44",
            INK,
            powder("M-70-130L80-44", CLUB, 15, WHITE, 36),
        )
        + at(40, -66, leaf(RED), scale=1.0, turn=56)
        + panel(
            "M-112-36C-50-56 30-74 88-92C94-66 90-44 80-26C30-50-50-48-112-36",
            BLACK,
            border("M-24-52Q30-58 86-58", CLUB, 16, GOLD, 1.35),
        )
        + cord("M-110-37C-50-57 30-75 88-91", 5, GOLD)
    )
    doublet = panel(
        SQUARE,
        BLACK,
        paired(
            *(
                trim(
                    f"M{x} 300C{x - 20} 420 {x - 20} 520 {x} 620",
                    28,
                    GOLD,
                    CHEVRON,
                    BLACK,
                    pitch=0.9,
                )
                for x in (-254, -180)
            )
        ),
        brocade("M-130 300H130L110 620H-110", RED, QUATREFOIL, GOLD, 20, 44),
    )
    hem = "M-196 326C-150 440 150 440 196 326"
    tongue = shape("M-23-20V8Q-20 30 0 40Q20 30 23 8V-20", WHITE) + stamp(CLUB, 0, 14, 21, BLACK)
    hood = "".join(at(x, y, tongue, turn=way) for x, y, way in stations(hem, 46))
    hood += shape("M-190 324C-146 426 146 426 190 324L50 296H-50", INK)
    hood += within(SQUARE, trim("M-186 312C-146 420 146 420 186 312", 22, GOLD, SAW, BLACK))
    return Figure(
        doublet
        + hood
        + head(far, neck())
        + _collar(RED, DOT, WHITE)
        + head(turned_face(), near, hat)
        + at(-214, 376, arrow(170), fist(), sleeve(INK, RED, CLUB, WHITE), flip=True),
        ARCH,
        trim(ARCH, 48, INK, LAUREL, WHITE, edge=GOLD),
        buckle(CLUB, BLACK, GOLD),
    )
