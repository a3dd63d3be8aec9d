"""Large inputs, and the paths that floats or the textbook's order do not cover."""
from fractions import Fraction
from functools import partial
from typing import Any, Callable, Iterator

import numpy as np

import exactperc as ep

from .datasets import Maker, doubles, generated, pixels, planted
from .measure import measure, table
from .peers import FOLDER

Job = tuple[Callable[[Any], Any], Callable[[], Any]]


def verdict(data: ep.Dataset) -> str:
    return "separable" if ep.separate(data).separable else "inseparable"


def gamma(data: ep.Dataset) -> str:
    return f"γ² ≈ {float(ep.margin(data).gamma_squared):.3g}"


def ending(data: ep.Dataset, **options: Any) -> str:
    trace = ep.run(data, **options)
    return f"{trace.outcome}, {trace.updates} updates"


def shifted(make: Maker, offset: int) -> ep.Dataset:
    data = make()
    return ep.Dataset([[entry + offset for entry in x] for x in data.X], data.y)


def narrow_gap(seed: int, features: int = 60, rows: int = 300) -> ep.Dataset:
    """Half the points lie within 10^-30 of the plane Σ x = 0, on both sides of it."""
    random = np.random.default_rng(seed)
    labels, points = random.choice([1, -1], rows).tolist(), []
    for index, x in enumerate(random.integers(-1000, 1000, (rows, features - 1)).tolist()):
        distance = Fraction(1, 10**30) if index % 2 else int(random.integers(1, 1000))
        points.append([*x, labels[index] * distance - sum(x)])
    return ep.Dataset(points, labels)


def mixed_denominators(seed: int, rows: int = 2000, features: int = 20) -> ep.Dataset:
    random = np.random.default_rng(seed)
    bottoms = random.integers(1, 1000, (rows, features))
    tops = random.integers(-bottoms, bottoms + 1)
    points = [[*map(Fraction, *row)] for row in zip(tops.tolist(), bottoms.tolist())]
    return ep.Dataset(points, planted(tops / bottoms, seed))


def tiny_problems(seed: int) -> list[ep.Dataset]:
    random = np.random.default_rng(seed)
    return [
        ep.Dataset(random.integers(-3, 4, (6, 2)), random.choice([1, -1], 6)) for _ in range(1000)
    ]


def print_jobs(title: str, jobs: dict[str, Job]) -> None:
    def rows() -> Iterator[list[object]]:
        for name, (job, prepare) in jobs.items():
            result = measure(job, prepare)
            yield [name, result.answer, result.time, result.memory]

    table(title, ["job", "answer", "s", "MB"], rows())


def scale(seed: int) -> None:
    jobs: dict[str, Job] = {}
    for name, job in (
        ("verdict", verdict),
        ("margin", gamma),
        ("20 epochs", partial(ending, epochs=20)),
    ):
        for rows in 100_000, 1_000_000:
            jobs[f"{name}, {rows}×20"] = job, partial(generated, seed, rows, 20)
    for rows in 6_000, 60_000:
        jobs[f"verdict, {rows}×784 bytes"] = verdict, partial(generated, seed, rows, 784, 0, pixels)
    print_jobs("Scale", jobs)


def slow_paths(sets: dict[str, Maker], seed: int) -> None:
    name = "sonar" if "sonar" in sets else "WDBC"
    long, saved = sets[name], FOLDER / "trace.jsonl"
    hard = {
        f"{name} + 10^12": partial(shifted, long, 10**12),
        "300×60 with a gap of 10^-30": partial(narrow_gap, seed),
        "2000×20, mixed denominators": partial(mixed_denominators, seed),
        "100000×20, 17-digit floats": partial(generated, seed, 100_000, 20, 0, doubles),
    }
    jobs: dict[str, Job] = {}
    for label, make in hard.items():
        jobs[f"verdict, {label}"], jobs[f"margin, {label}"] = (verdict, make), (gamma, make)
        jobs[f"200 epochs, {label}"] = partial(ending, epochs=200), make
    for option, values in ("form", ["dual", "batch"]), ("order", ["restart", "stay", "random"]):
        for value in values:
            jobs[f"run {name}, {value}"] = partial(ending, **{option: value}), long
    jobs[f"novikoff {name}"] = lambda data: f"holds: {ep.novikoff(data).holds}", long

    def run_and_save(data: ep.Dataset) -> str:
        ep.run(data).save(saved)
        return f"{saved.stat().st_size / 1e6:.0f} MB file"

    jobs[f"run {name} and save the trace"] = run_and_save, long
    jobs["replay that trace"] = lambda _: f"valid: {ep.check(saved).valid}", lambda: None
    for function in ep.run, ep.separate, ep.margin:
        every = partial(lambda f, problems: len([f(data) for data in problems]), function)
        jobs[f"{function.__name__}, 1000 problems of 6×2"] = every, partial(tiny_problems, seed)
    print_jobs("Slow paths", jobs)
