"""The grid that narrows picking down, against a look at every card."""

import math
import random

import numpy as np
from players import Player

import cardecs as cx
from cardecs.authoring.catalogue import find_game
from cardecs.stage.handling.card_index import CardIndex
from cardecs.stage.stage import Stage
from cardecs.stage.state import Pose
from cardecs.storage.preferences import Preferences


def distance_to_line(point, eye, ray):
    return np.linalg.norm(np.cross(np.subtract(point, eye), ray)) / np.linalg.norm(ray)


def test_it_finds_just_the_cards_within_reach_of_any_ray_as_they_move_and_go():
    luck, table = random.Random(3), find_game("klondike").start(seed=1)
    stage = Stage(Player(table), Preferences(), (), (80, 60))
    cards, found = [stage.create() for _ in range(200)], 0
    stage.cards.update(enumerate(cards))
    reach = math.hypot(cx.Size().width, cx.Size().height) / 2
    for turn in range(120):
        for card in luck.sample(cards, 20) if turn else cards:
            stage.set(
                card, Pose(luck.uniform(-12, 12), luck.uniform(-9, 9), luck.random() ** 8 * 3)
            )
        stage.delete(cards.pop())
        # From overhead, from a low angle, and level with the felt.
        eye = luck.uniform(-5, 5), -15, (20, 2, 0.2)[turn % 3]
        ray = np.subtract((luck.uniform(-12, 12), luck.uniform(-9, 9), 0.2), eye)
        near = [c for c in cards if distance_to_line(stage.need(c, Pose)[:3], eye, ray) <= reach]
        assert sorted(CardIndex.on(stage).near(eye, tuple(ray))) == near
        found += len(near)
    assert found > 200
