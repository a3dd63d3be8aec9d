"""Exact runs beside scikit-learn's float Perceptron, over the same epochs."""
from functools import partial
from typing import Iterator

import numpy as np
from sklearn.linear_model import Perceptron

import exactperc as ep

from .datasets import Maker, as_floats, doubles, generated, size
from .measure import measure, ratio, table, times


def ours(epochs: int | None, data: ep.Dataset) -> tuple[int, int, list[float]]:
    trace = ep.run(data, epochs=epochs)
    return trace.epochs, trace.updates, [*map(float, trace.w or ()), float(trace.b)]


def theirs(epochs: int, arrays: tuple[np.ndarray, np.ndarray]) -> np.ndarray:
    model = Perceptron(shuffle=False, tol=None, max_iter=epochs).fit(*arrays)
    return np.append(model.coef_, model.intercept_)


def runs(sets: dict[str, Maker], seed: int) -> None:
    jobs: dict[str, tuple[Maker, int | None]] = {
        "tall": (partial(generated, seed, 100_000, 20), 200),
        "tall, 1% flipped": (partial(generated, seed, 100_000, 20, 0.01), 200),
        "wide: MNIST sample 8/rest": (sets["MNIST sample 8/rest"], 200),
        "2-D, 1% flipped": (partial(generated, seed, 10_000, 2, 0.01), 2000),
        "17-digit floats, 1% flipped": (partial(generated, seed, 10_000, 20, 0.01, doubles), 2000),
        "tall, few epochs": (partial(generated, seed, 100_000, 20), 5),
        "WDBC": (sets["WDBC"], 20_000),
    }
    if "sonar" in sets:
        jobs = {"Sonar": (sets["sonar"], None), **jobs}

    def rows() -> Iterator[list[object]]:
        for name, (make, limit) in jobs.items():
            if (trial := ep.run(data := make(), epochs=limit)).outcome == "cycle":
                limit = trial.epochs - 1  # a cycle ends the run within an epoch
            exact = measure(partial(ours, limit), make)
            epochs, updates, theta = exact.answer
            floats = measure(partial(theirs, epochs), partial(as_floats, data))
            # Floats may leave the exact path at a tie, so a difference is reported, not fatal.
            same = "yes" if np.allclose(theta, floats.answer, atol=1e-6) else "no"
            figures = exact.time, exact.memory, floats.time, times(ratio(floats, exact))
            yield [name, size(data), epochs, updates, *figures, same]

    header = "data", "size", "epochs", "updates", "ours, s", "MB", "scikit-learn, s", "ratio"
    table("Runs", [*header, "same weights"], rows())
