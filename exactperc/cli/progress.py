"""A progress bar on a terminal, for work that has gone on for a moment."""
import sys
from contextlib import contextmanager
from threading import Event, Thread
from typing import Iterator

from ..data.progress import listener

PATIENCE = 0.7  # seconds without a bar


class Bar(Thread):
    """Draws from a thread of its own, so that it also moves during one long library call."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.latest: tuple[str, int, int | None] = "reading", 0, None
        self.finished = Event()

    def __call__(self, task: str, done: int, total: int | None) -> None:
        self.latest = task, done, total

    def run(self) -> None:
        if self.finished.wait(PATIENCE):
            return
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

        columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn()
        console = Console(stderr=True)
        with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
            line = bar.add_task("", total=None)
            while not self.finished.wait(0.1):
                task, done, total = self.latest
                count = f" {done:,}" * bool(done) + (f" of at most {total:,}" if total else "")
                bar.tasks[0].total = total
                bar.update(line, description=task + count, completed=done)


def finish() -> None:
    """Take the bar away, before anything is printed."""
    if isinstance(bar := listener.get(), Bar):
        bar.finished.set()
        bar.join()


@contextmanager
def progress_bar() -> Iterator[None]:
    bar = Bar() if sys.stderr.isatty() else None
    token = listener.set(bar)
    try:
        if bar:
            bar.start()
        yield
    finally:
        finish()
        listener.reset(token)
