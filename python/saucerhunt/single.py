"""The environments of one game at a time."""

from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from saucerhunt._games import Games, PathLike, Role, Settings

Observation = NDArray[np.float32]


class _Env(gymnasium.Env[Observation, Any]):
    _role: ClassVar[Role]

    def __init__(self, config: PathLike = "salvo", set: Settings | None = None, render_mode: None = None) -> None:
        """Take a preset's name or a TOML file's path, and keys to change, as in {"network.latency_ms": 200}."""
        if render_mode is not None:  # after a TypeError, Stable-Baselines3 tries again with none
            raise TypeError("There is no render mode. Call save_replay(), and watch that with 'saucerhunt replay'.")
        self._games = Games(self._role, 1, config, set)
        self.observation_space = self._games.observation_space
        self.action_space = self._games.action_space
        self.observation_names = self._games.observation_names
        self.action_names = self._games.action_names

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start game 1 of a seed, as 'saucerhunt run' numbers them, or with no seed the next game.

        options={"game": 17} picks another.
        """
        super().reset(seed=seed)
        step = self._games.reset([seed], self.np_random, (options or {}).get("game"))
        return step.observations[0], {"points": float(step.points[0])}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if self._games.last is not None and self._games.last.ended[0]:
            raise ResetNeeded("The game is over. Call reset() to start the next.")
        step = self._games.step(np.asarray(action)[np.newaxis])
        info = {"points": float(step.points[0])}
        return step.observations[0], float(step.rewards[0]), bool(step.ended[0]), False, info

    def get_state(self) -> bytes:
        """Return the game so far, for set_state() in any environment of the same kind and config."""
        return self._games.get_state()

    def set_state(self, state: bytes) -> Observation:
        """Go on from a state, and return its observation."""
        observation: Observation = self._games.set_state(state).observations[0]
        return observation

    def save_replay(self, path: PathLike) -> None:
        """Save the game so far, for 'saucerhunt replay'."""
        self._games.save_replay(path, 0)

    def close(self) -> None:
        self._games.close()


class SaucerHuntEnv(_Env):
    """The agent fires. A step is a tick, and an action has a 0 or a 1 for each weapon."""

    _role = "player"


class SaucerHuntUplinkEnv(_Env):
    """The config's player fires. A step is one choice of the uplink, and action_names lists the actions."""

    _role = "policy"

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which actions have a waiting command. Any other sends the oldest command."""
        mask: NDArray[np.bool_] = self._games.action_masks()[0]
        return mask
