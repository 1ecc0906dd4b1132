"""Measure the environments beside Gymnasium's CartPole, and a Python bot. Run it from a clone, on Linux or macOS."""

import resource
import shlex
import statistics
import subprocess
import sys
import time
from pathlib import Path

import gymnasium

from saucerhunt._pipe import find_program

ROUNDS = 5


def cpu_seconds() -> float:
    """Count this process and those of its children that have ended."""
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def steps_a_second(name: str, count: int, steps: int) -> float:
    """Return steps for each second of CPU time, under random actions. The time includes starting the program."""
    start = cpu_seconds()
    envs = gymnasium.make_vec(name, count, vectorization_mode="vector_entry_point")
    envs.action_space.seed(0)
    actions = [envs.action_space.sample() for _ in range(16)]
    envs.reset(seed=0)
    for step in range(steps):
        envs.step(actions[step % len(actions)])
    envs.close()
    return count * steps / (cpu_seconds() - start)


def bot_seconds() -> float:
    bot = shlex.join([sys.executable, str(Path(__file__).parent.parent / "examples" / "bots" / "player.py")])
    command = [find_program(), "run", "salvo", "--games=1000", f"--bot=mine={bot}", "--set=player.model=mine"]
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> None:
    for count, steps in ((64, 20_000), (1024, 11_000)):
        rounds = [
            (steps_a_second("SaucerHunt-v0", count, steps), steps_a_second("CartPole-v1", count, steps))
            for _ in range(ROUNDS)
        ]
        ours, cartpole = (statistics.median(rates) for rates in zip(*rounds, strict=True))
        print(f"{count} environments: {ours:,.0f} steps a second, {ours / cartpole:.0%} of CartPole's {cartpole:,.0f}")
    seconds = statistics.median(bot_seconds() for _ in range(3))
    print(f"A sleeping Python bot plays 1,000 games of salvo in {seconds:.1f} s")


if __name__ == "__main__":
    main()
