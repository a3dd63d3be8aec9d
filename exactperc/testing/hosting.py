"""Loading a Python subject and answering requests about it, so that nothing it does escapes.

As a program, this is the subject's own process: one JSON request a line in, one reply a line out.
"""
import inspect
import io
import json
import os
import random
import signal
import sys
import traceback
import warnings
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import reduce
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any, Iterator

import numpy as np

from .adapters import METHODS, Adapter
from .cases import CRASH, DECLINED, NOT_LOADED, UNUSABLE, Trouble

Message = dict[str, Any]
USUAL_NAMES = "perceptron", "train", "fit", "train_perceptron", "pla"


class Sink(io.StringIO):
    """Keeps only the start of what is printed."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, 200 - self.tell())])
        return len(text)


@contextmanager
def seeded() -> Iterator[None]:
    """The global generators start alike at every call, which makes most subjects repeatable."""
    plain, numpy = random.getstate(), np.random.get_state()
    random.seed(0)
    np.random.seed(0)
    try:
        yield
    finally:
        random.setstate(plain)
        np.random.set_state(numpy)


def split(spec: str) -> tuple[str, str]:
    """The file or module, and the name in it, which may be left out."""
    place, colon, name = spec.rpartition(":")
    return (place, name) if colon and not name.endswith(".py") else (spec, "")


def only_candidate(module: ModuleType) -> Any:
    own = {
        name: value
        for name, value in vars(module).items()
        if getattr(value, "__module__", None) == module.__name__ and not name.startswith("_")
    }
    classes = [name for name in own if any(hasattr(own[name], method) for method in METHODS)]
    functions = [name for name in own if inspect.isfunction(own[name])]
    for names in classes, [name for name in functions if name in USUAL_NAMES], functions:
        if len(names) == 1:
            return own[names[0]]
    raise Trouble(NOT_LOADED, f"say which of {sorted(own)} is the perceptron, as file.py:name")


def load(spec: str) -> Any:
    place, name = split(spec)
    if place.endswith(".py"):
        sys.path.insert(0, str(Path(place).resolve().parent))
        found: Any = spec_from_file_location("subject", place)
        module = sys.modules["subject"] = module_from_spec(found)
        found.loader.exec_module(module)
    else:
        module = import_module(place)
    return reduce(getattr, name.split("."), module) if name else only_candidate(module)


def described(error: BaseException) -> tuple[str, bool]:
    """The error with its place, and whether the subject raised it on purpose."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if "importlib" not in f.filename]
    theirs = [frame for frame in frames if Path(frame.filename).parent != Path(__file__).parent]
    place = f" ({Path(theirs[0].filename).name}, line {theirs[0].lineno})" if theirs else ""
    meant = bool(theirs) and all(frame.filename == theirs[0].filename for frame in theirs)
    meant = meant and (theirs[-1].line or "").startswith("raise")
    return f"{type(error).__name__}: {error!s:.200}{place}", meant


class Host:
    def __init__(self, subject: Any, settings: dict[str, Any]) -> None:
        self.subject, self.settings = subject, settings

    def open(self) -> Message:
        subject = load(self.subject) if isinstance(self.subject, str) else self.subject
        self.adapter = Adapter(subject, self.settings)
        return self.adapter.interface()._asdict()

    def train(self, route: str, X: list, y: list, epochs: int | None, refit: bool) -> Message:
        points, labels = np.array(X, dtype=float), np.array(y)
        shown = list(self.adapter.shown(route, points, labels, epochs, refit))
        if not shown:
            raise Trouble(UNUSABLE, "it yields nothing; yield (w, b) at least once")
        for name, given, now in ("X", X, points), ("y", y, labels):
            if not np.array_equal(given, now):
                detail = f"{name} became {now.tolist()!r:.80}; work on a copy"
                raise Trouble("it changes the caller's array", detail)
        return {"path": [found.numbers for found in shown], "flat": shown[-1].flat}

    def answer(self, request: Message) -> Message:
        """An empty request opens the subject."""
        sink = Sink()
        try:
            with redirect_stdout(sink), redirect_stderr(Sink()), warnings.catch_warnings():
                warnings.simplefilter("ignore")
                with seeded():
                    reply = self.train(**request) if request else self.open()
        except Trouble as trouble:
            reply = {"trouble": [trouble.fault, trouble.detail]}
        except (Exception, SystemExit) as error:
            detail, meant = described(error)
            reply = {"trouble": [(DECLINED if meant else CRASH) if request else NOT_LOADED, detail]}
        return {**reply, "printed": sink.getvalue()}


def serve() -> None:
    spec, settings, patience = json.loads(sys.argv.pop())
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    for stream in 0, 1:
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    host = Host(spec, settings)
    for line in requests:
        signal.alarm(patience)  # ends a hang even if the tester is no longer there to do it
        print(json.dumps(host.answer(json.loads(line))), file=replies, flush=True)
        signal.alarm(0)


if __name__ == "__main__":
    serve()
