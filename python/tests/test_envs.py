import gc
import os
import subprocess
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest
from conftest import Run
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

import saucerhunt

NAMES = ["SaucerHunt-v0", "SaucerHuntUplink-v0"]
SHORT = {"game.duration_s": 3}


def make(name: str, **arguments: Any) -> Any:
    return gymnasium.make(name, **arguments).unwrapped


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("config", ["salvo", "paper", "arcade", "crowded", "impact"])
def test_gymnasiums_checker_passes(name: str, config: str) -> None:
    check_env(make(name, config=config))


def fire_as_ideal(env: Any, seen: Any) -> list[bool]:
    return [seen[0] == 1 and seen[env.observation_names.index("arrival_s")] <= 5.5 * 0.033] * 6


def send_as_strict(env: Any, _: Any) -> int:
    damages = np.array([1, 2, 4, 8, 0.5, 3])
    return int(np.argmax(damages * env.action_masks()[:6]))


@pytest.mark.parametrize(
    ("name", "agent", "keys"),
    [
        ("SaucerHunt-v0", fire_as_ideal, {"network.policy": "priority", "network.jitter_ms": 20}),
        ("SaucerHuntUplink-v0", send_as_strict, {"saucer.dies_on_hit": False, "network.loss": 0.1}),
    ],
)
def test_rewards_add_up_to_the_command_lines_points(run: Run, name: str, agent: Any, keys: dict[str, object]) -> None:
    env, games, total = make(name, set=keys), 3, 0.0
    for game in range(games):
        seen, _ = env.reset(seed=7 if game == 0 else None)
        ended, points = False, 0.0
        while not ended:
            seen, reward, ended, _, info = env.step(agent(env, seen))
            points += reward
        assert points == pytest.approx(info["points"])
        total += points
    if agent is send_as_strict:
        keys = {**keys, "network.policy": "strict", "weapon.flak.rank": 0.5}
    result = run("run", "salvo", "--seed=7", f"--games={games}", *(f"--set={k}={v}" for k, v in keys.items()))
    assert total / games == pytest.approx(result["points"]["mean"])
    assert total > 0


def test_an_observation_has_the_commands_under_way() -> None:
    env = make("SaucerHunt-v0", set={"player.same_tick_order": "listed"})
    env.reset(seed=1)
    seen = dict(zip(env.observation_names, env.step([1, 1, 0, 0, 0, 0])[0], strict=True))
    assert (seen["dart.ready"], seen["dart.queued_s"], seen["dart.under_way_s"]) == pytest.approx((0, 0, 0.033))
    assert (seen["bolt.ready"], seen["bolt.queued_s"], seen["bolt.under_way_s"]) == pytest.approx((0, 0.033, 0))
    assert (seen["rail.ready"], seen["queue_length"], seen["link_busy_s"]) == pytest.approx((1, 1, 0.066))


@pytest.mark.parametrize("name", NAMES)
def test_the_native_vector_equals_gymnasiums_own(name: str) -> None:
    native = gymnasium.make_vec(name, 3, set=SHORT)
    plain = gymnasium.make_vec(name, 3, vectorization_mode="sync", set=SHORT)
    assert type(native).__module__ == "saucerhunt.vector"
    assert native.metadata["autoreset_mode"] == AutoresetMode.NEXT_STEP
    assert (native.observation_space, native.action_space) == (plain.observation_space, plain.action_space)
    assert data_equivalence(native.reset(seed=4), plain.reset(seed=4), exact=True)
    native.action_space.seed(0)
    ends = 0
    for _ in range(300):
        actions = native.action_space.sample()
        step = native.step(actions)
        assert data_equivalence(step, plain.step(actions), exact=True)
        assert step[0] in native.observation_space
        ends += int(step[2].sum())
    assert ends >= 6
    some = np.array([False, True, False])
    assert np.array_equal(native.reset(options={"reset_mask": some})[0], plain.reset(options={"reset_mask": some})[0])
    native.close()
    plain.close()


@pytest.mark.parametrize("name", NAMES)
def test_a_state_goes_on_as_its_game_did(name: str) -> None:
    env, many = make(name), gymnasium.make_vec(name, 2)
    assert isinstance(many, saucerhunt.SaucerHuntVectorEnv | saucerhunt.SaucerHuntUplinkVectorEnv)
    env.reset(seed=2)
    env.action_space.seed(0)
    actions = [env.action_space.sample() for _ in range(120)]
    seen = [env.step(action)[0] for action in actions[:60]][-1]
    state = env.get_state()
    future = [env.step(action) for action in actions[60:]]

    assert np.array_equal(env.set_state(state), seen)
    assert data_equivalence([env.step(action) for action in actions[60:]], future, exact=True)
    assert np.array_equal(many.set_state(state), [seen, seen])
    assert np.array_equal(many.step([actions[60]] * 2)[0][1], future[0][0])
    with pytest.raises(ValueError, match="another environment or config"):
        make(name, config="paper").set_state(state)


@pytest.mark.parametrize("name", NAMES)
def test_an_episode_is_a_replay(program: str, tmp_path: Path, name: str) -> None:
    env = make(name, set={"network.link": "cable"})
    env.reset(seed=3, options={"game": 9})
    env.action_space.seed(0)
    ended = False
    while not ended:
        _, _, ended, _, info = env.step(env.action_space.sample())
    env.save_replay(tmp_path / "episode.json")
    verified = subprocess.check_output([program, "replay", tmp_path / "episode.json", "--verify"], text=True)
    assert verified.startswith(f"Score {info['points']:g} verified")
    with pytest.raises(ResetNeeded):
        env.step(env.action_space.sample())


@pytest.mark.parametrize(
    ("name", "action"),
    [(NAMES[0], a) for a in (1, [1] * 5, [2] * 6, [0.5] * 6, [256] * 6)] + [(NAMES[1], a) for a in (-1, 12, 256, [0])],
)
def test_a_bad_action_is_refused_and_changes_nothing(name: str, action: Any) -> None:
    env = make(name)
    env.reset(seed=1)
    state = env.get_state()
    with pytest.raises(ValueError, match="action must be in"):
        env.step(action)
    assert env.get_state() == state


def test_a_bad_config_says_why() -> None:
    with pytest.raises(ValueError, match="from 1 to 65536"):
        gymnasium.make_vec(NAMES[0], 70_000)
    with pytest.raises(ValueError, match=r"did you mean network\.latency_ms"):
        make(NAMES[0], set={"network.latency": 5})
    with pytest.raises(ValueError, match="is the target range"):
        make(NAMES[0], config="range")
    with pytest.warns(UserWarning, match=r"network\.burst_ms does nothing here"):
        make(NAMES[0], set={"network.burst_ms": 50})


@pytest.mark.parametrize("script", [None, "exit 2", "echo saucerhunt env 2; exec sleep 60"])
def test_a_missing_or_other_program_says_what_to_do(
    monkeypatch: pytest.MonkeyPatch, tmp_path: Path, script: str | None
) -> None:
    path = tmp_path / "saucerhunt"
    if script is not None:
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o700)
    monkeypatch.setenv("SAUCERHUNT", str(path))
    with pytest.raises(saucerhunt.ProgramError, match=r"Put it on the PATH, or set \$SAUCERHUNT"):
        make(NAMES[0])


def test_a_reset_recovers_from_a_stopped_program_and_none_is_left() -> None:
    env = make(NAMES[0])
    first, _ = env.reset(seed=1)
    env._games._pipe._process.kill()
    with pytest.raises(saucerhunt.ProgramError, match="has stopped"):
        env.step([0] * 6)
    assert np.array_equal(env.reset(seed=1)[0], first)
    pid = env._games._pipe._process.pid
    del env
    gc.collect()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


def test_a_step_may_be_larger_than_the_pipe() -> None:
    many, one = gymnasium.make_vec(NAMES[0], 5000), make(NAMES[0])
    many.reset(seed=1)
    one.reset(seed=5000)
    for _ in range(3):
        assert np.array_equal(many.step(np.ones((5000, 6)))[0][-1], one.step([1] * 6)[0])
