"""Time and peak memory of one job, each in a process of its own."""
import multiprocessing
import os
import resource
import signal
import subprocess
import time
from pathlib import Path
from typing import Any, Callable, Iterable, NamedTuple, Sequence

REPEAT_SECONDS, MOST_REPEATS = 1.5, 7


class Measured(NamedTuple):
    """The best time of a few, or `seconds` None if the job failed or ran out of time."""

    answer: Any = None
    seconds: float | None = None
    megabytes: float = 0

    @property
    def time(self) -> str:
        return "none" if self.seconds is None else f"{self.seconds:.3g}"

    @property
    def memory(self) -> str:
        return f"{self.megabytes:.0f}"


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def measure(
    job: Callable[[Any], Any], prepare: Callable[[], Any] = lambda: None, limit: float = 600
) -> Measured:
    """Time job(prepare()). Each repeat gets a fresh input, so that nothing is cached on it."""
    receiver, sender = multiprocessing.Pipe(duplex=False)

    def child() -> None:
        times: list[float] = []
        began = time.perf_counter()
        while len(times) < MOST_REPEATS and time.perf_counter() - began < REPEAT_SECONDS:
            given = prepare()
            signal.alarm(int(limit) + 1)
            start = time.perf_counter()
            answer = job(given)
            times.append(time.perf_counter() - start)
            signal.alarm(0)
            del given
        sender.send(Measured(answer, min(times), peak_megabytes()))

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    sender.close()
    try:
        return receiver.recv()
    except EOFError:
        return Measured()
    finally:
        process.join()


def measure_command(command: Sequence[str | Path], limit: float = 600) -> Measured:
    """Time a whole process. Its answer is its exit status and what it printed."""

    def job(_: None) -> tuple[int, str]:
        try:
            ran = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=limit)
        except subprocess.TimeoutExpired:
            os._exit(1)
        return ran.returncode, ran.stdout

    return measure(job, limit=limit + 5)


def ratio(theirs: Measured, ours: Measured) -> float | None:
    return theirs.seconds / ours.seconds if theirs.seconds and ours.seconds else None


def times(factor: float | None) -> str:
    return "-" if factor is None else f"{factor:.1f}×"


def require_agreement(name: str, answers: Iterable[Any]) -> None:
    if len(distinct := set(answers) - {None}) > 1:
        raise SystemExit(f"{name}: the answers differ: {distinct}")


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print Markdown, each row as soon as it is known."""
    print(f"\n## {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
