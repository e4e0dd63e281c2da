"""What makes frames cheap must not change what they show. Their speed is in benchmarks/."""

import math
import shutil
import subprocess
import sys

import numpy as np
import pytest
from panda3d.core import RenderState, TransformState
from support import ROOT, lacking

import cardecs as cx
from cardecs.app.window import _longest_frame, _Painter
from cardecs.render.devices.effort import Effort, Governor
from cardecs.scenes import Scene
from cardecs.stage import state
from cardecs.stage.state import Pose, Rest, Throw
from cardecs.stage.widgets.model import Widgets
from cardecs.systems.present import nodes as present

SIZE = (400, 300)


def storm(stagger):
    scene = Scene("storm")

    @scene.setup
    def lay_out(table):
        table.pile("deck", cx.Position(-3, 0), cards=cx.standard_deck()[1:3] * 20)
        for index in range(4):
            table.pile(f"to-{index}", cx.Position(index, index % 2 * 2), cx.Face(), cx.Messy(1))
        table.set(cx.Toss(seconds=4, stagger=stagger, ease="linear"))
        table["to-1"].set(cx.Toss(seconds=4, stagger=stagger, ease="sine-in-out"))

    @scene.button("Throw", "t")
    def throw(show):
        for index in range(40):
            show.table.deal("deck", f"to-{index % 4}")

    return scene


def test_a_swarm_posed_by_the_shader_is_drawn_as_cards_placed_one_by_one(drive, monkeypatch):
    def watch():
        driver = drive(storm(0.09), size=SIZE)
        driver.keys("t")
        for _ in range(40):
            driver._runner.step(seconds=0.1)
            if len(driver._stage.aloft) >= 36:
                break
        flying = driver.pixels().astype(int), len(driver._display.graph.swarm.slots)
        rolls = [pose.roll for _, pose in driver._stage.query(Pose)]
        assert sum(5 < roll < 175 for roll in rolls) > 5
        driver._stage.fast_forward()
        driver.settle()
        return *flying, driver.pixels()

    swarm, swarming, landed = watch()
    monkeypatch.setattr(present, "LEAST_SWARM", math.inf)
    placed, none, placed_and_landed = watch()
    assert (swarming >= 36, none) == (True, 0)
    assert (np.abs(swarm - placed).max(axis=2) > 24).sum() < 30
    assert (landed == placed_and_landed).all()


def test_cards_in_a_swarm_are_picked_where_they_fly_and_keep_their_order(drive):
    driver = drive(storm(0.01), size=SIZE)
    stage = driver._stage
    driver.keys("t")
    driver.step(120)
    flying = sorted(stage.query(Throw), key=lambda found: found[1].began)
    heights = [stage.need(card, Pose).z for card, _ in flying]
    assert (len(heights), heights) == (40, sorted(heights))
    last = driver.table["to-3"].top
    x, y = driver.point(last)
    assert driver.card_at((x, y)) == last
    assert stage.need(flying[-1][0], Pose).x < stage.need(flying[-1][0], Rest).x - 1
    assert driver.pixels()[y - 3 : y + 4, x - 3 : x + 4, 0].max() > 150, "the felt has little red"


@pytest.mark.parametrize("least_swarm", [32, math.inf])
def test_what_goes_with_a_card_in_flight_follows_it(drive, monkeypatch, least_swarm):
    monkeypatch.setattr(present, "LEAST_SWARM", least_swarm)
    driver = drive(storm(0.01), size=SIZE)
    stage = driver._stage
    driver.keys("t")
    driver.step(100)
    last = driver.table["to-3"].top
    flyer = max(stage.query(Throw), key=lambda found: found[1].began)[0]
    stage.set(flyer, cx.Badge("1"))
    anchor, places = stage.renderer.anchor(flyer), []
    for _ in range(2):
        driver.step(60)
        pose = stage.need(flyer, Pose)
        assert driver.card_at(driver.point(last)) == last
        assert tuple(anchor.get_pos()) == pytest.approx(pose[:3], abs=1e-4)
        if least_swarm == math.inf:
            assert stage.renderer.cards[flyer].root.get_pos().almost_equal(anchor.get_pos(), 1e-4)
        (badge,) = (each for each in stage.need(state.ROOT, Widgets).shown if each.kind == "badge")
        places.append((pose.x, badge.box[0]))
    (first_x, first_left), (x, left) = places
    assert (x > first_x + 1, left > first_left + 10) == (True, True)


def test_panda_is_not_left_holding_every_pose_there_has_been(drive):
    driver = drive(storm(0.2), size=(120, 120))
    driver.keys("t")
    # What earlier tests left would otherwise count as in use, and put the next sweep off.
    while TransformState.garbage_collect() + RenderState.garbage_collect():
        pass
    driver._display.graph._states_kept = 0
    before = TransformState.get_num_states() + RenderState.get_num_states()
    for _ in range(200):
        driver._runner.step(seconds=0.02)
    # With no sweeping, these frames leave over 14,000.
    assert TransformState.get_num_states() + RenderState.get_num_states() < before * 1.25 + 5000


def test_effects_are_lowered_until_frames_are_quick_enough_and_raised_when_there_is_room():
    governor = Governor(has_gpu=False)

    def settle_at(full, quick, plain):
        for _ in range(30):
            governor.note([plain, quick, full][governor.effort - 1] / 1000)
        return governor.effort

    assert settle_at(140, 35, 22) == Effort.PLAIN
    assert settle_at(50, 12, 8) == Effort.QUICK
    assert settle_at(8, 2, 1) == Effort.FULL
    governor.note(1.0)
    assert settle_at(8, 2, 1) == Effort.FULL
    assert settle_at(60, 15, 10) == Effort.QUICK


@pytest.mark.parametrize("effort", [Effort.PLAIN, Effort.QUICK])
def test_a_table_that_has_come_to_rest_is_drawn_once_at_its_best(drive, effort, monkeypatch):
    driver = drive(seed=1, size=SIZE)
    display, drawn = driver._display, []
    painter, best, draw = _Painter(display), driver.pixels(), display.draw
    painter._governor.effort = effort
    monkeypatch.setattr(display, "draw", lambda effort: (drawn.append(effort), draw(effort)))

    def shown():
        pixels = display.output.get_screenshot().get_ram_image_as("RGB")
        return np.frombuffer(pixels, np.uint8).reshape(best.shape)[::-1]

    display.graph.touch()
    painter.paint(0.0, is_moving=True)
    assert (shown() != best).any()
    for now in (0.1, 100.0, 101.0, 200.0):
        painter.paint(now, is_moving=False)
    assert drawn == [effort, Effort.FULL]
    assert (shown() == best).all()


def test_a_change_to_the_controls_alone_is_shown_without_drawing_the_table_again(drive):
    driver = drive(seed=1, size=SIZE)
    display, before = driver._display, driver.pixels()
    edition = display.graph.edition
    driver.click("Help")
    display.draw()
    kept = display.output.get_screenshot().get_ram_image_as("RGB")
    assert display.graph.edition == edition
    assert bytes(kept) == driver.pixels()[::-1].tobytes() != before[::-1].tobytes()


@pytest.mark.usefixtures("x11", "opengl")
def test_a_still_window_draws_nothing_until_it_is_uncovered_or_played():
    if not (shutil.which("xvfb-run") and shutil.which("xdotool")):
        lacking("Xvfb and xdotool are not installed")
    command = ["xvfb-run", "-a", sys.executable, ROOT / "tests/stage/sleeper.py"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert "slept, repainted and woke" in done.stdout, done.stdout + done.stderr


def test_a_slow_picture_does_not_delay_a_timed_action_and_never_skips_a_motion(drive):
    driver = drive("blackjack-counting", size=SIZE)
    stage, shoe = driver._stage, len(driver.table["shoe"])
    driver.keys("space")
    driver.step()
    driver._runner.step((), _longest_frame(driver._runner))
    assert len(driver.table["shoe"]) == shoe - 1
    driver.step(2)
    assert stage.is_moving
    assert _longest_frame(driver._runner) <= 0.1
