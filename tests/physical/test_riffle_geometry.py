"""The riffle as arithmetic: the split, and the surfaces of its cards in space."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from support import vectors

from cardecs import Chance
from cardecs.geometry.riffle import (
    Bench,
    Choreography,
    Manner,
    Posture,
    riffle_bounds,
    riffle_height,
    riffle_split,
)

SIZE = (60 / 70, 84 / 70)
THICKNESS = SIZE[0] * 0.3 / 63
SKIN = 0.3 * THICKNESS
"""From a card's middle to each of its printed sides."""
USUAL = Manner(1, duration=0.17, stagger=0.009, spread=0.9, lift=0.15, lean=68, tilt=2, bow=0.11)
STEEPEST = USUAL._replace(spread=0, lift=0, lean=90, tilt=12, bow=0.15)

manners = st.builds(
    Manner,
    rounds=st.just(1),
    duration=st.just(0.2),
    stagger=st.floats(0, 0.1),
    spread=st.floats(0, 1.5),
    lift=st.floats(0, 2),
    lean=st.floats(0, 90),
    tilt=st.floats(0, 12),
    bow=st.floats(0, 0.15),
)
sizes = st.sampled_from([SIZE, (0.35, 0.49), (1.2, 0.8), (0.5, 2.0), (2.4, 3.36)])


def choreograph(count=52, manner=USUAL, seed=1, size=SIZE, messy=0.0, bench=(0, 0, 0, 0)):
    x, y, rise, angle = bench
    resting = [
        Posture(0, 0, (place + 0.7) * THICKNESS, angle + messy * math.sin(place * 7))
        for place in range(count)
    ]
    bench = Bench(x, y, resting[0].z + rise, angle)
    return Choreography(resting, size, bench, manner, Chance(seed).random), resting


def profile(card, length, skin):
    """One printed side, as the distances ahead of the card's middle and the heights along it."""
    t = np.linspace(0, 1, 25)
    along, up = (t - 0.5) * length, card.bow * length * (1 - 4 * t * (1 - t)) + skin
    sin, cos = math.sin(math.radians(card.pitch)), math.cos(math.radians(card.pitch))
    return along * cos - up * sin, card.z + along * sin + up * cos


def surface(card, size, skin):
    """Points all over one printed side, as rows of x, y and z."""
    ahead, z = profile(card, size[1], skin)
    across = np.linspace(-0.5, 0.5, 7)[:, None] * size[0]
    sin, cos = math.sin(math.radians(card.angle)), math.cos(math.radians(card.angle))
    x, y = card.x + across * cos + ahead * sin, card.y - across * sin + ahead * cos
    return np.stack([x, y, z + 0 * x]).reshape(3, -1)


def heights_over(card, size, skin, points):
    """How far above one side of a card are those points that it covers from overhead."""
    sin, cos = math.sin(math.radians(card.angle)), math.cos(math.radians(card.angle))
    dx, dy = points[0] - card.x, points[1] - card.y
    across, ahead = dx * cos - dy * sin, dx * sin + dy * cos
    distances, z = profile(card, size[1], skin)
    assert (np.diff(distances) > 0).all(), "the card curls back over itself"
    covered = (
        (abs(across) <= size[0] / 2 + 1e-9) & (distances[0] <= ahead) & (ahead <= distances[-1])
    )
    return points[2, covered] - np.interp(ahead[covered], distances, z)


def are_stacked(cards, size):
    """Whether each card is wholly above every earlier one, wherever the two overlap."""
    tops, bottoms = (
        np.stack([surface(card, size, skin) for card in cards], axis=1) for skin in (SKIN, -SKIN)
    )
    return all(
        (heights_over(card, size, -SKIN, tops[:, :index].reshape(3, -1)) < 0).all()
        and (heights_over(card, size, SKIN, bottoms[:, index + 1 :].reshape(3, -1)) > 0).all()
        for index, card in enumerate(cards)
    )


def test_the_split_matches_the_engine_draw_for_draw():
    for case in vectors("riffle")["cases"]:
        chance = Chance(case["seed"])
        sides = riffle_split(case["count"], chance.random)
        assert "".join("L" if is_left else "R" for is_left in sides) == case["from"]
        assert chance.draws == case["draws"]


def test_cards_fall_from_the_packets_that_the_split_names():
    case = vectors("riffle")["cases"][0]
    dance, _ = choreograph(case["count"], seed=case["seed"])
    cards = dance.postures(0.17 + 0.136)

    for name, sign in (("left", -1), ("right", 1)):
        packet = [place for place, card in enumerate(cards) if card.x * sign > 0]
        assert sorted(packet, key=lambda place: cards[place].z) == case[name]


def test_the_oracle_sees_one_card_cut_through_another():
    flat = Posture(0, 0, 0.1)
    assert are_stacked([flat, Posture(0.5, 0, 0.1 + THICKNESS, angle=40)], SIZE)
    assert not are_stacked([flat, Posture(0.5, 0, 0.2, pitch=20)], SIZE)
    assert not are_stacked([flat._replace(bow=0.05), Posture(0, 0, 0.1 + THICKNESS)], SIZE)


@settings(max_examples=30)
@given(
    count=st.integers(2, 12),
    manner=manners,
    seed=st.integers(0, 2**32 - 1),
    size=sizes,
    messy=st.floats(0, 12),
    bench=st.tuples(st.floats(-1, 1), st.floats(-1, 1), st.floats(0, 0.3), st.floats(-180, 180)),
    phase=st.floats(0, 1),
)
@example(count=52, manner=USUAL, seed=1, size=SIZE, messy=0, bench=(0, 0, 0, 0), phase=0)
@example(count=20, manner=STEEPEST, seed=42, size=SIZE, messy=0, bench=(0, 0, 0, 0), phase=0.5)
def test_no_card_passes_through_another_or_the_felt(count, manner, seed, size, messy, bench, phase):
    dance, _ = choreograph(count, manner, seed, size, messy, bench)
    uncut = np.argsort([card.z for card in dance.postures(0)])
    step = manner.duration / 4
    have_parted = False

    for seconds in np.arange(phase * step, dance.seconds, step):
        cards = dance.postures(seconds)
        assert min(profile(card, size[1], -SKIN)[1].min() for card in cards) > 0
        is_in_final_order = are_stacked(cards, size)
        if have_parted:
            assert is_in_final_order
        else:
            # Both orders hold only while no two cards that must swap are over one another.
            assert are_stacked([cards[place] for place in uncut], size)
            have_parted = is_in_final_order
    assert have_parted


@settings(max_examples=25)
@given(manner=manners, size=sizes, angle=st.floats(-180, 180), messy=st.floats(0, 12))
def test_a_riffle_keeps_within_the_room_that_it_asks_for(manner, size, angle, messy):
    dance, _ = choreograph(6, manner, size=size, messy=messy, bench=(0, 0, 0, angle))
    moments = np.linspace(0, dance.seconds, 30)
    x, y, z = np.hstack([surface(c, size, 0) for at in moments for c in dance.postures(at)])

    room = riffle_bounds(manner, *size, angle).grown(1e-9)
    assert room.contains(x.min(), y.min())
    assert room.contains(x.max(), y.max())
    assert z.max() <= riffle_height(manner, *size, 6)


def test_the_last_of_52_cards_lands_after_935_milliseconds():
    dance, _ = choreograph()
    assert [card.bow > 0 for card in dance.postures(0.934)] == [False] * 51 + [True]
    assert not any(card.bow for card in dance.postures(0.936))


def test_the_corners_are_meshed_before_the_pile_is_squared():
    dance, _ = choreograph()
    cards = dance.postures(0.98)
    left, right = ([c for c in cards if c.x * sign > 0.4] for sign in (-1, 1))
    assert len(left) + len(right) == 52
    assert len(heights_over(left[0], SIZE, 0, surface(right[0], SIZE, 0)))


@pytest.mark.parametrize("seed", range(4))
def test_it_starts_and_ends_as_the_pile_lies_with_the_same_card_on_top(seed):
    dance, resting = choreograph(manner=USUAL._replace(rounds=2), seed=seed, messy=9)
    start = dance.postures(0)

    assert np.allclose(sorted(start, key=lambda card: card.z), resting)
    assert np.allclose(start[-1], resting[-1])
    assert np.allclose(dance.postures(dance.seconds), resting)


def test_nothing_jumps_in_the_course_of_two_rounds():
    dance, _ = choreograph(9, USUAL._replace(rounds=2), messy=9, bench=(0.5, 0, 0.2, 0))
    frames = [np.array(dance.postures(at)) for at in np.arange(0, dance.seconds, 0.001)]
    # A millisecond's worth of x, y, z, angle, pitch, bow, shadow and drop.
    most = (0.015, 0.015, 0.015, 1.0, 0.5, 0.003, 0.015, 0.015)

    for before, after in itertools.pairwise(frames):
        # Between rounds the cards trade places in the squared pile, which cannot be seen.
        assert (abs(before[:, None] - after) < most).all(axis=2).any(axis=1).all()
        assert (abs(before[-1] - after[-1]) < most).all()


def test_a_shoe_takes_little_longer_than_a_deck():
    assert choreograph(416)[0].seconds < 1.25 * choreograph(52)[0].seconds
