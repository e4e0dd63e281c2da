"""An agent is told what a flow asks, and answers a card at a time."""

import warnings

import pytest
from support import ROOT

import cardecs as cx

pytest.importorskip("pettingzoo")

from gymnasium.utils.env_checker import check_env

from cardecs.authoring.catalogue import find_game
from cardecs.learning import AECEnv, GymEnv

with warnings.catch_warnings(action="ignore"):
    from pettingzoo.test import api_test, seed_test

ASKING, SEALED = (find_game(ROOT / "tests" / "flow" / n) for n in ("asking.py", "sealed.py"))
pytestmark = pytest.mark.filterwarnings(
    "ignore:Some actions of", "ignore:Observation", "ignore:Action mask"
)


def seen_by(env, seat):
    vector = env.observe(f"player_{seat}")["observation"]
    return {name for name, value in zip(env.feature_names, vector, strict=True) if value}


@pytest.mark.parametrize("game", [ASKING, SEALED], ids=lambda game: game.name)
def test_both_libraries_own_tests_pass(game):
    api_test(AECEnv(game, survey=300), num_cycles=30)
    seed_test(lambda: AECEnv(game, survey=300), num_cycles=3)
    check_env(GymEnv(game, survey=300), skip_render_check=True)


def test_any_number_of_fourteen_cards_takes_an_index_a_card_and_one_to_stop():
    env = AECEnv(ASKING, survey=300)
    env.reset(seed=1)
    assert sum(name.startswith("select") for name in env.action_names) == 52 + 1
    assert len(env.choices()) == 14 + 1
    assert not any(env.action_names[index].startswith("spare") for index in env.choices())


def test_an_observation_tells_the_question_and_only_its_own_selection():
    env = AECEnv(ASKING, survey=300)
    env.reset(seed=1)
    seat = env.possible_agents.index(env.agent_selection)
    code, others = env.table[f"hand-{seat}"].top.code, seen_by(env, 1 - seat)
    assert "asked=Trade any cards." in seen_by(env, seat)
    env.step(next(index for index, made in env.choices().items() if made == cx.Select(code)))
    assert {f"I selected {code}", "selected count"} <= seen_by(env, seat)
    assert seen_by(env, 1 - seat) == others
