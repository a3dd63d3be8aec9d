"""Where a subject runs: in this process, in one of its own, or as a program. None is a sandbox."""
import json
import os
import select
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from importlib.machinery import PathFinder
from importlib.util import find_spec
from tempfile import TemporaryFile
from typing import Any

from ..checker.errors import BadInput
from .cases import CRASH, HANG, NOT_LOADED, UNUSABLE
from .hosting import Host, Message, split
from .printed import read_numbers, slack_of

LOADING_SECONDS = 20
MOST_BYTES = 2**26


class Runner:
    """Answers requests as `Host.answer` does, each within `seconds`."""

    def __init__(self, subject: Any, settings: dict[str, Any], seconds: float) -> None:
        self.subject, self.settings, self.seconds = subject, settings, seconds
        self.process: subprocess.Popen | None = None

    def answer(self, request: Message) -> Message:
        raise NotImplementedError

    def hang(self, seconds: float) -> Message:
        return {"trouble": [HANG, f"it gave no answer within {seconds:g} s (see --timeout)"]}

    def close(self) -> None:
        """End the subject's process, and every process that it started."""
        if self.process is not None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            with suppress(BrokenPipeError), self.process:
                self.process = None

    def output(self, seconds: float, one_line: bool) -> bytes | None:
        """What the process writes, up to a line's end or its own. None if that takes too long."""
        pipe, deadline = getattr(self.process, "stdout").fileno(), time.monotonic() + seconds
        received = bytearray()
        while (left := deadline - time.monotonic()) > 0 and len(received) < MOST_BYTES:
            if select.select([pipe], [], [], left)[0]:
                received += (chunk := os.read(pipe, 2**16))
                if not chunk or one_line and chunk.endswith(b"\n"):
                    return bytes(received)
        return None

    def ending(self) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            return getattr(self.process, "wait")(1)
        return None


def how_it_ended(status: int | None) -> str:
    if status is not None and status < 0:
        return f"its process was ended by a signal ({signal.strsignal(-status)})"
    return f"its process ended with status {status}"


class OutOfTime(BaseException):
    """Not an Exception, so that a subject's own handlers let it through."""


class Local(Runner):
    """For objects. Only the main thread can be given a time limit."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.host = Host(self.subject, self.settings)

    def answer(self, request: Message) -> Message:
        if threading.current_thread() is not threading.main_thread():
            return self.host.answer(request)

        def interrupt(*_: Any) -> None:
            raise OutOfTime

        handler = signal.signal(signal.SIGALRM, interrupt)
        timer = signal.setitimer(signal.ITIMER_REAL, self.seconds)
        try:
            return self.host.answer(request)
        except OutOfTime:
            return self.hang(self.seconds)
        finally:
            signal.setitimer(signal.ITIMER_REAL, *timer)
            signal.signal(signal.SIGALRM, handler)


class Isolated(Runner):
    """For `file.py:name` and `module:name`. After a hang or a crash it starts a new process."""

    def answer(self, request: Message) -> Message:
        seconds = self.seconds if request else max(self.seconds, LOADING_SECONDS)
        if self.process is None:
            self.start()
            if request and "trouble" in (opened := self.answer({})):
                return opened
        with suppress(BrokenPipeError):
            pipe = getattr(self.process, "stdin")
            pipe.write(json.dumps(request).encode() + b"\n")
            pipe.flush()
        if line := self.output(seconds, one_line=True):
            return json.loads(line)
        detail = self.hang(seconds)["trouble"][1] if line is None else how_it_ended(self.ending())
        self.close()
        return {"trouble": [(HANG if line is None else CRASH) if request else NOT_LOADED, detail]}

    def start(self) -> None:
        patience = int(max(self.seconds, LOADING_SECONDS)) + 5
        order = json.dumps([self.subject, self.settings, patience])
        self.process = subprocess.Popen(
            [sys.executable, "-B", "-m", f"{__package__}.hosting", order],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={"OPENBLAS_NUM_THREADS": "1", **os.environ, "MPLBACKEND": "agg"},
            start_new_session=True,
        )


class Command(str):
    """A shell command that speaks the protocol: Command("node perceptron.js")."""


def program_input(X: list, y: list, epochs: int, **_: Any) -> str:
    rows = [[len(y), len(X[0]), epochs], *([*x, label] for x, label in zip(X, y))]
    return "".join(" ".join(repr(v).removesuffix(".0") for v in row) + "\n" for row in rows)


class Program(Runner):
    """Started afresh for each input."""

    def answer(self, request: Message) -> Message:
        if not request:
            return {"routes": {"call": "epochs"}, "resets": False}
        with TemporaryFile() as given, TemporaryFile() as errors:
            given.write(program_input(**request).encode())
            given.seek(0)
            streams: Message = {"stdin": given, "stdout": subprocess.PIPE, "stderr": errors}
            try:
                self.process = subprocess.Popen(
                    self.subject, shell=True, start_new_session=True, **streams
                )
                output = self.output(self.seconds, one_line=False)
                status = None if output is None else self.ending()
            finally:
                self.close()
            errors.seek(0)
            complaint = " ".join(errors.read(300).decode(errors="replace").split())
        if output is None or status is None:
            return self.hang(self.seconds)
        if status:
            detail = how_it_ended(status) + f": {complaint}" * bool(complaint)
            return {"trouble": [NOT_LOADED if status in (126, 127) else CRASH, detail]}
        return self.read(output.decode(errors="replace"), len(request["X"][0]) + 1)

    def read(self, output: str, width: int) -> Message:
        lines = [(line, read_numbers(line)) for line in output.splitlines() if line.strip()]
        states = [cells for _, cells in lines if len(cells) == width]
        stray = [line for line, cells in lines if len(cells) != width]
        if not states:
            detail = f"it printed {output!r:.80}; print a line of {width} numbers, w and then b"
            return {"trouble": [UNUSABLE, detail]}
        path = [[*map(float, cells)] for cells in states]
        slack = [[slack_of(cell, 6, 6) for cell in cells] for cells in states]
        return {"path": path, "slack": slack, "flat": False, "printed": "".join(stray[:1])}


def is_module(name: str) -> bool:
    """Looked for without importing it, which only its own process may do."""
    if not all(part.isidentifier() for part in name.split(".")):
        return False
    top = name.partition(".")[0]
    return top in sys.modules or bool(find_spec(top) or PathFinder.find_spec(top, [os.getcwd()]))


def require_present(subject: Any) -> None:
    if isinstance(subject, str) and not isinstance(subject, Command):
        place = split(subject)[0]
        if not (os.path.isfile(place) if place.endswith(".py") else is_module(place)):
            raise BadInput(f"there is no file or module {place}; give file.py:name or module:name")


def runner_for(subject: Any, settings: dict[str, Any], seconds: float) -> Runner:
    require_present(subject)
    if isinstance(subject, str):
        return (Program if isinstance(subject, Command) else Isolated)(subject, settings, seconds)
    return Local(subject, settings, seconds)


def files_of(subject: str) -> list[str]:
    """The files that a subject may be made of, which no output may replace."""
    if isinstance(subject, Command):
        return [word.strip("'\"") for word in subject.split()]
    place = split(subject)[0]
    return [place, place.replace(".", os.sep) + ".py"]
