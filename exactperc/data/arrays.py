"""NumPy arrays to exact rows and back, without a Python object for each cell where possible."""
from array import array
from typing import Any, NamedTuple, Sequence

import numpy as np

from ..checker.rows import Rows
from .numbers import Floats


class Scaled(NamedTuple):
    """The points integers/denominator, with every number below 2^62 in size."""

    integers: np.ndarray
    denominator: int


def magnitude(matrix: np.ndarray) -> int:
    return max(int(matrix.max(initial=0)), -int(matrix.min(initial=0)))


def short_decimals(points: np.ndarray) -> Scaled | None:
    """Floats that all print with few digits. Two such decimals never round to the same float."""
    digits = np.finfo(points.dtype).precision
    largest, places = float(np.abs(points).max()), 0
    for part in points[:64], points:
        while largest * 10**places < 10**digits and places <= digits:
            integers = np.rint(np.multiply(part, 10.0**places, dtype=float))
            if np.array_equal((integers / 10.0**places).astype(points.dtype, copy=False), part):
                break
            places += 1
        else:
            return None
    return Scaled(integers.astype(np.int64), 10**places)


def scaled(points: np.ndarray, floats: Floats) -> Scaled | None:
    """The array as small integers over one denominator, if it is that."""
    if points.ndim != 2 or points.size == 0:
        return None
    if points.dtype.kind in "biu":
        return Scaled(points, 1) if magnitude(points) < 2**62 else None
    if points.dtype in (np.float32, np.float64) and floats == "decimal":
        return short_decimals(points)
    return None


def signed_rows(points: Scaled, signs: Sequence[int]) -> Rows:
    count, features = points.integers.shape
    cells = array("q", [0]) * (count * (features + 1))
    matrix = np.frombuffer(cells, dtype=np.int64).reshape(count, -1)
    matrix[:, :-1], matrix[:, -1] = points.integers, points.denominator
    matrix *= np.array(signs)[:, None]
    return Rows(cells, features + 1)


def as_matrix(rows: Rows) -> np.ndarray:
    """A read-only view of the rows: int64 where they fit, otherwise Python integers."""
    cells: Any = rows.cells
    flat = np.frombuffer(cells, np.int64) if type(cells) is array else np.array(cells, dtype=object)
    flat.flags.writeable = False
    return flat.reshape(-1, rows.width)
