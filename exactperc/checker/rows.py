"""Labelled points, held as the signed rows z = y·(x, 1)."""
from array import array
from fractions import Fraction
from functools import lru_cache
from typing import Any, Iterator, Mapping, Sequence

from .errors import Rejected, require
from .numbers import Vector, dot, exact, scaled, text


class Rows:
    """Each z times a positive integer q that clears its denominators, one row after another.

    A row ends in y·q, so it carries its label and its denominator. Indices count from 0;
    row numbers, as in files and messages, from 1.
    """

    def __init__(self, cells: Sequence[int], width: int) -> None:
        packed = type(cells) is array and cells.typecode == "q"
        require(packed or set(map(type, cells)) == {int}, "the rows must hold plain integers")
        require(len(cells) >= width >= 2 and len(cells) % width == 0, "the rows must be full")
        require(0 not in cells[width - 1 :: width], "every row needs a label")
        self.cells, self.width = cells, width

    def __len__(self) -> int:
        return len(self.cells) // self.width

    def __iter__(self) -> Iterator[Sequence[int]]:
        cells, width = self.cells, self.width
        return (cells[start : start + width] for start in range(0, len(cells), width))

    def __getitem__(self, index: int) -> Sequence[int]:
        return self.cells[index * self.width : (index + 1) * self.width]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rows) and not self.difference(other)

    def label(self, index: int) -> int:
        return 1 if self.cells[(index + 1) * self.width - 1] > 0 else -1

    def point(self, index: int) -> tuple[Fraction, ...]:
        *entries, last = self[index]
        return tuple(Fraction(entry, last) for entry in entries)

    def z(self, index: int, bias: bool = True) -> Vector:
        """y·(x, 1), or y·(x, 0) for a perceptron without a bias."""
        *entries, last = self[index]
        return Vector([*entries, last if bias else 0], abs(last))

    def combination(self, weights: Mapping[int, Fraction], bias: bool = True) -> Vector:
        """Σ weight·z, for positive weights on one or more numbered rows."""
        require(len(weights) > 0, "no row has a weight")
        for number, weight in weights.items():
            require(1 <= number <= len(self), f"there is no row {text(number)}")
            if weight <= 0:
                raise Rejected(f"row {number} has the weight {text(weight)}, not a positive one")
        chosen = [self.z(number - 1, bias) for number in weights]
        factors = Vector.of([w / z.denominator for w, z in zip(weights.values(), chosen)])
        columns = zip(*(z.integers for z in chosen))
        return Vector([dot(factors.integers, column) for column in columns], factors.denominator)

    def difference(self, other: "Rows") -> str:
        """Where two data sets first differ, or "" if they are the same."""
        if (len(self), self.width) != (len(other), other.width):
            sizes = (f"{len(rows)} rows of {rows.width - 1} features" for rows in (self, other))
            return " against ".join(sizes)
        for index, (a, b) in enumerate(zip(self, other)):
            if a != b and list(scaled(a, abs(b[-1]))) != list(scaled(b, abs(a[-1]))):
                return f"row {index + 1} is {self.describe(index)} against {other.describe(index)}"
        return ""

    def describe(self, index: int) -> str:
        return f"({', '.join(map(text, self.point(index)))}) with label {self.label(index):+}"

    def to_json(self) -> dict[str, Any]:
        cell = lru_cache(2**16)(lambda entry, last: text(Fraction(entry, last)))
        points = [[cell(entry, row[-1]) for entry in row[:-1]] for row in self]
        return {"x": points, "y": [self.label(index) for index in range(len(self))]}

    @staticmethod
    def from_json(points: Sequence[Sequence[Any]], labels: Sequence[int]) -> "Rows":
        require(len(points) == len(labels) > 0, "the data needs points, and one label for each")
        cell = lru_cache(2**16, typed=True)(lambda value: exact(value, "a coordinate"))
        cells: list[int] = []
        for number, (x, y) in enumerate(zip(points, labels), start=1):
            require(len(x) == len(points[0]), f"row {number} has {len(x)} features, unlike row 1")
            require(y in (1, -1), f"row {number} has the label {text(y)}, not 1 or -1")
            require({*map(type, x)} <= {str, int}, f'row {number} must hold numbers like "-2/9"')
            cells += scaled(Vector.of([*map(cell, x), 1]).integers, y)
        return Rows(cells, len(points[0]) + 1)
