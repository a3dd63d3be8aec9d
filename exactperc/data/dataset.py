"""A data set: exact points, each labelled +1 or −1."""
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Sequence

from ..checker.errors import BadInput
from ..checker.rows import Rows
from .labels import classes
from .numbers import Floats
from .points import exact_table, is_sequence, signed_rows

if TYPE_CHECKING:
    import numpy as np


class Dataset:
    """Dataset([[3, 3], [4, 3], [1, 1]], [1, 1, -1]) is Li Hang's Example 2.1."""

    def __init__(
        self,
        X: Any,
        y: Any,
        *,
        floats: Floats = "decimal",
        positive: Any = None,
        columns: Sequence[str] | None = None,
        label: str | None = None,
        source: Path | None = None,
    ) -> None:
        if floats not in ("decimal", "binary"):
            raise BadInput(f"floats must be 'decimal' or 'binary', not {floats!r}")
        if not (is_sequence(X) and is_sequence(y)):
            raise BadInput("give X as a list of points and y as a list of labels")
        labels = y.tolist() if hasattr(y, "tolist") else list(y)
        if not labels or is_sequence(labels[0]):
            raise BadInput("y must be a flat list, with one label for each of at least one row")
        signs, self.positive, self.negative = classes(labels, positive)
        self.rows = rows_of(X, signs, floats)
        self.features = self.rows.width - 1
        names = getattr(X, "columns", None) if columns is None else columns
        self.columns = None if names is None else tuple(map(str, names))
        self.label, self.source = label, source

    def __len__(self) -> int:
        return len(self.rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dataset) and self.rows == other.rows

    def __repr__(self) -> str:
        return f"<Dataset: {len(self)} rows, {self.features} features>"

    def summary(self) -> dict[str, Any]:
        """What was read."""
        labels = {"label": self.label, "positive": self.positive, "negative": self.negative}
        return {"rows": len(self), "features": self.features, **labels}

    @cached_property
    def X(self) -> tuple[tuple[Fraction, ...], ...]:
        return tuple(map(self.rows.point, range(len(self))))

    @cached_property
    def y(self) -> tuple[int, ...]:
        return tuple(map(self.rows.label, range(len(self))))

    @cached_property
    def matrix(self) -> "np.ndarray":
        """The integer rows y·q·(x, 1), for the searches."""
        from .arrays import as_matrix

        return as_matrix(self.rows)

    def gram(self) -> tuple[tuple[Fraction, ...], ...]:
        """The Gram matrix of the points: entry (i, j) is xᵢ·xⱼ."""
        signed = [(self.rows.z(i, bias=False), y) for i, y in enumerate(self.y)]
        return tuple(tuple(a.dot(b) * y * other for b, other in signed) for a, y in signed)


def rows_of(points: Any, signs: list[int], floats: Floats) -> Rows:
    if type(points).__module__ != "builtins":  # so that plain lists never import NumPy
        from . import arrays

        if hasattr(points, "iloc") and points.ndim == 2:  # each column keeps its own type
            columns = (column.to_numpy() for _, column in points.items())
            points = points.to_numpy() if points.dtypes.nunique() == 1 else zip(*columns)
        elif hasattr(points, "iloc"):
            points = points.to_numpy()
        if type(points) is arrays.np.ndarray:
            points = arrays.scaled(points, floats) or points
        if isinstance(points, arrays.Scaled):
            require_shape(len(points.integers), points.integers.shape[1], len(signs))
            return arrays.signed_rows(points, signs)
    table = exact_table(points, floats)
    require_shape(len(table), len(table[0]) if table else 0, len(signs))
    return signed_rows(table, signs)


def require_shape(count: int, features: int, labels: int) -> None:
    if count != labels:
        raise BadInput(f"X has {count} rows but y has {labels} labels; give one label for each row")
    if features == 0:
        raise BadInput("the rows have no features; give at least one besides the label")
