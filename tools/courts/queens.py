"""The four queens."""

from tools.courts.cloth import (
    CHEVRON,
    CLUB,
    DIAMOND,
    DOT,
    HEART,
    LAUREL,
    LILY,
    LOZENGE,
    QUATREFOIL,
    RING,
    SAW,
    SCALLOP,
    SPADE,
    STAR,
    band,
    beads,
    border,
    brocade,
    curl,
    curls,
    jewel,
    lattice,
    plait,
    powder,
    stamp,
    tress,
    trim,
)
from tools.courts.faces import front_face, turned_face
from tools.courts.page import Figure, head
from tools.courts.pen import (
    BLACK,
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
    stations,
    within,
)
from tools.courts.regalia import daisy, ladys_hand, rose, sceptre, sleeve, stem, sunflower, tulip
from tools.courts.robes import ARCH, LEVEL, SLANT, SLOPED, SWAG, buckle, rosette


def _parted_hair(fill: str) -> str:
    """Two wings of hair, drawn back from the forehead to the ears."""
    left = tress("M-12-58C-22-40-50-38-57 30", "M-12-84C-56-90-92-40-62 32", fill, 3)
    right = tress("M-12-58C2-36 48-40 57 36", "M-12-84C56-100 102-40 64 38", fill, 4)
    return left + right


def _earring(x: float, motif: str, fill: str) -> str:
    return jewel(motif, x, 56, 17, fill) + disc(x, 40, 4.6, WHITE, 2)


def _bosom() -> str:
    return shape("M-30 250C-24 306-36 320-110 334L-90 420H90L110 334C36 320 24 306 30 250", WHITE)


def _flower(bloom: str, arm: str) -> str:
    return stem(-130) + at(0, -142, bloom) + ladys_hand() + arm


def spades() -> Figure:
    """Black-haired, in a standing collar, with a sceptre and a tulip."""
    rim = "M-90 350C-216 300-196 130-56 204"
    ribs = "".join(line(f"M-34 322L{x:.0f} {y:.0f}") for x, y, _ in stations(rim, 20))
    collar = paired(beads(rim, 10), panel(rim + "L0 230L0 350", WHITE, ribs, band(rim, 28, RED)))
    bun = "".join(
        curl(x, y, radius, BLACK, flip=x < 0)
        for x, y, radius in ((50, 70, 19), (70, 44, 21), (-48, 68, 15), (-62, 42, 18))
    )
    tiara = "M-66-52L-76-98L-46-86L-36-112L-20-96L-4-132L14-96L32-112L44-86L78-96L70-48Q-2-86-66-52"
    crown = (
        shape(tiara, GOLD)
        + stamp(SPADE, -3, -93, 22, BLACK)
        + "".join(
            disc(x, y, 5.6, WHITE, 2.2) for x, y in ((-76, -98), (-36, -112), (32, -112), (78, -96))
        )
        + "".join(
            stamp(DOT, x, y, 15, RED) for x, y in ((-58, -76), (-33, -87), (28, -86), (58, -74))
        )
        + beads("M-68-52Q-2-86 72-48", 5.4)
    )
    gown = panel(
        SLOPED,
        INK,
        powder(SLOPED, LILY, 25, WHITE, 60),
        brocade("M-110 330H110L30 620H-30", BLACK, QUATREFOIL, GOLD, 20, 40),
        paired(
            trim(
                "M-134 330C-120 420-70 500-40 620",
                44,
                RED,
                SPADE,
                WHITE,
                edge=GOLD,
                pitch=1.3,
                turn=-90,
            )
        ),
    )
    neckline = within("M-104 200L-104 330Q-70 384 0 404Q70 384 104 330L104 200", _bosom())
    neckline += paired(trim("M-108 332Q-70 388 2 406", 26, GOLD, DOT, BLACK))
    neckline += disc(0, 406, 19, GOLD, 3) + disc(0, 406, 11, RED)
    necklace = beads("M-38 314Q0 350 38 314", 5.4) + stamp(SPADE, 0, 353, 30, BLACK)
    arm = sleeve(RED, GOLD, DOT, GOLD)
    arms = at(222, 372, sceptre(296), ladys_hand(), arm) + at(
        -222, 380, _flower(tulip(), arm), flip=True, turn=-4, scale=0.94
    )
    return Figure(
        gown
        + collar
        + head(bun, flip=True)
        + neckline
        + necklace
        + head(
            turned_face(lady=True),
            _parted_hair(BLACK),
            _earring(55, SPADE, GOLD),
            crown,
            flip=True,
        )
        + arms,
        LEVEL,
        trim(LEVEL, 46, GOLD, SAW, BLACK, edge=RED),
        rosette(INK, WHITE),
    )


def hearts() -> Figure:
    """With long golden hair and a rose."""
    hair = tress(
        "M-12-58C-22-40-54-40-56 10C-58 60-40 90-50 124C-58 150-50 166-64 184",
        "M-12-84C-70-92-88-40-84 10C-82 50-112 70-108 110C-106 136-104 150-122 166",
        GOLD,
        5,
    )
    hair += tress(
        "M-12-58C2-36 46-42 52 14C56 60 36 90 50 128C60 152 54 172 70 192",
        "M-12-84C66-104 96-40 94 10C94 50 126 72 122 112C120 138 120 154 138 170",
        GOLD,
        6,
    )
    ends = curls("M-130 168L-56 192", 14, GOLD, flip=True) + curls("M62 200L146 172", 15, GOLD)
    tops = ((-62, -104, -20), (-2, -116, 0), (60, -104, 20))
    crown = (
        shape("M-56-66L-62-98Q-40-78-32-100Q-18-80-2-108Q14-80 30-100Q38-78 60-98L56-66", GOLD)
        + "".join(jewel(HEART, x, y, 30, RED, turn) for x, y, turn in tops)
        + disc(-32, -104, 5.5, WHITE, 2.2)
        + disc(30, -104, 5.5, WHITE, 2.2)
        + panel(
            "M-58-56Q0-74 58-56L60-74Q0-92-60-74", RED, beads("M-58-65Q0-83 58-65", 4.6, WHITE, 4)
        )
    )
    gown = panel(
        SLOPED,
        RED,
        powder(SLOPED, HEART, 17, WHITE, 50),
        shape("M-100 330H100L50 620H-50", INK),
        line("M-60 420L56 456L-50 492L44 528M60 420L-56 456L50 492L-44 528", 4, GOLD),
        paired(
            trim("M-110 330C-100 420-76 500-60 620", 40, BLACK, HEART, GOLD, pitch=1.05, turn=-90),
            band("M-140 330C-130 420-106 500-90 620", 20, WHITE),
        ),
    )
    neckline = within("M-100 200L-100 330C-80 410 80 410 100 330L100 200", _bosom())
    neckline += trim("M-100 334C-80 414 80 414 100 334", 30, GOLD, RING, RED)
    necklace = beads("M-38 314Q0 348 38 314", 5, GOLD) + jewel(HEART, 0, 351, 28, RED)
    return Figure(
        gown
        + head(shape("M-60 0H60V136H-60", INK))
        + neckline
        + necklace
        + head(turned_face(lady=True, gaze=3), hair, ends, crown)
        + at(-206, 380, _flower(rose(), sleeve(INK, GOLD, HEART, WHITE)), flip=True, turn=-5),
        ARCH,
        trim(ARCH, 50, INK, LAUREL, WHITE, edge=GOLD),
        rosette(WHITE, RED, RED),
    )


def diamonds() -> Figure:
    """Full face, in a rayed headdress and a ruff, with a sunflower."""
    halo = "M-86 30C-136-30-96-100 0-132C96-100 136-30 86 30"
    rays = around(13, shape("M0-60L-11-92L0-150L11-92", GOLD, 2), start=-108, step=18)
    gems = around(13, stamp(DIAMOND, 0, -92, 15, RED), start=-108, step=18)
    headdress = panel(halo, RED, at(0, -4, rays, gems)) + beads(halo, 5.6)
    fillet = beads("M-72 10C-84-96 84-96 72 10", 5.2) + jewel(DIAMOND, 0, -62, 30, RED)
    hair = paired(tress("M0-56C10-36 52-44 57 34", "M0-78C50-84 92-40 64 40", BLACK, 3))
    pleat = shape("M0 0L-12-104Q0-122 12-104", WHITE, 2.6) + brush("M0-70L0-106", 3.4, RED)
    ruff = f'<g transform="translate(0 286) scale(1.12 .66)">{around(28, pleat)}</g>'
    veil = paired(tress("M60 200C70 260 80 300 90 350", "M104 200C130 260 160 310 196 372", INK, 4))
    gown = panel(
        SLOPED,
        GOLD,
        powder(SLOPED, LOZENGE, 26, RED, 48),
        panel("M-120 330H120L0 560", RED, lattice(36, 3, WHITE)),
        paired(
            trim(
                "M-150 330C-120 420-60 490 0 570",
                46,
                BLACK,
                DIAMOND,
                WHITE,
                edge=GOLD,
                pitch=1.15,
                turn=90,
            ),
            trim("M-214 350C-230 420-200 520-150 620", 32, INK, DOT, WHITE),
        ),
        beads("M-90 340C-70 440 70 440 90 340", 7),
        jewel(DIAMOND, 0, 416, 40, GOLD),
    )
    return Figure(
        veil
        + gown
        + head(headdress)
        + ruff
        + head(front_face(lady=True), hair, fillet, paired(_earring(62, DIAMOND, RED)))
        + at(212, 380, _flower(sunflower(), sleeve(RED, BLACK, DIAMOND, WHITE)), turn=5),
        SWAG,
        trim(SWAG, 48, RED, CHEVRON, WHITE, edge=GOLD, pitch=0.85),
        buckle(DIAMOND, BLACK, GOLD),
    )


def clubs() -> Figure:
    """Veiled, with red plaits and a daisy."""
    veil = "M-60-70C-116-40-100 60-150 170L166 170C116 60 126-40 66-70"
    hem = "M-60-70C-116-40-100 60-150 170", "M66-70C126-40 116 60 166 170"
    folds = powder(veil, DOT, 7, INK, 20)
    hood = panel(
        veil, WHITE, folds, shape("M-56 0H60L74 160H-66", INK), *(band(d, 26, GOLD) for d in hem)
    )
    plaits = plait("M-66 30C-66 70-72 120-66 196", 27, RED) + plait(
        "M66 32C68 70 80 120 74 200", 29, RED
    )
    ties = "".join(
        at(x, y, shape("M-8 0Q-18 20 0 40Q18 20 8 0", RED, 2.6), cord("M-9 0H9", 7, GOLD))
        for x, y in ((-66, 202), (74, 206))
    )
    tops = ((-66, -104, -16), (-24, -114, -5), (22, -114, 5), (66, -104, 16))
    crown = (
        "".join(jewel(CLUB, x, y, 33, GOLD, turn) for x, y, turn in tops)
        + shape("M-62-62L-65-94Q-38-76-24-102Q0-78 22-102Q38-76 65-94L64-62", GOLD)
        + "".join(stamp(DOT, x * 0.92, y + 25, 12, RED) for x, y, _ in tops[1:3])
        + panel(
            "M-64-52Q0-72 66-52L68-71Q0-91-66-71",
            BLACK,
            border("M-64-62Q0-81 66-62", LOZENGE, 14, GOLD, 1.2),
        )
    )
    gown = panel(
        SLOPED,
        BLACK,
        powder(SLOPED, CLUB, 22, WHITE, 54),
        brocade("M-150 330H150L100 620H-100", GOLD, STAR, BLACK, 15, 32),
        paired(
            trim(
                "M-160 330C-156 420-130 500-100 620",
                48,
                INK,
                QUATREFOIL,
                WHITE,
                edge=WHITE,
                pitch=1.1,
            )
        ),
        trim("M0 380L0 620", 36, RED, DOT, WHITE),
    )
    neckline = within("M-76 200L-76 380H76L76 200", _bosom()) + trim(
        "M-80 384L80 384", 28, BLACK, SAW, GOLD
    )
    necklace = beads("M-36 314Q0 346 36 314", 5, RED) + stamp(CLUB, 0, 349, 26, BLACK)
    return Figure(
        head(hood, flip=True)
        + gown
        + neckline
        + necklace
        + head(turned_face(lady=True, gaze=3), plaits, ties, _parted_hair(RED), crown, flip=True)
        + at(216, 384, _flower(daisy(), sleeve(RED, GOLD, CLUB, WHITE)), turn=4),
        SLANT,
        trim(SLANT, 48, RED, SCALLOP, WHITE, edge=GOLD),
        buckle(CLUB, INK, WHITE),
    )
