"""NumPy arrays to exact rows and back, without a Python object for each cell where possible."""
from array import array
from collections import Counter
from itertools import chain
from typing import Any, Callable, Iterator, Sequence

import numpy as np

from ..checker.errors import BadInput
from ..checker.numbers import scaled
from ..checker.rows import Rows
from .decimals import TEN, Decimals, of_numbers
from .numbers import Floats
from .points import (
    MACHINE,
    cell_reader,
    integer_row,
    integer_rows,
    packed,
    require_shape,
    require_size,
    shared_denominator,
    signed_rows,
    worth_numpy,
)
from .progress import report

BLOCK_CELLS = 2**15  # so that the work on a block stays in the processor's cache
LARGEST = np.array([(MACHINE - 1) // 10**shift for shift in range(20)], np.uint64)


def magnitude(matrix: np.ndarray) -> int:
    return max(int(matrix.max(initial=0)), -int(matrix.min(initial=0)))


def as_matrix(rows: Rows) -> np.ndarray:
    """A read-only view of the rows: int64 where they fit, otherwise Python integers."""
    cells: Any = rows.cells
    flat = np.frombuffer(cells, np.int64) if type(cells) is array else np.array(cells, dtype=object)
    flat.flags.writeable = False
    return flat.reshape(-1, rows.width)


def blank_rows(count: int, features: int) -> tuple[array, np.ndarray]:
    cells = array("q", [0]) * (count * (features + 1))
    return cells, np.frombuffer(cells, dtype=np.int64).reshape(count, -1)


class DecimalRows:
    """Rows of decimals, read block by block. `point(i)` gives the cells of a row with odd ones."""

    def __init__(
        self,
        read: Callable[[slice], Decimals],
        point: Callable[[int], Sequence[Any]],
        signs: Sequence[int],
        features: int,
        step: int,
    ) -> None:
        self.signs, self.features = np.array(signs)[:, None], features
        self.blocks: list[tuple[slice, Decimals]] = []
        self.odd: dict[int, list[int]] = {}
        exact = cell_reader("decimal")
        for start in range(0, len(signs), step):
            report("reading", start, len(signs))
            block = read(part := slice(start, start + step))
            for index in start + np.flatnonzero(block.odd.any(axis=1)):
                self.odd[int(index)] = integer_row(point(index), int(index), exact)
            lean = block.digits.astype(np.min_scalar_type(block.digits.max()), copy=False)
            self.blocks.append((part, block._replace(digits=lean, odd=None)))

    def rows(self) -> Rows:
        places = max(int(block.places.max(initial=0)) for _, block in self.blocks)
        return (None if self.odd or places > 18 else self.in_machine(places)) or self.in_python()

    def in_machine(self, places: int) -> Rows | None:
        """The rows over 10^places, if they fit."""
        cells, matrix = blank_rows(len(self.signs), self.features)
        for part, block in self.blocks:
            same = block.places.min() == block.places.max()
            shifts = np.minimum(places - (block.places[:1, :1] if same else block.places), 19)
            if (block.digits > LARGEST[shifts]).any():
                return None
            rows, signs = matrix[part], self.signs[part]
            sizes = (block.digits * TEN[shifts]).view(np.int64)
            np.multiply(sizes, signs * (1 - 2 * block.negative.view(np.int8)), out=rows[:, :-1])
            rows[:, -1:] = signs * 10**places
        return Rows(cells, self.features + 1)

    def in_python(self) -> Rows:
        places = np.concatenate([block.places.max(axis=1, initial=0) for _, block in self.blocks])
        places[list(self.odd)] = 0
        usual = Counter(np.delete(places, list(self.odd)).tolist())
        own = Counter({10**power: count for power, count in usual.items()})
        common = shared_denominator(own + Counter(row[-1] for row in self.odd.values()))
        if common:
            places[:] = max(usual, default=0)
        cells = tuple(chain.from_iterable(self.long_cells(places[:, None], common)))
        return packed(cells, self.features + 1)

    def long_cells(self, places: np.ndarray, common: int | None) -> Iterator[list[int]]:
        """Each block's integers, over `common`, or else over 10^places for each row."""
        most = int(places.max()) - min(int(block.places.min(initial=0)) for _, block in self.blocks)
        unit = common // 10 ** int(places[0]) if common else 1
        sizes = [unit * 10**shift for shift in range(most + 1)]
        factors = np.array([sizes, [-size for size in sizes]], dtype=object)
        for part, block in self.blocks:
            report("reading", part.start, len(places))
            below = self.signs[part] < 0
            shifts = (places[part] - block.places).clip(0)  # below 0 only in odd rows
            rows = np.empty((len(below), self.features + 1), dtype=object)
            factor = factors.take(shifts + (block.negative ^ below) * len(sizes))
            np.multiply(block.digits, factor, out=rows[:, :-1])
            rows[:, -1:] = factors[below.view(np.int8), places[part]]
            for index in self.odd.keys() & range(part.start, part.stop):
                row, sign = self.odd[index], int(self.signs[index])
                rows[index - part.start] = scaled(row, sign * (common // row[-1] if common else 1))
            yield rows.ravel().tolist()


def plain_array(values: Any) -> np.ndarray:
    """An array, a Series or a sparse matrix as an ndarray, with None for what is masked."""
    if hasattr(values, "toarray"):
        require_size(*values.shape)
        return values.toarray()
    if hasattr(values, "iloc") and not isinstance(values.dtype, np.dtype):
        if values.isna().any():
            return values.to_numpy(dtype=object)
        if hasattr(values.dtype, "numpy_dtype"):  # nullable numbers keep their own width
            return values.to_numpy(dtype=values.dtype.numpy_dtype)
    if np.ma.is_masked(values) and not values.dtype.names:
        cells = zip(values.data.flat, values.mask.flat)  # one by one, to keep each float's width
        kept = [None if masked else cell for cell, masked in cells]
        return np.array(kept, dtype=object).reshape(values.shape)
    return np.asarray(values)


def panels_of(points: Any) -> list[np.ndarray]:
    """The points as matrices that stand side by side, so that each column keeps its own type."""
    if hasattr(points, "columns") and hasattr(points, "iloc"):
        kinds = set(points.dtypes)
        if len(kinds) == 1 and isinstance(kinds.pop(), np.dtype):
            return [points.to_numpy()]
        return [plain_array(column)[:, None] for _, column in points.items()]
    whole = plain_array(points)
    if whole.dtype.names and whole.ndim == 1:
        return [panel for name in whole.dtype.names for panel in panels_of(points[name])]
    if whole.ndim not in (1, 2):
        raise BadInput(f"the array has the shape {whole.shape}; give one row for each point")
    return [whole if whole.ndim == 2 else whole[:, None]]


def array_rows(panels: list[np.ndarray], signs: Sequence[int], floats: Floats) -> Rows:
    count, features = len(panels[0]) if panels else len(signs), sum(p.shape[1] for p in panels)
    require_shape(count, features, len(signs))
    if all(panel.dtype.kind in "biu" and magnitude(panel) < MACHINE for panel in panels):
        cells, matrix = blank_rows(count, features)
        column = np.array(signs)[:, None]
        np.concatenate([*panels, np.ones_like(column)], axis=1, out=matrix, casting="unsafe")
        matrix *= column
        return Rows(cells, features + 1)

    def point(index: int) -> list[Any]:
        return [cell for panel in panels for cell in panel[index]]

    def read(part: slice) -> Decimals:
        found = [of_numbers(panel[part]) for panel in panels]
        return found[0] if len(found) == 1 else Decimals(*map(np.hstack, zip(*found)))

    widths = (np.float32, np.float64) if floats == "decimal" else ()
    if worth_numpy(count * features):
        if all(panel.dtype.kind in "biu" or panel.dtype in widths for panel in panels):
            step = BLOCK_CELLS * min(len(panels), 16) // features + 1
            return DecimalRows(read, point, signs, features, step).rows()
    return signed_rows(integer_rows(map(point, range(count)), cell_reader(floats)), signs)


def float_matrix(points: Sequence[Sequence[Any]]) -> np.ndarray | None:
    """Lists of Python's floats as an array, if that changes no value."""
    if not {*map(type, points)} <= {list, tuple} or len({*map(len, points)}) > 1:
        return None
    kinds = {*map(type, chain.from_iterable(points))}
    if float not in kinds or not kinds <= {int, float}:
        return None
    if int in kinds and any(abs(x) > 2**53 for row in points for x in row if type(x) is int):
        return None
    return np.array(points, dtype=float)
