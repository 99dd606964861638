"""Teach a tiny network 5×5 Aether by self-play, then match it against the ``random`` bot.

    python examples/train_aether.py

The network values a move from the raw planes of its two cells. It is told nothing of merges or
full sets: it learns from rewards alone, by Q-learning.
"""

import argparse
from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from topogames import aether
from topogames.envs import encoding
from topogames.envs.batched import BatchedAether

Array = NDArray[Any]

SIZE, GAMES, HIDDEN = 5, 128, 32
LEARNING_RATE, DISCOUNT, EXPLORATION = 0.2, 0.5, 0.3
SOURCES = np.arange(encoding.action_count(SIZE)) // encoding.JUMP_COUNT
TARGETS = encoding.jumps(SIZE).targets.ravel()


def move_inputs(observations: Array) -> Array:
    """For each game and action: the types on the cell left, those on the cell reached, and a 1."""
    cells = observations[..., :-1].reshape(len(observations), SIZE * SIZE, -1) - np.float32(0.5)
    ones = np.ones((len(cells), len(SOURCES), 1), np.float32)
    return np.concatenate([cells[:, SOURCES], cells[:, TARGETS], ones], axis=2)


class Agent:
    """One hidden layer, shared by all moves."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.first = rng.normal(0, 0.3, (2 * SIZE + 1, HIDDEN)).astype(np.float32)
        self.second = rng.normal(0, 0.1, HIDDEN).astype(np.float32)

    def values(self, inputs: Array, masks: Array) -> Array:
        return np.where(masks, np.maximum(inputs @ self.first, 0) @ self.second, -np.inf)

    def learn(self, inputs: Array, wanted: Array) -> None:
        """One step of gradient descent on the squared error."""
        hidden = np.maximum(inputs @ self.first, 0)
        errors = (hidden @ self.second - wanted) / len(wanted)
        self.first -= LEARNING_RATE * inputs.T @ (np.outer(errors, self.second) * (hidden > 0))
        self.second -= LEARNING_RATE * errors @ hidden

    def choose(self, board: aether.Board) -> aether.Move:
        inputs = move_inputs(encoding.observation(board)[None])
        values = self.values(inputs, encoding.action_mask(board))
        return encoding.action_to_move(board, int(values.argmax()))


def train(agent: Agent, steps: int, rng: np.random.Generator) -> None:
    env = BatchedAether(GAMES, size=SIZE, seed=int(rng.integers(2**32)))
    games = np.arange(GAMES)
    step = env.reset()
    inputs = move_inputs(step.observations)
    values = agent.values(inputs, step.masks)
    for _ in range(steps):
        exploring = rng.random(GAMES) < EXPLORATION
        actions = np.where(exploring, env.sample_actions(), values.argmax(axis=1))
        played, movers = inputs[games, actions], step.players
        step = env.step(actions)
        inputs = move_inputs(step.observations)
        values = agent.values(inputs, step.masks)
        # A move is worth its reward if it ends the game, and else the opposite of the best reply.
        outlook = -DISCOUNT * values.max(axis=1)
        agent.learn(played, np.where(step.terminated, step.rewards[games, movers], outlook))


def match(agent: Agent, games: int, seed: int) -> str:
    """Play the built-in ``random`` bot on real boards, taking each side in turn."""
    opponent = aether.bot("random", seed=seed)
    tally: Counter[str] = Counter()
    for game in range(games):
        board, side = aether.Board(SIZE), aether.Player(1 + game % 2)
        while (outcome := board.outcome()) is None:
            board.push((agent if board.turn is side else opponent).choose(board))
        tally[{side: "wins", None: "draws"}.get(outcome.winner, "losses")] += 1
    return ", ".join(f"{tally[kind]} {kind}" for kind in ("wins", "draws", "losses"))


def main() -> None:
    parser = argparse.ArgumentParser(description="Train a small Aether agent by self-play.")
    parser.add_argument("--steps", type=int, default=2000, help=f"steps of {GAMES} games each")
    parser.add_argument("--games", type=int, default=400, help="games in each match")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if min(options.steps, options.games, options.seed) < 0:
        parser.error("--steps, --games and --seed can't be negative")
    rng = np.random.default_rng(options.seed)
    agent = Agent(rng)
    print("Before training:", match(agent, options.games, options.seed), flush=True)
    train(agent, options.steps, rng)
    print(f"After {options.steps * GAMES:,} moves:", match(agent, options.games, options.seed))


if __name__ == "__main__":
    main()
