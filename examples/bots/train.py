"""Train a player with NumPy alone, by the cross-entropy method, and save it for trained.py.

python3 examples/bots/train.py leads.json

The player has a lead for each weapon, and fires that weapon once the saucer is that many seconds from the ship.
With a lead of 0 or less it never does. It is told nothing of the weapons or the latency.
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


def play(envs: saucerhunt.SaucerHuntVectorEnv, leads: NDArray[np.float64], first_seed: int) -> NDArray[np.float64]:
    """Return each player's mean points. All of them meet the same saucers."""
    limits = np.repeat(np.where(leads > 0, leads, -np.inf), GAMES_EACH, axis=0)
    arrival = envs.observation_names.index("arrival_s")
    seen, info = envs.reset(seed=list(range(first_seed, first_seed + GAMES_EACH)) * len(leads))
    ended: NDArray[np.bool_] = np.zeros(envs.num_envs, np.bool_)
    while not ended.all():
        seen, _, ended, _, info = envs.step(seen[:, [arrival]] <= limits)
    points: NDArray[np.float64] = info["points"].reshape(len(leads), GAMES_EACH).mean(axis=1)
    return points


def train() -> NDArray[np.float64]:
    envs = gymnasium.make_vec("SaucerHunt-v0", PLAYERS * GAMES_EACH, config="salvo", set={"network.latency_ms": 200})
    assert isinstance(envs, saucerhunt.SaucerHuntVectorEnv)
    random = np.random.default_rng(0)
    mean = np.zeros(len(envs.action_names))
    spread = np.full_like(mean, 0.5)
    for generation in range(GENERATIONS):
        leads = random.normal(mean, spread, (PLAYERS, len(mean)))
        points = play(envs, leads, FIRST_SEED + generation * GAMES_EACH)
        best = leads[np.argsort(points)[-ELITE:]]
        mean, spread = best.mean(axis=0), best.std(axis=0) + 0.01  # the floor keeps it exploring
        print(f"generation {generation + 1}: {points.mean():.0f} points a game")
    envs.close()
    return mean


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: train.py FILE")
    Path(sys.argv[1]).write_text(json.dumps(train().tolist()))
