"""Teach a linear policy to beat the random bot, by REINFORCE, with numpy alone.

pip install 'cardecs[pettingzoo]'
python examples/train_agent.py [GAME] [--episodes N]
"""

import argparse
import re

import numpy as np

from cardecs.learning import GymEnv


class Policy:
    """An action's worth is the sum of its words' worths, each linear in the observation.

    The words of 'attack(card=my board#0, target=+1 board#2)' are 'attack' and its two fields. So
    what is learnt of one attack carries over to the rest.
    """

    def __init__(self, env):
        words = {}
        self.words_of = []
        for name in env.action_names:
            kind, *fields = re.split(r"\(|, ", name.removesuffix(")"))
            own = [kind, *(f"{kind} {field}" for field in fields)]
            self.words_of.append([words.setdefault(word, len(words)) for word in own])
        self.weights = np.zeros((len(words), len(env.feature_names)), np.float32)

    def choose(self, seen, mask, rng):
        """An action, and the gradient of its log-probability for each word's worth."""
        legal = np.flatnonzero(mask)
        uses = np.zeros((len(legal), len(self.weights)), np.float32)
        for row, action in enumerate(legal):
            uses[row, self.words_of[action]] = 1
        worths = uses @ (self.weights @ seen)
        chances = np.exp(worths - worths.max(), dtype=float)
        chances /= chances.sum()
        row = rng.choice(len(legal), p=chances)
        return legal[row], uses[row] - chances @ uses


def play(env, policy, rng, seed):
    """One episode: its reward, and each step's observation and gradient."""
    (seen, info), total, steps, is_done = env.reset(seed=seed), 0.0, [], False
    while not is_done:
        seen = seen / np.linalg.norm(seen)
        action, gradient = policy.choose(seen, info["action_mask"], rng)
        steps.append((seen, gradient))
        seen, reward, has_ended, is_cut_short, info = env.step(action)
        total, is_done = total + reward, has_ended or is_cut_short
    return total, steps


def train(env, policy, rng, episodes, rate=0.3):
    usual = 0.0
    for _ in range(episodes):
        # These deals are all above the ones that `measure` uses.
        reward, steps = play(env, policy, rng, seed=int(rng.integers(2**32, 2**52)))
        seen, gradients = map(np.array, zip(*steps, strict=True))
        policy.weights += rate * (reward - usual) * (gradients.T @ seen)
        usual += 0.05 * (reward - usual)


def measure(env, policy, rng, games):
    """The win rate, and its standard error."""
    wins = []
    for seed in range(games):
        play(env, policy, rng, seed)
        wins.append(0 in env.table.winners)
    return np.mean(wins), np.std(wins, ddof=1) / np.sqrt(games)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", nargs="?", default="goldkeeper")
    parser.add_argument("--episodes", type=int, default=1000, help="how many to train on")
    parser.add_argument("--games", type=int, default=400, help="how many to measure on")
    asked = parser.parse_args()
    env, rng = GymEnv(asked.game, reward="win"), np.random.default_rng(0)
    policy, trained = Policy(env), 0
    for goal in sorted({0, asked.episodes // 10, asked.episodes}):
        train(env, policy, rng, goal - trained)
        rate, error = measure(env, policy, rng, asked.games)
        print(f"After {goal:>5} episodes: wins {rate:.1%} ± {1.96 * error:.1%} (95%)", flush=True)
        trained = goal


if __name__ == "__main__":
    main()
