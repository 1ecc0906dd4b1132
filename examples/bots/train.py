"""Train a player with NumPy alone, by the cross-entropy method, and save it for trained.py.

python3 examples/bots/train.py weights.json

The player has a line for each weapon, and fires that weapon once distance < slope * speed + offset.
It is told nothing of the weapons or the latency.
"""

import json
import sys
from pathlib import Path

import gymnasium
import numpy as np
from numpy.typing import NDArray

import saucerhunt

PLAYERS, GAMES_EACH, ELITE, GENERATIONS = 96, 2, 12, 15
FIRST_SEED = 1000  # the command line's usual seed, 1, is left for testing
WIDTH_CELLS = 80  # an observation gives the distance in field widths


def play(envs: saucerhunt.SaucerHuntVectorEnv, lines: NDArray[np.float64], first_seed: int) -> NDArray[np.float64]:
    """Return each player's mean points. All of them meet the same saucers."""
    slopes, offsets = np.repeat(lines, GAMES_EACH, axis=0).transpose(1, 0, 2)
    distance, speed = envs.observation_names.index("distance"), envs.observation_names.index("speed")
    seen, info = envs.reset(seed=list(range(first_seed, first_seed + GAMES_EACH)) * len(lines))
    ended: NDArray[np.bool_] = np.zeros(envs.num_envs, np.bool_)
    while not ended.all():
        fire = seen[:, [distance]] * WIDTH_CELLS < slopes * seen[:, [speed]] + offsets
        seen, _, ended, _, info = envs.step(fire)
    points: NDArray[np.float64] = info["points"].reshape(len(lines), GAMES_EACH).mean(axis=1)
    return points


def train() -> NDArray[np.float64]:
    made = gymnasium.make_vec("SaucerHunt-v0", PLAYERS * GAMES_EACH, config="salvo", set={"network.latency_ms": 200})
    assert isinstance(made, saucerhunt.SaucerHuntVectorEnv)
    random = np.random.default_rng(0)
    mean = np.zeros((2, len(made.action_names)))
    spread = np.full_like(mean, 10)
    for generation in range(GENERATIONS):
        lines = random.normal(mean, spread, (PLAYERS, *mean.shape))
        points = play(made, lines, FIRST_SEED + generation * GAMES_EACH)
        best = lines[np.argsort(points)[-ELITE:]]
        mean, spread = best.mean(axis=0), best.std(axis=0) + 0.2  # the floor keeps it exploring
        print(f"generation {generation + 1}: {points.mean():.0f} points a game")
    made.close()
    return mean


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: train.py FILE")
    Path(sys.argv[1]).write_text(json.dumps(train().T.tolist()))
