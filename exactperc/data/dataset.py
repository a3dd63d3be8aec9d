"""A data set: exact points, each labelled +1 or −1."""
from copy import copy
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Sequence

from ..checker.errors import BadInput
from ..checker.rows import Rows
from .labels import Choice, Classes, flat_labels
from .numbers import Floats, require_floats
from .points import (
    BadCell,
    cell_reader,
    integer_rows,
    is_sequence,
    relabelled,
    signed_rows,
    worth_numpy,
)

if TYPE_CHECKING:
    import numpy as np


class Dataset:
    """Dataset([[3, 3], [4, 3], [1, 1]], [1, 1, -1]) is Li Hang's Example 2.1.

    Of two labels the later in sort order is positive. `positive` alone sets one class against the
    rest, and with `negative` it keeps only the rows of that pair.
    """

    def __init__(
        self,
        X: Any,
        y: Any,
        *,
        floats: Floats = "decimal",
        positive: Any = None,
        negative: Any = None,
        columns: Sequence[str] | None = None,
        label: str | None = None,
        source: Path | None = None,
    ) -> None:
        require_floats(floats)
        if not (is_sequence(X) and (isinstance(y, Classes) or is_sequence(y))):
            raise BadInput("give X as a list of points and y as a list of labels")
        try:
            classes = y if isinstance(y, Classes) else Classes(flat_labels(y), [positive, negative])
        except BadCell as error:
            raise BadInput(f"row {error.row + 1}: {error.reason}") from None
        choice = classes.choose(positive, negative)
        self.rows = rows_of(X, [sign or 1 for sign in choice.signs], floats)
        self.features = self.rows.width - 1
        names = getattr(X, "columns", None) if columns is None else columns
        self.columns = None if names is None else tuple(map(str, names))
        if self.columns is not None and len(self.columns) != self.features:
            raise BadInput(f"give {self.features} column names, one for each feature")
        if label is None and hasattr(y, "iloc") and y.ndim == 1 and y.name is not None:
            label = str(y.name)
        self.label, self.source, self.classes = label, source, classes
        self.notes: tuple[str, ...] = ()  # what was left out in reading
        self.adopt(choice, relabel=0 in choice.signs)

    def adopt(self, choice: Choice, relabel: bool) -> None:
        self.positive, self.negative = choice.positive, choice.negative
        if relabel:
            self.rows = relabelled(self.rows, choice.signs)
        if others := choice.signs.count(0):
            self.notes += (f"left out the rows of other classes: {others:,}",)
            self.classes = self.classes.among(choice.signs)

    def select(self, positive: Any = None, negative: Any = None) -> "Dataset":
        """The same points, with one class set against the rest or against another."""
        chosen = copy(self)
        for cached in "X", "y", "matrix":
            vars(chosen).pop(cached, None)
        chosen.adopt(self.classes.choose(positive, negative), relabel=True)
        return chosen

    def __len__(self) -> int:
        return len(self.rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dataset) and self.rows == other.rows

    def __repr__(self) -> str:
        notes = "".join(f"; {note}" for note in self.notes)
        return f"<Dataset: {len(self)} rows, {self.features} features{notes}>"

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
    """The signed rows of lists, an array, a frame, a sparse matrix or a file's cells."""
    if hasattr(points, "signed_rows"):
        return points.signed_rows(signs, floats)
    if hasattr(points, "__array__") or hasattr(points, "toarray"):
        from .arrays import array_rows, panels_of

        return array_rows(panels_of(points), signs, floats)
    points = list(points)
    if points and type(points[0]) in (list, tuple) and worth_numpy(len(points) * len(points[0])):
        if float in map(type, points[0]):
            from .arrays import array_rows, float_matrix

            if (matrix := float_matrix(points)) is not None:
                return array_rows([matrix], signs, floats)
    return signed_rows(integer_rows(points, cell_reader(floats)), signs)
