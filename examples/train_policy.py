"""Train a small policy for two-seat Photosynthesis with NumPy alone, and enter it as a bot.

python examples/train_policy.py
treering arena photosynthesis --seat examples/train_policy.py:choose --seat random --games 200
treering bot examples/train_policy.py:choose --play photosynthesis

It learns by REINFORCE, from games against itself, and is kept in `policy.npz` in the current folder.
"""

import argparse
from functools import cache
from typing import NamedTuple

import numpy as np

from treering import Move, Turn
from treering.pettingzoo import encoding, env

KIND, VERSION = "photosynthesis", 0
ENCODING = encoding(KIND, seats=2, version=VERSION)
FILE = "policy.npz"
HIDDEN = 64
GAMES_IN_A_BATCH = 8
LEARNING_RATE = 0.005

# Moves of one type share some weights, so what is learnt of growing one tree carries over to the others.
MOVES = [ENCODING.move(action) for action in range(ENCODING.actions)]
TYPE_OF = np.unique([move["type"] + move.get("piece", "") for move in MOVES], return_inverse=True)[1]


class Choice(NamedTuple):
    """One decision, with what its gradient needs."""

    inputs: np.ndarray
    hidden: np.ndarray
    legal: np.ndarray
    chances: np.ndarray
    chosen: int

    @property
    def action(self) -> int:
        return int(self.legal[self.chosen])


def new_weights(rng: np.random.Generator) -> dict[str, np.ndarray]:
    return {
        "hidden": rng.normal(0, 0.1, (ENCODING.high.size, HIDDEN)).astype(np.float32),
        "action": np.zeros((ENCODING.actions, HIDDEN), np.float32),
        "type": np.zeros((TYPE_OF.max() + 1, HIDDEN), np.float32),
    }


def decide(weights: dict[str, np.ndarray], observation: dict, rng: np.random.Generator) -> Choice:
    """One hidden layer, then a softmax over the legal actions."""
    inputs, legal = observation["observation"] / ENCODING.high, np.flatnonzero(observation["action_mask"])
    hidden = np.tanh(inputs @ weights["hidden"])
    logits = (weights["action"][legal] + weights["type"][TYPE_OF[legal]]) @ hidden
    chances = np.exp(logits - logits.max())
    chosen = int(np.argmax(logits + rng.gumbel(size=len(legal))))  # A draw with those chances
    return Choice(inputs, hidden, legal, chances / chances.sum(), chosen)


def self_play(weights, environment, rng) -> list[tuple[list[Choice], int]]:
    """Play a game, and return each seat's choices with its final score."""
    choices = {agent: [] for agent in environment.possible_agents}
    environment.reset()
    for agent in environment.agent_iter():
        observation, _, terminated, _, info = environment.last()
        if terminated:
            return list(zip(choices.values(), info["result"]["scores"], strict=True))
        choice = decide(weights, observation, rng)
        if len(choice.legal) > 1:
            choices[agent].append(choice)
        environment.step(choice.action)
    raise RuntimeError("the game was cut short")


def gradient(weights, episodes: list[tuple[list[Choice], int]]) -> dict[str, np.ndarray]:
    """The direction that makes the choices of the better-scoring seats likelier."""
    scores = np.array([score for _, score in episodes])
    advantages = (scores - scores.mean()) / (scores.std() + 1)
    choices = [choice for made, _ in episodes for choice in made]
    by_logit = np.zeros((len(choices), ENCODING.actions), np.float32)
    for row, choice in zip(by_logit, choices, strict=True):
        row[choice.legal] = -choice.chances
        row[choice.action] += 1
    by_logit *= np.repeat(advantages, [len(made) for made, _ in episodes])[:, None]

    inputs, hidden = np.array([c.inputs for c in choices]), np.array([c.hidden for c in choices])
    by_action, by_type = by_logit.T @ hidden, np.zeros_like(weights["type"])
    np.add.at(by_type, TYPE_OF, by_action)
    by_hidden = by_logit @ (weights["action"] + weights["type"][TYPE_OF]) * (1 - hidden**2)
    return {"hidden": inputs.T @ by_hidden, "action": by_action, "type": by_type}


def train(batches: int, seed: int) -> dict[str, np.ndarray]:
    rng, environment = np.random.default_rng(seed), env(KIND, seats=2, version=VERSION)
    weights = new_weights(rng)
    means, squares = dict.fromkeys(weights, 0), dict.fromkeys(weights, 0)
    for batch in range(1, batches + 1):
        episodes = [one for _ in range(GAMES_IN_A_BATCH) for one in self_play(weights, environment, rng)]
        for name, slope in gradient(weights, episodes).items():  # Adam
            means[name] = 0.9 * means[name] + 0.1 * slope
            squares[name] = 0.99 * squares[name] + 0.01 * slope**2
            spread = np.sqrt(squares[name] / (1 - 0.99**batch)) + 1e-6
            weights[name] += LEARNING_RATE * means[name] / (1 - 0.9**batch) / spread
        if batch % 25 == 0:
            mean_score = np.mean([score for _, score in episodes])
            print(f"{batch * GAMES_IN_A_BATCH:>6} games, mean score {mean_score:.1f}", flush=True)
    return weights


@cache
def trained() -> dict[str, np.ndarray]:
    return dict(np.load(FILE))


def choose(turn: Turn) -> Move | None:
    """The bot."""
    choice = decide(trained(), ENCODING.observe(turn), np.random.default_rng(turn["game"]["version"]))
    return ENCODING.move(choice.action, turn["game"]["you"]["seat"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train a policy for Photosynthesis.")
    parser.add_argument("--batches", type=int, default=300, help=f"each of {GAMES_IN_A_BATCH} games")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    np.savez(FILE, **train(arguments.batches, arguments.seed))
    print(f"Saved {FILE}")
