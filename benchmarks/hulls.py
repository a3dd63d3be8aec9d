"""The exact intersection of two hulls, with its volume held against Qhull's."""
from functools import partial
from typing import Iterator

import numpy as np
from scipy.spatial import ConvexHull, HalfspaceIntersection

import exactperc as ep

from .measure import measure, require_agreement, table

SIZES = (100_000, 2), (10_000, 3)


def clouds(random: np.random.Generator, count: int, features: int) -> Iterator[tuple]:
    """Named shapes. On a sphere nearly every point is a vertex of its hull: the worst case."""
    normal = random.normal(size=(count, features))
    sphere = normal / np.linalg.norm(normal, axis=1, keepdims=True)
    yield "Gaussian, 3 decimals", normal, 3
    yield "Gaussian, 17 digits", normal, None
    yield "cube, 6 decimals", random.uniform(-1, 1, (count, features)), 6
    yield "ball, 6 decimals", sphere * random.random((count, 1)) ** (1 / features), 6
    yield "sphere, 6 decimals", sphere, 6


def qhull_volume(points: np.ndarray, labels: np.ndarray) -> float:
    sides = np.vstack([ConvexHull(points[labels == label]).equations for label in (1, -1)])
    return ConvexHull(HalfspaceIntersection(sides, 0 * points[0]).intersections).volume


def intersection(data: ep.Dataset) -> tuple[int, float]:
    found = ep.hulls(data)
    return len(found.vertices or ()), float(found.volume or 0)


def hulls(seed: int) -> None:
    random = np.random.default_rng(seed)

    def rows() -> Iterator[list[object]]:
        for count, features in SIZES:
            labels = random.choice([1, -1], count)
            for name, cloud, decimals in clouds(random, count, features):
                points = cloud + 0.25 * labels[:, None]
                points = points if decimals is None else points.round(decimals)
                ours = measure(intersection, partial(ep.Dataset, points, labels))
                vertices, volume = ours.answer
                require_agreement(
                    name, [abs(volume / qhull_volume(points, labels) - 1) < 1e-9, True]
                )
                yield [name, f"{count}×{features}", vertices, ours.time, ours.memory]

    table("Intersection of the hulls", ["points", "size", "vertices", "s", "MB"], rows())
