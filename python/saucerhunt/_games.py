"""Some games that step together, which both the single and the vector environments are made of."""

import json
import operator
import os
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from saucerhunt._pipe import Pipe, Request

Role = Literal["player", "policy"]
PathLike = str | os.PathLike[str]
Settings = Mapping[str, object]
MOST_ENVS = 65536


class Step(NamedTuple):
    """Each array has an entry for each game, and is new."""

    observations: NDArray[np.float32]
    rewards: NDArray[np.float64]
    ended: NDArray[np.bool_]
    points: NDArray[np.float64]


class Games:
    def __init__(self, role: Role, count: int, config: PathLike, settings: Settings | None) -> None:
        self._count = count
        whole("number of environments", count, 1, MOST_ENVS)
        overrides = [f"--set={key}={value}" for key, value in (settings or {}).items()]
        self._arguments = [f"--role={role}", f"--envs={count}", *overrides, "--", os.fspath(config)]
        self._connect()
        description = json.loads(bytes(self._pipe.ask(Request.DESCRIBE)))
        for warning in description["warnings"]:
            warnings.warn(warning, stacklevel=2)

        features = description["features"]
        self.observation_names: list[str] = [feature["name"] for feature in features]
        self.observation_space = spaces.Box(
            np.array([feature["low"] for feature in features], np.float32),
            np.array([feature["high"] for feature in features], np.float32),
        )
        weapons: list[str] = description["weapons"]
        kinds: list[str] = weapons + description["flows"]
        self.action_space: spaces.Space[Any]
        if role == "player":
            self.action_names = [f"fire {name}" for name in weapons]
            self.action_space = spaces.MultiBinary(len(weapons))
            self._action_shape: tuple[int, ...] = (count, len(weapons))
            self._highest_action = 1
            acting = []
        else:
            self.action_names = [f"{verb} {name}" for verb in ("send", "drop") for name in kinds]
            self.action_space = spaces.Discrete(2 * len(kinds))
            self._action_shape = (count,)
            self._highest_action = 2 * len(kinds) - 1
            acting = [f"{name}.waiting" for name in kinds + kinds]
        self._acting = [self.observation_names.index(name) for name in acting]

    def _connect(self) -> None:
        self._pipe = Pipe(self._arguments)
        self.last: Step | None = None

    def reset(
        self,
        seeds: Sequence[int | None],
        random: np.random.Generator,
        game: int | None = None,
        chosen: Sequence[bool] | None = None,
    ) -> Step:
        """Start game 1 of each seed, or with no seed the next game. Those not chosen go on."""
        if not self._pipe.open:
            self._connect()
        if self.last is None:
            if chosen is not None and not all(chosen):
                raise ResetNeeded("Reset every environment once, before you reset only some.")
            seeds = [int(random.integers(1 << 63)) if seed is None else seed for seed in seeds]
        restarts = [
            {"seed": whole("seed", seed, 0, 2**64 - 1), "game": whole("game", game, 1, 10**9)} if restart else None
            for seed, restart in zip(seeds, chosen or [True] * self._count, strict=True)
        ]
        return self._advance(Request.RESET, json.dumps(restarts).encode())

    def step(self, actions: NDArray[Any]) -> Step:
        self._started()
        if actions.shape != self._action_shape:
            raise ValueError(f"Each action must be in {self.action_space}, and there must be {self._count}.")
        packed = actions.astype(np.uint8, copy=False)
        if packed.max() > self._highest_action or (actions.itemsize > 1 and (packed != actions).any()):
            raise ValueError(f"Each action must be in {self.action_space}, and these are not: {actions}")
        return self._advance(Request.STEP, packed.tobytes())

    def action_masks(self) -> NDArray[np.bool_]:
        self._started()
        return self._masks.copy()

    def get_state(self) -> bytes:
        self._started()
        return bytes(self._pipe.ask(Request.STATE))

    def set_state(self, state: bytes) -> Step:
        if not isinstance(state, bytes):
            raise TypeError("A state is the bytes that get_state() returned.")
        if not self._pipe.open:
            self._connect()
        return self._advance(Request.RESTORE, state)

    def save_replay(self, path: PathLike, index: int) -> None:
        self._started()
        Path(path).write_bytes(self._pipe.ask(Request.REPLAY, b"%d" % index))

    def close(self) -> None:
        self._pipe.close()

    def _started(self) -> Step:
        if self.last is None:
            raise ResetNeeded("Call reset() first.")
        return self.last

    def _advance(self, request: Request, body: bytes) -> Step:
        frame, n = self._pipe.ask(request, body), self._count
        self.last = Step(
            np.ndarray((n, len(self.observation_names)), np.float32, frame, 16 * n),
            np.ndarray(n, np.float64, frame),
            np.ndarray(n, np.bool_, frame, len(frame) - n),
            np.ndarray(n, np.float64, frame, 8 * n),
        )
        if self._acting:  # now, since the caller may change the observations
            self._masks: NDArray[np.bool_] = self.last.observations[:, self._acting] > 0
        return self.last


def whole(name: str, number: int | None, least: int, most: int) -> int | None:
    """Return a number that JSON can hold, since it may be one of NumPy's."""
    if number is None:
        return None
    if not least <= operator.index(number) <= most:
        raise ValueError(f"The {name} is {number}; use a whole number from {least} to {most}.")
    return operator.index(number)
