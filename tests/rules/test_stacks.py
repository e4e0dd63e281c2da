import itertools
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import UNIT, as_board_place, as_board_rect, stack_from, vectors

from cardecs.geometry import motion
from cardecs.geometry.camera import Camera, Margins
from cardecs.geometry.shapes import Rect
from cardecs.geometry.stacks import (
    HEADINGS,
    Stack,
    messy_angle,
    readable_order,
    room_ahead,
    stack_under,
)


def near(expected):
    return pytest.approx(expected, abs=1e-6)


def test_stacks_match_the_vectors():
    for case in vectors("stacks")["cases"]:
        stack, count = stack_from(case["stack"]), case["count"]
        gaps = case["gaps"] and [gap / UNIT for gap in case["gaps"]]
        assert [as_board_place(p) for p in stack.places(count, gaps)] == [
            near(p) for p in case["places"]
        ]
        assert as_board_place(stack.places(count + 1, gaps)[-1]) == near(case["next"])
        assert as_board_rect(stack.bounds(count, gaps)) == near(case["bounds"])
        assert (stack.depths(count), stack.front(count)) == (case["depths"], case["front"])


def test_the_readable_order_and_messy_angles_match_the_vectors():
    assert {fan: readable_order(fan) for fan in HEADINGS} == vectors("readable_order")["by_fan"]
    for case in vectors("messy_hash")["cases"]:
        assert [messy_angle(case["id"], i, 1) for i in range(6)] == near(case["angles"])


def test_the_drop_target_matches_the_vectors():
    section = vectors("stack_under")
    bounds = {p["stack"]["id"]: stack_from(p["stack"]).bounds(p["count"]) for p in section["piles"]}
    for case in section["cases"]:
        card = Rect.at(case["at"][0] / UNIT, -case["at"][1] / UNIT)
        assert [card.overlap(rect) * UNIT**2 for rect in bounds.values()] == near(case["areas"])
        assert stack_under(card, bounds) == case["under"]


def test_turns_and_flight_times_match_the_vectors():
    for case in vectors("shortest_turn")["cases"]:
        assert motion.shortest_turn(case["from"], case["to"]) == near(case["end"])
    for case in vectors("landing_angle")["cases"]:
        for sign, way in ((1, "clockwise"), (-1, "anticlockwise")):
            assert motion.landing_angle(case["from"], case["settle"], sign * case["spins"]) == near(
                case[way]
            )
    for case in vectors("flight_duration")["cases"]:
        assert motion.throw_seconds(case["distance"] / UNIT) * 1000 == near(case["ms"])


coordinates = st.floats(-20, 20)
stacks = st.builds(
    Stack,
    name=st.text(max_size=8),
    x=coordinates,
    y=coordinates,
    direction=st.sampled_from(list(HEADINGS)),
    step=st.floats(0, 2),
    limit=st.floats(0.01, 10) | st.just(math.inf),
    messy=st.floats(-1, 3),
    width=st.just(6 / 7),
    height=st.just(1.2),
    order=st.sampled_from(["last-on-top", "first-on-top"]),
)
gap_lists = st.lists(st.floats(0.01, 2), min_size=1, max_size=30)


@given(stacks, gap_lists)
def test_a_squeeze_is_even_and_stops_at_the_limit(stack, gaps):
    stack = stack._replace(wrap=0.0)
    places = stack.places(len(gaps) + 1, gaps)
    assert math.dist(places[0][:2], places[-1][:2]) == near(min(sum(gaps), stack.limit))
    shrunk = [
        math.dist(a[:2], b[:2]) / gap
        for (a, b), gap in zip(itertools.pairwise(places), gaps, strict=True)
    ]
    assert shrunk == near([shrunk[0]] * len(gaps))


@given(stacks, st.integers(1, 30))
def test_bounds_hold_every_card_and_angles_stay_put_as_a_pile_grows(stack, count):
    places, bounds = stack.places(count), stack.bounds(count).grown(1e-9)
    assert all(bounds.contains(*corner) for x, y, _ in places for corner in Rect.at(x, y).corners)
    assert all(abs(place.angle) <= 12 * max(0, min(1, stack.messy)) for place in places)
    assert [p.angle for p in stack.places(count + 1)[:-1]] == [p.angle for p in places]
    assert sorted(stack.depths(count)) == list(range(count))


@given(st.lists(st.tuples(st.floats(-2, 2), st.floats(-2, 2)), max_size=6))
def test_no_stack_is_overlapped_more_than_the_drop_target(centres):
    areas = [max(0, 6 / 7 - abs(x)) * max(0, 1.2 - abs(y)) for x, y in centres]
    found = stack_under(Rect.at(0, 0), {i: Rect.at(*centre) for i, centre in enumerate(centres)})
    assert (0 if found is None else areas[found]) == near(max(areas, default=0))


def test_a_fan_has_room_as_far_as_the_next_pile_in_its_way():
    column = Stack("column", 0, 0, "down")
    assert (
        room_ahead(column, [Stack("beside", 1, -2), Stack("behind", 0, 2)], None, 0.1) == math.inf
    )
    assert room_ahead(column, [Stack("ahead", 0.5, -3.3)], None, 0.1) == near(2.0)
    assert room_ahead(column, [Stack("oncoming", 0, -3.3, "up")], None, 0.1) == near(1.0)
    assert room_ahead(column, [], Rect(-5, -4.6, 5, 5), 0.1) == near(4.0)


sides = st.integers(200, 4000)


@given(coordinates, coordinates, st.floats(1, 30), st.floats(1, 30), sides, sides, st.floats(0, 50))
def test_the_camera_frames_any_table_in_any_window(x, y, across, along, width, height, tilt):
    content = Rect.at(x, y, across, along)
    camera = Camera.framing(content, (width, height), Margins(60, 20, 10, 40), tilt=tilt)
    for column, row in (camera.pixel_of(*corner) for corner in content.corners):
        assert 10 - 1e-6 <= column <= width - 40 + 1e-6
        assert 60 - 1e-6 <= row <= height - 20 + 1e-6


@given(
    st.floats(0, 800), st.floats(0, 600), st.floats(0, 1), st.floats(-180, 180), st.floats(-20, 60)
)
def test_a_pixel_maps_to_the_table_and_back_from_any_orbit(column, row, z, yaw, tilt):
    camera = Camera(0, -3, 15, 15, 0, 800, 600).orbited(yaw, tilt, 1.3)
    assert camera.pixel_of(*camera.place_at(column, row, z), z) == near((column, row))


def test_a_row_wraps_only_when_it_is_too_long_and_then_squeezes():
    row = Stack("hand", 0, 0, "right", step=1, limit=2, width=1, height=2, centred=True, wrap=0.5)

    def places(count):
        return [place[:2] for place in row.places(count)]

    assert places(3) == [(-1, 0), (0, 0), (1, 0)]
    assert places(5) == [(-1, 0.25), (0, 0.25), (1, 0.25), (-0.5, -0.25), (0.5, -0.25)]
    assert places(10) == [(x, y) for y in (0.25, -0.25) for x in (-1, -0.5, 0, 0.5, 1)]
    assert row.bounds(5) == Rect.at(0, 0, 3, 2.5)
