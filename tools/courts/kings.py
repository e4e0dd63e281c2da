"""The four kings."""

from tools.courts.cloth import (
    CHEQUER,
    CHEVRON,
    CLUB,
    DIAMOND,
    DOT,
    ERMINE,
    HEART,
    KEY,
    LAUREL,
    LOZENGE,
    QUATREFOIL,
    RING,
    SAW,
    SPADE,
    STAR,
    band,
    beads,
    between,
    border,
    brocade,
    curl,
    curls,
    fur,
    jewel,
    lattice,
    powder,
    stamp,
    strand_color,
    tress,
    trim,
)
from tools.courts.faces import front_face, profile_face, turned_face
from tools.courts.page import Figure, head
from tools.courts.pen import (
    BLACK,
    GOLD,
    INK,
    RED,
    WHITE,
    at,
    brush,
    disc,
    paired,
    panel,
    shape,
    within,
)
from tools.courts.regalia import (
    axe_head,
    cupped_hand,
    fist,
    open_hand,
    orb,
    raised_fist,
    shaft,
    sleeve,
    sword,
)
from tools.courts.robes import BROAD, LEVEL, RISE, SLANT, buckle, rosette


def _moustache(fill: str, droop: float = 0) -> str:
    wing = f"M0 0C14-6 24 4 34 {7 + droop}Q44 {9 + droop} 52 {droop * 2}C48 {24 + droop} 16 22 0 10"
    return paired(
        shape(wing, fill, 2.8),
        brush(f"M6 5Q22 {10 + droop / 2} 40 {13 + droop}", 1.8, strand_color(fill)),
    )


def _circlet(fill: str, motif: str, color: str) -> str:
    d = "M-70-46Q0-62 74-46"
    return panel("M-68-34Q0-50 72-34L76-59Q0-75-72-59", fill, border(d, motif, 16, color, 1.25))


def spades() -> Figure:
    """Old and white-bearded, with a spiked crown and a drawn sword."""
    hair = (
        tress("M-40-44C-48 10-40 60-40 108", "M-70-44C-92 0-74 50-96 96", WHITE, 4)
        + tress("M50-44C54 10 50 60 58 110", "M74-44C102 0 86 50 112 100", WHITE, 5)
        + curls("M-98 100L-52 108", 14, WHITE, flip=True)
        + curls("M50 114L122 100", 14, WHITE)
    )
    beard = (
        shape(
            "M-58 26Q-52 56-34 62Q-30 84-14 84Q6 84 12 62Q46 56 58 10"
            "C76 80 40 140-14 186C-50 140-72 80-58 26",
            WHITE,
        )
        + brush("M-54 62C-56 100-42 136-22 168", 2.6)
        + brush("M-42 80C-44 110-34 140-19 170", 2.6)
        + "".join(
            brush(d, 2.6)
            for d in between("M-27 88C-30 110-24 140-16 174", "M53 52C54 100 22 140-8 172", 7)
        )
        + at(-15, 52, _moustache(WHITE, 9), scale=0.95)
    )
    points = "M-70-56L-92-112L-56-84L-44-118L-20-88L2-122L24-88L48-118L60-84L96-112L74-56"
    tips = ((-92, -112, -20), (-44, -118, -8), (2, -121, 0), (48, -118, 8), (96, -112, 20))
    crown = (
        shape("M-70-60C-70-126 74-126 74-60", RED)
        + shape(points, GOLD)
        + "".join(disc(x, y, 7, WHITE) for x, y, _ in tips)
        + "".join(
            stamp(SPADE, x * 0.72 + 0.5, -85 + abs(x) / 9, 17, BLACK, turn) for x, _, turn in tips
        )
        + _circlet(BLACK, LOZENGE, GOLD)
    )
    side = (
        band("M-160 290C-190 380-160 480-120 620", 22, RED)
        + trim(
            "M-128 290C-150 380-120 480-80 620",
            50,
            BLACK,
            SPADE,
            GOLD,
            edge=GOLD,
            pitch=1.25,
            turn=-90,
        )
        + fur("M-76 280C-104 380-74 480-34 620", 48)
    )
    robe = panel(
        BROAD,
        INK,
        powder(BROAD, STAR, 20, GOLD, 50),
        shape("M-90 280H90L40 620H-40", RED),
        trim("M0 300L0 620", 46, GOLD, CHEVRON, BLACK, pitch=0.7),
        paired(side),
    )
    sword_arm = at(214, 368, sword(330), fist(), sleeve(RED, GOLD, SPADE, WHITE))
    return Figure(
        robe + head(hair, turned_face(old=True), beard, crown, flip=True) + sword_arm,
        SLANT,
        trim(SLANT, 50, BLACK, KEY, GOLD, edge=GOLD),
        buckle(SPADE, BLACK, WHITE),
    )


def hearts() -> Figure:
    """Golden and without a moustache, he swings his sword behind his head."""
    hair = (
        tress("M-44-44C-50 0-44 40-48 74", "M-70-44C-90-10-80 30-90 60", GOLD, 3)
        + tress("M50-44C54 0 52 40 56 76", "M74-44C100-10 92 30 104 66", GOLD, 5)
        + curl(-80, 68, 19, GOLD, flip=True)
        + curl(88, 72, 22, GOLD)
    )
    jaw = (
        "M-58 24C-54 60-46 84-28 90Q-13 82 2 90C34 84 54 54 58 12"
        "C74 70 56 116 20 134H-40C-66 110-68 70-58 24"
    )
    locks = between("M-24 95C-20 106-24 116-26 128", "M58 52C58 80 52 100 40 116", 6)
    beard = (
        shape(jaw, GOLD)
        + within(
            jaw,
            *(brush(d, 2.6) for d in (*locks, "M-56 66Q-57 96-48 112", "M-42 88Q-43 104-37 122")),
        )
        + curl(-52, 118, 13, GOLD, flip=True)
        + curl(42, 120, 13, GOLD)
        + curl(-30, 134, 16, GOLD, flip=True)
        + curl(24, 134, 13, GOLD)
        + curl(0, 137, 16, GOLD)
    )
    cap = "M-70-56C-108-104-50-128 2-106C54-128 112-104 74-56"
    crown = (
        shape(cap, RED)
        + at(
            2,
            0,
            paired(
                band("M-66-56C-104-100-48-124 0-102", 14, GOLD),
                beads("M-72-68C-92-104-46-120-8-105", 3.4, WHITE, 4),
            ),
        )
        + band("M2-56L2-108", 18, GOLD)
        + "".join(jewel(HEART, x, y, 28, GOLD) for x, y in ((-38, -78), (42, -78)))
        + jewel(HEART, 2, -117, 30, RED)
        + panel(
            "M-70-33Q0-49 74-33Q82-46 76-60Q0-76-72-60Q-78-46-70-33",
            WHITE,
            border("M-70-46Q0-62 74-46", ERMINE, 18, BLACK, 1.4),
        )
    )
    cape = (
        "M-60 280C-160 300-210 320-236 340C-190 420-90 444 0 440"
        "C90 444 190 420 236 340C210 320 160 300 60 280"
    )
    robe = panel(
        BROAD,
        RED,
        lattice(60, 3, GOLD),
        powder(BROAD, HEART, 20, WHITE, 60),
        brocade(cape, WHITE, ERMINE, BLACK, 23, 58),
        trim("M-116 280C-110 420 110 420 116 280", 32, INK, LOZENGE, GOLD),
    )
    arm = panel(
        "M186 246C188 290 190 316 168 338C160 400 230 450 310 440L310 360C290 310 262 280 246 242",
        RED,
        trim("M215 240C226 300 250 350 230 446", 40, BLACK, CHEVRON, GOLD, edge=GOLD, pitch=0.9),
        border("M196 334Q194 360 196 398", HEART, 19, WHITE, 1.6, -90),
        border("M274 330Q290 370 282 430", HEART, 19, WHITE, 1.6, -90),
    )
    cuff = beads("M184 222L242 218", 6) + panel(
        "M182 226L244 222L250 252L180 256", GOLD, border("M184 241L246 237", DOT, 14, BLACK)
    )
    blade = at(208, 174, sword(378, INK), turn=-82) + at(208, 174, raised_fist(), turn=2)
    return Figure(
        robe + blade + arm + cuff + head(hair, turned_face(old=True, gaze=2), beard, crown),
        LEVEL,
        trim(LEVEL, 54, INK, CHEVRON, WHITE, edge=GOLD, pitch=0.9),
        rosette(RED, WHITE),
    )


def diamonds() -> Figure:
    """In profile, with a hand raised and his axe behind him."""
    hair = tress(
        "M-14-48C4-30 0-6 8 24C14 50 14 76 24 104", "M70-48C104-10 74 40 108 96", RED, 8
    ) + curls("M12 112L122 100", 16, RED)
    beard = (
        shape("M8 6C2 36-10 54-28 62Q-32 86-52 83C-66 104-72 130-86 154C-30 152 34 124 32 30", RED)
        + "".join(
            brush(d, 2, GOLD)
            for d in between("M-50 90C-58 110-64 126-76 146", "M22 44C18 100-24 136-66 147", 6)
        )
        + shape(
            "M-57 48C-44 46-38 55-26 57Q-12 60-8 48C0 76-38 72-50 62L-64 60Q-63 53-57 48", RED, 2.8
        )
        + brush("M-56 54C-42 56-30 70-12 60", 2, GOLD)
    )
    wall = "M-60-56L-82-116Q-50-84-38-122Q-14-86 6-126Q26-86 50-122Q62-84 94-116L72-56"
    crown = (
        shape(wall, GOLD)
        + "".join(
            stamp(DIAMOND, x, y, 26, RED, t)
            for x, y, t in (
                (-58, -80, -18),
                (-29, -87, -8),
                (6, -89, 0),
                (41, -87, 8),
                (70, -80, 18),
            )
        )
        + at(6, 0, _circlet(INK, DOT, WHITE), scale=0.96)
    )
    robe = panel(
        BROAD,
        GOLD,
        lattice(44, 2.4, INK),
        powder(BROAD, DIAMOND, 22, RED, 44),
        shape("M-110 280H130L-20 520", BLACK),
        "".join(
            border(f"M-120 {y}Q0 {y + 60} 130 {y}", DIAMOND, 20, GOLD, 1.2) for y in (354, 384, 414)
        ),
        trim("M-100 280Q0 390 120 280", 34, GOLD, SAW, BLACK),
        trim("M-128 290C-110 400-40 470 60 580", 54, RED, LOZENGE, WHITE, edge=GOLD, pitch=1.1),
        band("M176 296C150 416 44 504-76 584", 26, RED),
        fur("M142 290C116 400 16 480-100 560", 50),
    )
    axe = at(238, 146, shaft(0, 300, GOLD, BLACK), axe_head(GOLD, DIAMOND, RED), scale=1.12)
    hand = at(-196, 330, open_hand(), sleeve(INK, RED, DIAMOND, WHITE), flip=True, turn=-8)
    return Figure(
        axe
        + robe
        + hand
        + head(shape("M-20 40L90 40L80 110H-20", RED), profile_face(old=True), beard, hair, crown),
        RISE,
        trim(RISE, 50, BLACK, LOZENGE, WHITE, edge=RED, pitch=1.1),
        buckle(DIAMOND, RED, WHITE),
    )


def clubs() -> Figure:
    """Full face, with a square black beard, the orb and a sword."""
    hair = paired(
        tress("M52-44C58 0 54 50 58 90", "M72-44C96 0 84 50 100 84", BLACK, 3),
        curls("M58 98L112 86", 15, BLACK),
    )
    beard = (
        shape(
            "M-60 18Q-52 58-26 62Q-22 84 0 84Q22 84 26 62Q52 58 60 18"
            "C72 70 62 110 54 150H-54C-62 110-72 70-60 18",
            BLACK,
        )
        + paired(
            *(
                brush(d, 2, WHITE)
                for d in between("M6 92C10 110 2 124 7 142", "M56 58C60 90 48 110 48 142", 5)
            )
        )
        + curls("M-58 150Q0 164 58 150", 13, BLACK)
        + at(0, 51, _moustache(BLACK))
    )
    leaves = ((-76, -100, -20), (0, -112, 0), (76, -100, 20))
    crown = (
        "".join(jewel(CLUB, x, y, 42, GOLD, turn) for x, y, turn in leaves)
        + shape(
            "M-72-56L-76-84L-68-87Q-48-68-38-102Q-24-70-5-96H5"
            "Q24-70 38-102Q48-68 68-87L76-84L72-56",
            GOLD,
        )
        + paired(disc(38, -107, 7, RED), stamp(DOT, 37, -78, 14, RED))
        + stamp(DOT, 0, -81, 16, RED)
        + at(-2, 0, _circlet(RED, RING, WHITE))
    )
    side = (
        shape("M-310 330L-170 300C-200 400-190 500-150 620H-310", INK)
        + "".join(
            border(f"M{x} 330C{x - 40} 420 {x - 30} 500 {x} 620", CLUB, 20, WHITE, 1.6, -90)
            for x in (-204, -240)
        )
        + trim("M-160 300C-190 400-180 500-140 620", 40, GOLD, LAUREL, BLACK)
        + band("M-56 300L-40 620", 22, WHITE)
    )
    robe = panel(
        BROAD,
        BLACK,
        powder(BROAD, CLUB, 22, GOLD, 56),
        shape("M-56 300H56L40 620H-40", RED),
        border("M0 400L0 600", QUATREFOIL, 40, GOLD),
        paired(side),
        trim("M-116 286C-120 430 120 430 116 286", 48, RED, RING, WHITE, edge=GOLD, pitch=1.05),
    )
    globe = at(
        -204, 306, orb(), cupped_hand(), at(-10, 28, sleeve(RED, GOLD, CLUB, WHITE)), flip=True
    )
    sword_arm = at(212, 346, sword(306, INK), fist(), sleeve(RED, GOLD, CLUB, WHITE), turn=3)
    return Figure(
        robe + head(hair, front_face(old=True), beard, crown) + globe + sword_arm,
        LEVEL,
        trim(LEVEL, 50, GOLD, CHEQUER, BLACK, edge=RED),
        rosette(BLACK, GOLD, RED),
    )
