import json
import os
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest

ROOT = Path(__file__).parents[2]
Run = Callable[..., Any]


@pytest.fixture(scope="session", autouse=True)
def program(tmp_path_factory: pytest.TempPathFactory) -> Iterator[str]:
    """Build the program of this clone, unless $SAUCERHUNT names one."""
    path = os.environ.get("SAUCERHUNT")
    if path is None:
        path = str(tmp_path_factory.mktemp("bin") / "saucerhunt")
        subprocess.run(["go", "build", "-o", path, "./cmd/saucerhunt"], cwd=ROOT, check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SAUCERHUNT", path)
        yield path


@pytest.fixture
def run(program: str) -> Run:
    """Return a function that runs a command in the clone, and returns its JSON."""

    def run(*arguments: str) -> Any:
        return json.loads(subprocess.check_output([program, *arguments, "--format=json"], cwd=ROOT))

    return run
