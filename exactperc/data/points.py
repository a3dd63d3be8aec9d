"""From a table of numbers to the checker's integer rows y·q·(x, 1)."""
import sys
from array import array
from collections import Counter
from collections.abc import Mapping, Set
from functools import lru_cache
from math import lcm
from typing import Any, Callable, Iterable, Sequence

from ..checker.errors import BadInput
from ..checker.numbers import common_denominator, scaled
from ..checker.rows import Rows
from .numbers import Floats, ratio
from .progress import track

Reader = Callable[[Any], tuple[int, int]]
MACHINE = 2**62  # rows of smaller integers are packed
MAX_CELLS = 100_000_000
MAX_COLUMNS = 100_000


class BadCell(BadInput):
    """One unusable value. Rows and columns count from 0, and a file's reader renames them."""

    def __init__(self, row: int, column: int, reason: str) -> None:
        super().__init__(row, column, reason)
        self.row, self.column, self.reason = row, column, reason

    def __str__(self) -> str:
        return f"row {self.row + 1}, column {self.column + 1}: {self.reason}"


def is_sequence(value: Any) -> bool:
    if type(value) in (list, tuple) or hasattr(type(value), "toarray"):
        return True
    unordered_or_text = isinstance(value, (str, bytes, Mapping, Set))
    return hasattr(value, "__iter__") and getattr(value, "ndim", 1) > 0 and not unordered_or_text


def require_size(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise BadInput(
            f"a table of {rows:,} × {columns:,} is past the limit of {MAX_COLUMNS:,} columns and"
            f" {MAX_CELLS:,} cells; use part of it"
        )


def worth_numpy(cells: int) -> bool:
    """Whether work on whole arrays repays its overhead, and the import if that is still to pay."""
    return cells >= (500 if "numpy" in sys.modules else 50_000)


def cell_reader(floats: Floats) -> Reader:
    from_text = lru_cache(2**16)(ratio)
    return lambda cell: from_text(cell) if type(cell) is str else ratio(cell, floats)


def integer_row(point: Any, index: int, read: Reader) -> list[int]:
    """q·(x, 1) for a q that clears the denominators. A bare number is a point with one feature."""
    cells = list(point) if is_sequence(point) else [point]
    if set(map(type, cells)) == {int}:
        return [*cells, 1]
    ratios = []
    try:
        for cell in cells:
            ratios.append(read(cell))
    except BadInput as error:
        raise BadCell(index, len(ratios), str(error)) from None
    common = common_denominator([q for _, q in ratios])
    return [*(p * (common // q) for p, q in ratios), common]


def integer_rows(points: Iterable[Any], read: Reader) -> list[list[int]]:
    table: list[list[int]] = []
    for index, point in enumerate(track(points, "reading")):
        table.append(integer_row(point, index, read))
        if len(table[-1]) != len(table[0]):
            raise BadInput(
                f"row {index + 1} has {len(table[-1]) - 1} features, but row 1 has"
                f" {len(table[0]) - 1}; give every row the same number"
            )
    return table


def shared_denominator(own: Mapping[int, int]) -> int | None:
    """One denominator for all rows, unless it is far longer than theirs. `own` counts those."""
    mean_bits = sum(q.bit_length() * count for q, count in own.items()) // sum(own.values())
    common = 1
    for denominator in own:
        common = lcm(common, denominator)
        if common.bit_length() > mean_bits + 64:
            return None
    return common


def packed(cells: Sequence[int], width: int) -> Rows:
    try:
        machine = array("q", cells)
    except OverflowError:
        return Rows(tuple(cells), width)
    return Rows(machine if max(max(cells), -min(cells)) < MACHINE else tuple(cells), width)


def signed_rows(table: list[list[int]], signs: Sequence[int]) -> Rows:
    require_shape(len(table), len(table[0]) - 1 if table else 0, len(signs))
    common = shared_denominator(Counter(row[-1] for row in table))
    cells: list[int] = []
    for row, sign in zip(table, signs):
        cells += scaled(row, sign * (common // row[-1] if common else 1))
    return packed(cells, len(table[0]))


def require_shape(count: int, features: int, labels: int) -> None:
    if count != labels:
        raise BadInput(f"X has {count} rows but y has {labels} labels; give one label for each row")
    if features == 0:
        raise BadInput("the rows have no features; give at least one besides the label")


def relabelled(rows: Rows, signs: Sequence[int]) -> Rows:
    """The same points with these signs, less those whose sign is 0."""
    cells: Any = array("q") if type(rows.cells) is array else []
    for row, sign in zip(rows, signs):
        if sign:
            cells.extend(scaled(row, sign if row[-1] > 0 else -sign))
    return Rows(cells if type(cells) is array else tuple(cells), rows.width)
