"""A TuckBox on a stage: what is drawn, and how its cards come and go."""

import math
import os
import subprocess
import sys
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from PIL import Image
from support import ROOT as CHECKOUT

import cardecs as cx
from cardecs.components.structure import Contents
from cardecs.demo.box import scene
from cardecs.geometry.camera import Camera
from cardecs.geometry.tuck_box_route import Stance
from cardecs.printing import Back
from cardecs.rules.engine import engine_of
from cardecs.scenes import Scene
from cardecs.stage.state import ROOT, Pose, Posed, Rest
from cardecs.stage.viewing import Claim

SMALL = (320, 320)
WIDTH, HEIGHT = 6 / 7, 1.2
RED = Back(color="#c00000")


def boxed(*components, count=8, kind=Scene, **settings):
    game = kind("boxed")

    @game.setup
    def lay_out(table):
        cards = cx.standard_deck()[:count]
        table.pile("box", cx.Position(), cx.TuckBox(**settings), *components, cards=cards)
        table.pile("felt", cx.Position(1.5, 0), cx.Messy(0.5))
        table.set(cx.Viewpoint(tilt=50, width=1, height=1))

    return game


def change(driver, verb, *arguments, **settings):
    engine_of(driver.table).improvise(lambda: verb(*arguments, **settings))


def set_box(driver, **settings):
    pile = driver.table["box"]
    change(driver, pile.set, replace(pile.get(cx.TuckBox), **settings))


def stance(driver):
    return driver._stage.need(driver._stage.piles["box"], Stance)


def cards_of(driver, pile):
    return driver._stage.need(driver._stage.piles[pile], Contents).cards


def poses(driver, pile):
    return [driver._stage.need(card, Pose) for card in cards_of(driver, pile)]


def film(driver):
    """Step until nothing moves, with the box and every card's pose at each frame."""
    stage, frames = driver._stage, []
    while len(frames) < 2 or driver._runner.is_busy:
        frames.append((stance(driver), [stage.need(card, Pose) for card in stage.cards.values()]))
        driver.step()
    return [*frames, (stance(driver), [stage.need(card, Pose) for card in stage.cards.values()])]


def assert_smooth_and_by_the_mouth(frames):
    """For a box at the origin that faces the player."""
    places = np.array([[pose[:3] for pose in cards] for _, cards in frames])
    assert np.linalg.norm(np.diff(places, axis=0), axis=-1).max() < 0.2
    for box, cards in frames:
        for pose in cards:
            lowest = pose.z - HEIGHT / 2 * math.sin(math.radians(pose.pitch))
            is_inside = (
                abs(pose.x) < 1e-9 and abs(pose.y) < box.shape.depth / 2 and pose.pitch == 90
            )
            assert is_inside or lowest > 1.035 * HEIGHT or pose.x > 1.035 * WIDTH
            assert box.opening > 0.55 or not is_inside or pose.z < 0.51 * HEIGHT


def assert_at_rest(driver, pile, roll=180):
    stage = driver._stage
    assert cards_of(driver, pile)
    for card in cards_of(driver, pile):
        rest = stage.need(card, Rest)
        assert stage.need(card, Pose) == Pose(rest.x, rest.y, rest.z, rest.angle, roll)
        assert not stage.has(card, Posed)


def assert_standing(driver, count):
    """The top card is in front."""
    cards = poses(driver, "box")
    assert [pose.pitch for pose in cards] == [90] * count
    assert np.diff([pose.y for pose in cards]) == pytest.approx(-WIDTH * 0.3 / 63)


def color_at(driver, *point):
    x, y = driver._stage.need(ROOT, Camera).pixel_of(*point)
    return driver.pixels()[round(y), round(x)].astype(int)


def boxes_drawn(driver):
    return len(driver._display.graph.table.find_all_matches("tuck box"))


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"open": 100}, "from 0 to 1"),
        ({"open": None}, "open=None. cannot be used"),
        ({"spin": math.nan}, "spin=nan"),
        ({"name": 1}, "name comes first"),
        ({"holds": 2.5}, "whole number"),
    ],
)
def test_a_box_that_cannot_be_made_says_why(settings, words):
    with pytest.raises(cx.SetupError, match=words):
        cx.TuckBox(**settings)


@pytest.mark.parametrize("count", [1, 5, 8])
def test_a_shut_box_opens_to_let_cards_out_and_back_and_shuts_again(drive, count):
    driver = drive(boxed(), size=SMALL)
    table, shut = driver.table, stance(driver)

    change(driver, table.move, table["box"].cards[:count], "felt", face_up=True)
    assert_smooth_and_by_the_mouth(film(driver))
    assert_at_rest(driver, "felt", roll=0)
    assert stance(driver) == shut

    change(driver, table.move, table["felt"].cards, "box", face_up=False)
    assert_smooth_and_by_the_mouth(film(driver))
    assert_standing(driver, 8)
    assert stance(driver) == shut


def test_a_box_opens_once_for_a_whole_deal(drive):
    driver = drive(boxed(), size=SMALL)
    change(driver, driver.table.deal, "box", "felt", 4)
    changes = np.sign(np.diff([box.opening for box, _ in film(driver)]))
    assert np.count_nonzero(np.diff(changes[changes != 0])) == 1
    assert_at_rest(driver, "felt")


@pytest.mark.parametrize("frames", [0, 20, 120])
def test_a_hurry_finishes_everything_at_once(drive, frames):
    driver = drive(boxed(), size=SMALL)
    table = driver.table
    change(driver, table.move, table["box"].cards, "felt")
    driver.step(frames)
    change(driver, table.move, table["felt"].cards[:3], "box")
    change(driver, table.shuffle, "box")

    driver._stage.fast_forward()

    assert not driver._stage.is_dealing
    assert_at_rest(driver, "felt")
    assert_standing(driver, 3)
    assert stance(driver).opening == 0


def test_a_box_grows_for_more_cards_and_never_shrinks(drive):
    driver = drive(boxed(count=3, holds=4), size=SMALL)
    depths = [stance(driver).shape.depth]
    change(driver, driver.table.add_cards, cx.standard_deck()[3:9], "box")
    driver.settle()
    depths.append(stance(driver).shape.depth)
    change(driver, driver.table.move, driver.table["box"].cards, "felt")
    driver._stage.fast_forward()
    depths.append(stance(driver).shape.depth)
    assert depths == pytest.approx([WIDTH * (0.3 * n / 63 + 0.035) for n in (4, 9, 9)])


def test_a_turn_takes_the_short_way_and_the_cards_turn_with_it(drive):
    driver = drive(boxed(turn=170), size=SMALL)
    set_box(driver, turn=-170)
    frames = film(driver)
    turns = [box.turn for box, _ in frames]
    assert len(set(turns)) > 5
    assert turns == sorted(turns)
    assert turns[-1] == 190
    assert all(pose.angle == box.turn for box, cards in frames for pose in cards)


def test_the_lid_keeps_up_with_a_slider(drive):
    driver, shown = drive(boxed(), size=SMALL), []
    for step in range(1, 91):
        set_box(driver, open=step / 90)
        driver.step()
        shown.append(stance(driver).opening)
    speeds = np.diff(shown)[40:] * 90
    assert 0.8 < speeds.min() <= speeds.max() < 1.2
    assert shown[-1] > 0.85


def test_a_spin_holds_nothing_up_and_stops_for_a_player_who_wants_less_motion(drive):
    driver = drive(boxed(spin=30), size=SMALL)
    driver.step(180)
    before = stance(driver).turn
    driver.step(60)
    assert stance(driver).turn - before == pytest.approx(30, abs=0.1)
    assert not driver._stage.is_dealing

    driver._stage.preferences.reduces_motion = True
    driver.step()
    driver.pixels()
    driver.step(5)
    assert stance(driver).turn == 0
    assert not driver._display.graph.is_stale


def test_a_shut_box_hides_its_cards(drive):
    pictures = [
        drive(boxed(cx.Face(), count=count, holds=8, turn=40), size=SMALL).pixels()
        for count in (0, 8)
    ]
    # A seam may show a trace of them. A card through a wall would be white on petrol.
    assert np.abs(pictures[1].astype(int) - pictures[0]).max() < 40


def test_a_box_is_printed_from_the_nearest_back_and_is_bare_inside(drive):
    driver = drive(boxed(count=0, open=1), size=(480, 600))
    depth = WIDTH * (0.3 * 52 / 63 + 0.035)
    margin, tab = (0, -depth / 2, 0.085), (0, 33 / 70, 98.4 / 70)

    def hue(point):
        color = color_at(driver, *point)
        return color / color.max()

    assert hue(margin) == pytest.approx(np.array([0x2A, 0x58, 0x66]) / 0x66, abs=0.12)
    change(driver, driver.table.set, RED)
    driver.step()
    assert hue(margin) == pytest.approx([1, 0, 0], abs=0.2)
    assert hue(tab) == pytest.approx(np.array([0xC2, 0xB6, 0xA2]) / 0xC2, abs=0.02)


def test_the_name_is_on_both_sides_and_not_on_the_front(drive):
    driver = drive(boxed(count=0), size=SMALL)
    for turn, shows in ((-7, False), (90, True), (-90, True)):
        pictures = []
        for name in ("", "Whist"):
            set_box(driver, name=name, turn=turn)
            driver.settle()
            pictures.append(driver.pixels().astype(int))
        assert ((pictures[1] - pictures[0]).max() > 60) == shows


def test_taking_the_component_off_lays_the_cards_flat_and_leaves_nothing(drive):
    driver = drive(boxed(), size=SMALL)
    assert boxes_drawn(driver) == 1
    change(driver, driver.table["box"].remove, cx.TuckBox)
    driver.settle()
    assert_at_rest(driver, "box")
    assert (boxes_drawn(driver), driver._stage.query(Claim)) == (0, [])


def test_a_new_deal_in_mid_air_leaves_only_the_new_box(drive):
    driver = drive(boxed(open=1), size=SMALL)
    nodes = driver._display.graph.table.get_num_children()
    change(driver, driver.table.move, driver.table["box"].cards, "felt")
    driver.step(40)
    driver._runner.match.new_deal()
    driver.settle()
    assert_standing(driver, 8)
    assert driver._display.graph.table.get_num_children() == nodes
    assert len(driver._stage.query(Claim)) == 1


def test_a_card_can_be_dragged_out_of_a_box_and_undo_puts_it_back(drive):
    game = boxed(cx.Face(), cx.Gives.top(), count=1, kind=cx.Game, open=1)
    driver = drive(game, size=SMALL)
    change(driver, driver.table["felt"].set, cx.Accepts())
    driver.settle()
    driver.press("box")
    (x, y), (dx, dy) = driver._pointer, driver.point("felt")
    from_x, from_y = driver._stage.need(ROOT, Camera).pixel_of(0, 0)
    driver.move((x + dx - from_x, y + dy - from_y))
    driver.release()
    driver.settle()
    assert_at_rest(driver, "felt", roll=0)

    driver.table.undo()
    assert_smooth_and_by_the_mouth(film(driver))
    assert_standing(driver, 1)


def test_the_scene_takes_the_deck_out_within_the_picture_and_puts_it_back(drive):
    driver = drive(scene, size=(480, 360))
    order, stage = driver.table.position()["box"], driver._stage
    driver.keys("o")
    while driver._runner.is_busy:
        driver.step()
        pose = stage.need(next(iter(stage.cards.values())), Pose)
        top = pose.z + HEIGHT / 2 * math.sin(math.radians(pose.pitch))
        assert stage.need(ROOT, Camera).pixel_of(pose.x, pose.y, top)[1] > 0
    assert driver.table.position() == {"box": [], "deck": order}
    assert driver.table.get(cx.Label).text == "No cards in the box"

    driver.keys("p")
    driver.settle()
    assert driver.table.position() == {"box": order, "deck": []}
    assert stance(driver).opening == 0


def test_the_scenes_turn_slider_stops_the_spin_and_its_lid_slider_does_not(drive):
    driver = drive(scene, size=SMALL)
    for option, spins in (("lid", True), ("turn", False)):
        driver._runner.match.scripts.set_options({option: 40})
        driver.settle()
        before = stance(driver)
        driver.step(3)
        assert (stance(driver).turn != before.turn, before.opening) == (spins, 0.4)


def test_the_software_renderer_draws_the_box(tmp_path):
    picture = tmp_path / "box.png"
    script = (
        "import sys; from cardecs.demo.box import scene; from cardecs.testing import Driver\n"
        "with Driver(scene, size=(320, 240), theme='neon') as driver:\n"
        "    assert driver._display.is_software; driver.screenshot(sys.argv[1])"
    )
    environment = {**os.environ, "CARDECS_RENDERER": "software"}
    subprocess.run(
        [sys.executable, "-c", script, picture], env=environment, cwd=CHECKOUT, check=True
    )
    red, green, blue = np.array(Image.open(picture)).astype(int).transpose(2, 0, 1)
    assert ((blue > red + 5) & (red > green + 5)).mean() > 0.02


@pytest.mark.parametrize("seed", range(2))
def test_any_run_of_moves_and_interruptions_leaves_each_card_in_its_place(drive, seed):
    driver, chance = drive(boxed(spin=40), size=SMALL), cx.Chance(seed)
    table, stage = driver.table, driver._stage
    change(driver, table.pile, "other", cx.Position(-2, 0), cx.TuckBox(holds=2))
    stage.preferences.speed = 4
    for _ in range(40):
        source, target = (table.piles()[chance.below(3)] for _ in range(2))
        cards = chance.shuffled(source.cards)[: chance.below(5)]
        steps = [
            partial(change, driver, table.move, cards, target, face_up=bool(chance.below(2))),
            partial(change, driver, table.deal, source, target, len(cards)),
            partial(change, driver, table.shuffle, source),
            partial(set_box, driver, open=chance.below(3) / 2),
            stage.fast_forward,
        ]
        steps[chance.below(len(steps))]()
        driver.step(chance.below(2) * chance.below(30))
    driver.settle()
    for name, x, pitch in (("box", 0, 90), ("other", -2, 90), ("felt", 1.5, 0)):
        shown = [(round(2 * pose.x) / 2, pose.pitch, pose.roll) for pose in poses(driver, name)]
        assert shown == [(x, pitch, 0 if card.face_up else 180) for card in table[name]]
