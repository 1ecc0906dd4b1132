"""The saucerhunt program, and the frames that cross its pipes. The other end is labs/gym/serve.go."""

import contextlib
import enum
import io
import os
import shutil
import struct
import subprocess
import sys
import weakref
from typing import NoReturn, cast

import numpy as np

if sys.platform == "linux":
    import fcntl

GREETING = b"saucerhunt env 1\n"
HEADER = struct.Struct("<II")
BAD_INPUT = 2  # the program's exit status
HOW_TO_GET = (
    "Use the saucerhunt program from the same release or clone as this package "
    "(in a clone, 'go install ./cmd/saucerhunt' builds it). "
    "Put it on the PATH, or set $SAUCERHUNT to its path."
)


class Request(enum.IntEnum):
    DESCRIBE = 0
    RESET = 1
    STEP = 2
    STATE = 3
    RESTORE = 4
    REPLAY = 5


class ProgramError(RuntimeError):
    """The saucerhunt program is missing, is of another version, or has stopped."""


def find_program() -> str:
    named = os.environ.get("SAUCERHUNT")
    path = shutil.which(os.path.expanduser(named or "saucerhunt"))
    if path is None:
        problem = f"$SAUCERHUNT is {named!r}, which is no program" if named else "saucerhunt is not on the PATH"
        raise ProgramError(f"{problem}. {HOW_TO_GET}")
    return path


def stop(process: subprocess.Popen[bytes]) -> None:
    """End the program, which has nothing to save."""
    process.kill()
    with contextlib.suppress(OSError), process:  # leaving it closes the pipes and waits
        pass


class Pipe:
    """One process of 'saucerhunt env'. It ends when this is closed or collected, or with Python."""

    def __init__(self, arguments: list[str]) -> None:
        path = find_program()
        try:
            # In a session of its own, it does not get the terminal's Ctrl-C.
            self._process = subprocess.Popen(
                [path, "env", *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                bufsize=1 << 14,
                start_new_session=True,
            )
        except OSError as error:
            raise ProgramError(f"{path} cannot be run: {error.strerror}. {HOW_TO_GET}") from error
        self._input = cast(io.BufferedWriter, self._process.stdin)
        self._output = cast(io.BufferedReader, self._process.stdout)
        self._errors = cast(io.BufferedReader, self._process.stderr)
        if sys.platform == "linux":
            with contextlib.suppress(OSError):  # a larger pipe is only quicker
                fcntl.fcntl(self._output, fcntl.F_SETPIPE_SZ, 1 << 18)
        self.close = weakref.finalize(self, stop, self._process)
        if self._output.readline(len(GREETING)) != GREETING:
            self.close()
            raise ProgramError(f"{path} does not match this version of the Python package. {HOW_TO_GET}")

    def __getstate__(self) -> NoReturn:
        raise TypeError("An environment cannot be copied. Make another, and use get_state() and set_state().")

    @property
    def open(self) -> bool:
        return self.close.alive

    def ask(self, request: Request, body: bytes = b"") -> memoryview:
        """Return the answer. A refusal is a ValueError. After any other exception the pipe is closed."""
        if not self.close.alive:
            raise ProgramError("The environment was closed or interrupted. Call reset() to start again.")
        try:
            self._input.write(HEADER.pack(request, len(body)) + body)
            self._input.flush()
            refused, size = HEADER.unpack(self._output.read(HEADER.size))
            answer = np.empty(size, np.uint8).data  # which, unlike a bytearray, is not filled first
            if self._output.readinto(answer) != size:
                raise EOFError
        except (OSError, EOFError, struct.error):
            raise self._why_stopped() from None
        except BaseException:  # such as Ctrl-C, after which the next answer could be to this request
            self.close()
            raise
        if refused:
            raise ValueError(bytes(answer).decode())
        return answer

    def _why_stopped(self) -> Exception:
        message = self._errors.read().decode(errors="replace").strip()
        status = self._process.wait()
        self.close()
        if status == BAD_INPUT and message.startswith("saucerhunt: "):  # a crash has that status too
            return ValueError(message.removeprefix("saucerhunt: "))
        return ProgramError(f"The saucerhunt program has stopped, with status {status}. {message}".strip())
