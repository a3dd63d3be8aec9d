"""Time the exact intersection of two hulls, check included, and compare its volume with Qhull's.

    python benchmarks/hulls.py [SEED]
"""
import secrets
import sys
from time import process_time

import numpy as np
from scipy.spatial import ConvexHull, HalfspaceIntersection

import exactperc as ep
from exactperc.geometry.hulls import hulls

SIZES = (100_000, 2), (10_000, 3)


def clouds(random, count, features):
    """Named shapes. On a sphere nearly every point is a vertex of its hull: the worst case."""
    normal = random.normal(size=(count, features))
    sphere = normal / np.linalg.norm(normal, axis=1, keepdims=True)
    yield "Gaussian, 3 decimals", normal, 3
    yield "Gaussian, 17 digits", normal, None
    yield "cube, 6 decimals", random.uniform(-1, 1, (count, features)), 6
    yield "ball, 6 decimals", sphere * random.random((count, 1)) ** (1 / features), 6
    yield "sphere, 6 decimals", sphere, 6


def qhull_volume(points, labels, inside):
    sides = np.vstack([ConvexHull(points[labels == label]).equations for label in (1, -1)])
    return ConvexHull(HalfspaceIntersection(sides, inside).intersections).volume


def main(seed):
    random = np.random.default_rng(seed)
    print(f"seed {seed}; CPU seconds for hulls(data), with both verdicts and every check")
    for count, features in SIZES:
        labels = random.choice([1, -1], count)
        for name, cloud, decimals in clouds(random, count, features):
            points = cloud + 0.25 * labels[:, None]
            points = points if decimals is None else points.round(decimals)
            data, start = ep.Dataset(points, labels), process_time()
            found = hulls(data)
            seconds = process_time() - start
            gap = abs(float(found.volume) / qhull_volume(points, labels, np.zeros(features)) - 1)
            size = f"{count:>7}×{features} {name:22} {len(found.vertices):>6} vertices"
            print(f"{size} {seconds:6.2f} s   volume within {gap:.0e} of Qhull's", flush=True)
            if gap > 1e-9:
                sys.exit("the volumes disagree")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else secrets.randbits(32))
