"""The bots in examples/, and the commands and code of the manual's page on bots."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from conftest import ROOT, Run


def test_each_example_beats_its_baseline(run: Run) -> None:
    players = run(
        *["compare", "salvo", "--games=50", "--players=ideal,python,javascript"],
        f"--bot=python={sys.executable} examples/bots/player.py",
        "--bot=javascript=node examples/bots/player.js",
    )
    policies = run(
        *["compare", "crowded", "--games=20", "--set=game.duration_s=30", "--policies=fifo,python"],
        f"--policy-bot=python={sys.executable} examples/bots/policy.py",
    )
    assert [side["player"] for side in players["runs"]] == ["ideal", "python", "javascript"]
    for difference in players["differences"] + policies["differences"]:
        assert difference["points"]["mean"] > difference["points"]["ci95"]
    assert not any("unrepeatable" in side for side in players["runs"] + policies["runs"])


def test_the_trained_player_beats_ideal_on_new_saucers(run: Run, tmp_path: Path) -> None:
    leads = tmp_path / "leads.json"
    environment = {**os.environ, "PYTHONPATH": str(ROOT / "python")}
    subprocess.run([sys.executable, ROOT / "examples/bots/train.py", leads], env=environment, check=True)
    result = run(
        *["compare", "salvo", "--games=50", "--set=network.latency_ms=200", "--players=ideal,trained"],
        f"--bot=trained={sys.executable} examples/bots/trained.py {leads}",
    )
    gain = result["differences"][0]["percent"]
    assert gain["mean"] - gain["ci95"] > 10


def test_the_manuals_page_does_as_it_says(program: str, tmp_path: Path) -> None:
    page = (ROOT / "docs" / "bots.md").read_text(encoding="utf-8")
    shutil.copytree(ROOT / "examples" / "bots", tmp_path / "examples" / "bots")
    (tmp_path / "saucerhunt").symlink_to(program)
    (tmp_path / "python3").write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
    (tmp_path / "python3").chmod(0o700)
    environment = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "PYTHONPATH": str(ROOT / "python")}

    bot, *programs = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    (tmp_path / "bot.py").write_text(bot)
    for code in programs:
        subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, check=True)
    sessions = re.findall(r"```console\n\$ (.*?)\n(.*?)```", page, re.DOTALL)
    for command, shown in sessions:
        output = subprocess.check_output(command, shell=True, cwd=tmp_path, env=environment, text=True)
        for part in shown.split("...\n"):
            assert part in output
    assert programs
    assert sessions


def test_the_defender_beats_our_weak_player(run: Run) -> None:
    result = run(
        *["compare", "invasion", "--games=20", "--players=weak,mine"],
        f"--bot=mine={sys.executable} examples/bots/defender.py",
    )
    gain = result["differences"][0]["points"]
    assert gain["mean"] > gain["ci95"]
    assert "unrepeatable" not in result["runs"][1]
