"""The box and the way out of it, as arithmetic."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from support import UNIT, vectors

from cardecs.geometry.tuck_box import BoxShape, Panel, deck_rise
from cardecs.geometry.tuck_box_route import Placing, Route, Stance

WIDTH, HEIGHT, THICKNESS = 60 / UNIT, 84 / UNIT, 60 / UNIT * 0.3 / 63
USUAL = BoxShape(WIDTH, HEIGHT, 52)

shapes = st.builds(
    lambda width, aspect, count: BoxShape(width, width * aspect, count),
    st.floats(0.2, 3),
    st.just(1.4) | st.floats(0.25, 4),
    st.integers(1, 60) | st.integers(1, 1000),
)
openings = st.floats(0, 1) | st.floats(0.4, 0.7)


def triangles(panels):
    return np.array(
        [
            triangle
            for panel in panels
            for (a, b), (c, d) in itertools.pairwise(panel.rungs)
            for triangle in ((a, b, d), (a, d, c))
        ]
    )


def card_triangles(cards, width, height):
    corners = np.array([card.corners(width, height) for card in cards])
    return corners[:, [[0, 1, 3], [0, 3, 2]]].reshape(-1, 3, 3)


def cut_through(one, other):
    """Whether an edge of either set of triangles pierces one of the other. Touching is allowed."""
    for edges, faces in ((one, other), (other, one)):
        start, end = edges.reshape(-1, 1, 3), np.roll(edges, 1, axis=1).reshape(-1, 1, 3)
        normal = np.cross(faces[:, 1] - faces[:, 0], faces[:, 2] - faces[:, 0])
        normal /= np.linalg.norm(normal, axis=1, keepdims=True) + 1e-300
        before, after = (((point - faces[:, 0]) * normal).sum(-1) for point in (start, end))
        hit = (np.minimum(before, after) < -1e-9) & (np.maximum(before, after) > 1e-9)
        point = start + (end - start) * (before / np.where(hit, before - after, 1))[..., None]
        for i in range(3):
            inward = np.cross(normal, faces[:, i] - faces[:, i - 1])
            hit &= ((point - faces[:, i]) * inward).sum(-1) > 1e-12
        if hit.any():
            return True
    return False


def on_the_table(box):
    sin, cos = math.sin(math.radians(box.turn)), math.cos(math.radians(box.turn))
    clockwise = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
    return triangles(box.shape.panels(box.opening)) @ clockwise + (box.x, box.y, 0)


def from_the_vectors(point):
    """They give [up, back] from the box's centre, in board units."""
    return pytest.approx((point[1] / UNIT, point[0] / UNIT + USUAL.height / 2), abs=1e-6)


def test_a_box_is_sized_from_its_cards():
    for case in vectors("tuck_box_size")["cases"]:
        width, box = case["cardWidth"] / UNIT, case["box"]
        shape = BoxShape(width, width * 1.4, case["cards"])
        assert np.array([shape.width, shape.height, shape.depth]) * UNIT == pytest.approx(
            [box["width"], box["height"], box["depth"]]
        )
        if case["cards"] >= 52:
            assert shape.tab * UNIT == pytest.approx(box["tab"])


def test_the_lid_and_the_rise_follow_the_vectors_and_so_does_a_shut_or_straight_tab():
    for case in vectors("tuck_box_lid")["cases"]:
        profile = USUAL.profile(case["open"])
        assert profile.hinge == from_the_vectors(case["hinge"])
        assert profile.crease == from_the_vectors(case["lid"])
        assert deck_rise(case["open"]) == pytest.approx(case["rise"], abs=1e-6)
        risen = USUAL.seat(0, case["open"])[1] - USUAL.seat(0, 0)[1]
        assert risen == pytest.approx(0.68 * HEIGHT * case["rise"], abs=1e-6)
        if case["open"] >= 0.625:
            assert profile.tip == from_the_vectors(case["tab"])
        elif case["open"] <= 0:
            assert math.dist(profile.tip, from_the_vectors(case["tab"]).expected) < 1 / UNIT


def test_a_stiff_tab_would_cut_through_the_front():
    lid, tab = math.radians(154.8 * 0.02), math.radians(154.8 * 0.02 - 90 * (1 - 1.6 * 0.02))
    # It starts half a board unit inside the front, as a tucked tab must.
    y, z = (
        USUAL.depth * (0.5 - math.cos(lid)) + 0.5 / UNIT,
        USUAL.height + USUAL.depth * math.sin(lid),
    )
    edges = [(y - USUAL.tab * math.cos(tab), z + USUAL.tab * math.sin(tab)), (y, z)]
    stiff = Panel("tab", [((-0.4, *edge), (0.4, *edge)) for edge in edges], [])
    front = [panel for panel in USUAL.panels(0.02) if panel.part == "front"]
    assert cut_through(triangles([stiff]), triangles(front))


@settings(max_examples=250)
@given(shapes, openings)
@example(USUAL, 0.1)
@example(USUAL._replace(holds=1), 0.25)
def test_no_part_cuts_through_another_or_through_the_cards(shape, opening):
    panels, box = shape.panels(opening), Stance(shape, 0, 0, 0, opening)
    parts = {
        name: triangles([panel for panel in panels if panel.part in kinds])
        for name, kinds in (
            ("body", ("front", "rear", "side", "base")),
            ("lid", ("lid",)),
            ("tab", ("tab",)),
            ("flaps", ("flap",)),
        )
    }
    # The outer two are where the deck's surfaces are, half a card beyond their centres.
    slots = np.linspace(-0.5, shape.holds - 0.5, 7)
    cards = [box.seat(slot, 180) for slot in slots]
    parts["cards"] = card_triangles(cards, shape.card_width, shape.card_height)
    for one, other in itertools.combinations(parts, 2):
        assert not cut_through(parts[one], parts[other]), (one, other)

    # The notch is no way out either.
    below_the_mouth = parts["tab"][parts["tab"][..., 2] < shape.height - 1e-9]
    assert (below_the_mouth[:, 1] > -shape.depth / 2).all()


@settings(max_examples=40)
@given(shapes, openings)
def test_the_tab_neither_stretches_nor_jumps(shape, opening):
    _, crease, bend, tip = shape.profile(opening)
    assert math.dist(crease, bend) + math.dist(bend, tip) == pytest.approx(shape.tab)
    steps = [shape.profile(step / 1000).tip for step in range(1001)]
    assert max(map(math.dist, steps, steps[1:])) < 0.04 * (shape.tab + shape.depth)


@settings(max_examples=40)
@given(
    count=st.sampled_from([1, 5, 52]),
    turn=st.floats(-180, 180),
    bearing=st.floats(0, math.tau),
    distance=st.floats(1.7, 6),
    roll=st.sampled_from([0, 180]),
    is_to_a_box=st.booleans(),
    is_reversed=st.booleans(),
)
@example(52, 0, 0, 1, 180, False, False)
@example(52, 0, math.pi / 2, 1.4, 0, False, True)
def test_a_block_goes_smoothly_from_place_to_place_and_through_nothing(
    count, turn, bearing, distance, roll, is_to_a_box, is_reversed
):
    boxes = [Stance(USUAL, 0, 0, turn, 1)]
    x, y = distance * math.cos(bearing), distance * math.sin(bearing)
    starts = [boxes[0].seat(52 - count + i, 180) for i in range(count)]
    ends = [Placing(x, y, (i + 0.7) * THICKNESS, 0, 0, roll) for i in range(count)]
    if is_to_a_box:
        boxes.append(Stance(USUAL, x, y, 40, 1))
        ends = [boxes[1].seat(i, roll) for i in range(count)]
    if is_reversed:
        starts, ends = ends, starts
    route = Route.plan(starts, ends, (WIDTH, HEIGHT), boxes, 52 * THICKNESS)

    board = np.vstack([on_the_table(box) for box in boxes])
    way = np.array(
        [
            card_triangles([route.place(i, step / 75) for i in (0, -1)], WIDTH, HEIGHT)
            for step in range(76)
        ]
    )
    for at, cards in ((way[0], starts), (way[-1], ends)):
        assert at == pytest.approx(card_triangles([cards[0], cards[-1]], WIDTH, HEIGHT))
    assert way[..., 2].min() > 0
    assert np.linalg.norm(np.diff(way, axis=0), axis=-1).max() < 0.2 + 0.04 * distance
    assert not cut_through(way.reshape(-1, 3, 3), board)
