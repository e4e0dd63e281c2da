"""What is drawn, read from the pixels. Each card is printed on paper of a colour of its own."""

import itertools

import numpy as np
import pytest
from painted import PAPERS, painted_game, paper_at
from support import suit_run

import cardecs as cx
from cardecs.printing import Palette
from cardecs.scenes import Scene
from cardecs.stage.state import Pose, Throw

SMALL = (640, 480)


def points_across(driver, step=7):
    height, width, _ = driver.pixels().shape
    return list(itertools.product(range(2, width - 2, step), range(60, height - 60, step)))


@pytest.mark.parametrize("direction", ["none", "down", "up", "right", "left"])
@pytest.mark.parametrize(("order", "front"), [("last-on-top", 3), ("first-on-top", 0)])
def test_the_card_in_front_is_the_one_that_the_order_names(drive, direction, order, front):
    game = painted_game({"a": ([cx.Position(), cx.Fan(direction, step=0.1, order=order)], 4)})
    driver = drive(game, size=SMALL)
    pixels = driver.pixels()
    areas = [np.sum(paper_at(pixels) == index) for index in range(4)]
    assert np.argmax(areas) == front
    assert sum(area > 50 for area in areas) == (1 if direction == "none" else 4)


@pytest.mark.parametrize("size", [SMALL, (360, 640), (1500, 900)])
def test_a_click_takes_the_card_that_is_seen(drive, size):
    game = painted_game(
        {
            "messy": ([cx.Position(-1.2, 0), cx.Messy(1), cx.Fan.right(step=0.2)], 3),
            "across": ([cx.Position(-0.6, -0.4, 30), cx.Fan.up(step=0.3, order="first-on-top")], 3),
        }
    )
    driver = drive(game, size=SMALL)
    driver.resize(size)
    papers, checked = paper_at(driver.pixels()), set()
    for x, y in points_across(driver, step=size[0] // 70):
        patch = papers[y - 1 : y + 2, x - 1 : x + 2]
        if papers[y, x] >= 0 and (patch == papers[y, x]).all():
            assert driver.card_at((x, y)).rank - 1 == papers[y, x]
            checked.add(int(papers[y, x]))
    assert checked == set(range(6))


def test_cards_on_the_same_spot_do_not_flicker_through_each_other(drive):
    driver = drive(
        painted_game({"under": ([cx.Position()], 3), "over": ([cx.Position()], 3)}), size=SMALL
    )
    assert set(np.unique(paper_at(driver.pixels()))) == {-1, 5}


def test_a_dragged_or_flying_card_is_never_under_another(drive):
    def tall_pile(table):
        table.pile("wall", cx.Position(0, 0), cards=cx.standard_deck(packs=2))

    piles = {
        "from": ([cx.Position(-1.5, 0), cx.Gives.top()], 1),
        "to": ([cx.Position(1.5, 0), cx.Accepts()], 0),
    }
    driver = drive(painted_game(piles, tall_pile), size=SMALL)
    whole = np.sum(paper_at(driver.pixels()) == 0)
    driver.press("from")
    driver.move("wall")
    assert np.sum(paper_at(driver.pixels()) == 0) >= whole
    driver.lose_focus()
    driver.tap("from")
    for _ in range(14):
        assert np.sum(paper_at(driver.pixels()) == 0) > 0.93 * whole
        driver.step(2)
    assert len(driver.table["to"]) == 1


def test_a_throw_spins_takes_its_time_from_its_distance_and_lands_exactly(drive):
    for distance, milliseconds in ((2, 220 + 0.9 * 140), (5, 220 + 0.9 * 350)):
        target = [cx.Position(distance, 0), cx.Accepts(), cx.Messy(1)]
        game = painted_game(
            {"from": ([cx.Position(), cx.Gives.top()], 1), "foundation-0": (target, 0)}
        )
        driver = drive(game, size=SMALL)
        stage, poses = driver._stage, []
        driver.tap("from")
        while stage.any(Throw):
            poses.append(stage.query(Pose)[0][1])
            driver.step()
        assert len(poses) == pytest.approx(milliseconds * 0.06, abs=1)
        assert abs(poses[-1].angle - poses[0].angle) > 340
        # The vectors' angle for the first card of a pile of this name.
        assert (poses[-1].angle + 10.561172 + 1) % 360 == pytest.approx(1, abs=0.05)
        landed = drive(game, size=SMALL, position={"foundation-0": ["AS"]})
        assert np.array_equal(driver.pixels()[60:-70], landed.pixels()[60:-70])


def test_a_flip_shows_the_back_then_an_edge_then_the_face(drive):
    def stock(table):
        table["stock"].set(cx.Draws("waste"))
        table.flip(table["stock"].top)

    driver = drive(
        painted_game({"stock": ([cx.Position()], 1), "waste": ([cx.Position(1, 0)], 0)}, stock),
        size=SMALL,
    )
    driver.tap("stock")
    faces = []
    for _ in range(11):
        faces.append(np.sum(paper_at(driver.pixels()) == 0))
        driver.step(2)
    assert max(faces[:4]) < 0.01 * faces[-1]
    assert 0 < faces[6] < 0.9 * faces[-1]


def test_cards_have_round_corners_and_cast_a_shadow(drive):
    driver = drive(painted_game({"a": ([cx.Position()], 1)}), size=SMALL)
    pixels = driver.pixels()
    rows, columns = np.nonzero(paper_at(pixels) == 0)
    bottom, middle = rows.max(), int(columns.mean())
    assert np.sum(rows == bottom) < np.sum(rows == bottom - 20) - 8
    assert pixels[bottom + 3, middle].sum() < 0.9 * pixels[bottom + 25, middle].sum()


def test_an_empty_pile_shows_its_mark(drive):
    plain, marked = (
        drive(painted_game({"a": ([cx.Position(), *mark], 0)}), size=SMALL)
        for mark in ([], [cx.Mark(cx.HEARTS)])
    )
    x, y = plain.point("a")
    assert int(marked.pixels()[y, x].sum()) > int(plain.pixels()[y, x].sum()) + 60


@pytest.mark.parametrize("size", [(1280, 720), (480, 800), (900, 300)])
def test_the_longest_column_stays_on_the_screen_with_its_indexes_showing(drive, size):
    run = [rank + "SH"[i % 2] for i, rank in enumerate("KQJT98765432A")]
    driver = drive(
        position={"column-6": [*(f"-{c}" for c in suit_run("C", 1, 6)), *run]}, size=size
    )
    x, _ = driver.point("AS")
    cards = [driver.card_at((x, y)) for y in range(size[1])]
    heights = [cards.count(driver.table.card(code)) for code in run]
    assert cards[-4:] == [None] * 4
    # An index ends 25 of 84 down the card. Three quarters of that is enough to read it.
    assert min(heights[:-1]) >= 0.75 * 25 / 84 * heights[-1] - 1


def test_cards_are_redrawn_sharp_after_a_resize(drive):
    grown, born_large = drive(seed=3, size=(320, 240)), drive(seed=3, size=(1280, 960))
    grown.resize((1280, 960))
    grown.settle()
    assert np.array_equal(grown.pixels(), born_large.pixels())


def test_the_same_frames_give_the_same_pixels(drive):
    first, second = (drive(seed=7, size=SMALL, settled=False) for _ in range(2))
    for driver in (first, second):
        driver.step(40)
    assert np.array_equal(first.pixels(), second.pixels())
    second.step()
    assert not np.array_equal(first.pixels(), second.pixels())


def test_a_still_table_is_not_redrawn(drive):
    driver = drive(size=SMALL)
    driver.pixels()
    driver.step(30)
    driver.move((300, 400))
    assert not driver._display.graph.is_stale


def test_a_new_palette_shows_in_the_next_frame_and_two_decks_share_a_table(drive):
    def setup(table):
        for x, name in enumerate("ab"):
            king = cx.Card(cx.Rank.KING, cx.SPADES)
            table.pile(name, cx.Position(x, 0), cx.Face(), cards=[king])

    scene = Scene("recolour")
    scene.setup(setup)
    scene.button("Dye")(lambda show: show.table["b"].set(Palette(court_gold=PAPERS[1])))
    driver = drive(scene, size=SMALL)
    assert not np.any(paper_at(driver.pixels()) == 1)
    driver.click("Dye")
    rows, columns = np.nonzero(paper_at(driver.pixels()) == 1)
    assert len(rows) > 30
    assert {driver.card_at(point).pile.name for point in zip(columns, rows, strict=True)} == {"b"}
