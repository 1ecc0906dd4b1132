"""The environments of many games at once, in one process."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from saucerhunt._games import Games, PathLike, Role, Settings

Observations = NDArray[np.float32]
Flags = NDArray[np.bool_]


class _VectorEnv(VectorEnv[Observations, Any, Any]):
    """It gives the same results as a SyncVectorEnv of the single environments."""

    _role: ClassVar[Role]
    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}  # noqa: RUF012 (as the base class has it)

    def __init__(
        self, num_envs: int = 1, config: PathLike = "salvo", set: Settings | None = None, render_mode: None = None
    ) -> None:
        if render_mode is not None:
            raise TypeError("There is no render mode. Call save_replay(), and watch that with 'saucerhunt replay'.")
        self._games = Games(self._role, num_envs, config, set)
        self.num_envs = num_envs
        self.single_observation_space = self._games.observation_space
        self.single_action_space = self._games.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_names = self._games.observation_names
        self.action_names = self._games.action_names
        self._all = np.ones(num_envs, np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        """Start game 1 of seed + i in environment i, or of each seed in a list. With none, start the next games.

        options may have "game", to pick another, and "reset_mask", to reset only some environments.
        """
        seeds: Sequence[int | None]
        if seed is None:
            seeds = [None] * self.num_envs
        elif isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seeds = range(seed, seed + self.num_envs)
        else:
            seeds = seed
        options = options or {}
        chosen = np.array(options.get("reset_mask", self._all), np.bool_)
        if len(seeds) != self.num_envs or chosen.shape != (self.num_envs,):
            raise ValueError(f"A list of seeds, or a reset_mask, must have {self.num_envs} entries.")
        step = self._games.reset(seeds, self.np_random, options.get("game"), chosen.tolist())
        return step.observations, {"points": step.points, "_points": self._all.copy()}

    def step(self, actions: Any) -> tuple[Observations, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        observations, rewards, ended, points = self._games.step(np.asarray(actions))
        return observations, rewards, ended, ~self._all, {"points": points, "_points": self._all.copy()}

    def get_state(self) -> bytes:
        """Return all the games so far."""
        return self._games.get_state()

    def set_state(self, state: bytes) -> Observations:
        """Go on from a state of as many games, or put a single environment's game in every one."""
        return self._games.set_state(state).observations

    def save_replay(self, path: PathLike, index: int = 0) -> None:
        """Save one environment's game so far, for 'saucerhunt replay'."""
        self._games.save_replay(path, index)

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "_games"):  # some versions of Gymnasium close an environment whose making has failed
            self._games.close()


class SaucerHuntVectorEnv(_VectorEnv):
    """Many of SaucerHuntEnv."""

    _role = "player"


class SaucerHuntUplinkVectorEnv(_VectorEnv):
    """Many of SaucerHuntUplinkEnv."""

    _role = "policy"

    def action_masks(self) -> Flags:
        """Return which actions have a waiting command, with a row for each environment."""
        return self._games.action_masks()
