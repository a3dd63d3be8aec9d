"""From a table of numbers to the checker's integer rows y·q·(x, 1)."""
from array import array
from functools import lru_cache
from math import lcm
from typing import Any, Iterable, Sequence

from ..checker.errors import BadInput
from ..checker.rows import Rows
from .numbers import Floats, ratio

Ratios = list[tuple[int, int]]


def is_sequence(value: Any) -> bool:
    return hasattr(value, "__iter__") and not isinstance(value, (str, bytes, dict, set))


def exact_table(points: Iterable[Any], floats: Floats) -> list[Ratios]:
    """Each cell as a numerator and a denominator. A bare number is a point with one feature."""
    table: list[Ratios] = []
    from_text = lru_cache(2**16)(ratio)
    for number, point in enumerate(points, start=1):
        row: Ratios = []
        try:
            for cell in point if is_sequence(point) else [point]:
                row.append(from_text(cell) if type(cell) is str else ratio(cell, floats))
        except BadInput as error:
            raise BadInput(f"row {number}, column {len(row) + 1}: {error}") from None
        if table and len(row) != len(table[0]):
            raise BadInput(
                f"row {number} has {len(row)} features, but row 1 has {len(table[0])};"
                " give every row the same number"
            )
        table.append(row)
    return table


def shared_denominators(own: list[int]) -> list[int]:
    """One denominator for all rows, unless that would be far longer than any row's own."""
    common, most_bits = 1, max(own).bit_length() + 64
    for denominator in set(own):
        common = lcm(common, denominator)
        if common.bit_length() > most_bits:
            return own
    return [common] * len(own)


def signed_rows(table: list[Ratios], signs: Sequence[int]) -> Rows:
    denominators = shared_denominators([lcm(*{q for _, q in row}) for row in table])
    cells: list[int] = []
    for row, sign, denominator in zip(table, signs, denominators):
        last = sign * denominator
        cells += [p * (last // q) for p, q in row]
        cells.append(last)
    fits = max(max(cells), -min(cells)) < 2**62
    return Rows(array("q", cells) if fits else tuple(cells), len(table[0]) + 1)
