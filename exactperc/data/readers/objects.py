"""Frames, arrays and lists of rows as tables, and the files that NumPy saves."""
import io
from dataclasses import dataclass, field
from math import prod
from typing import Any, Iterable, NamedTuple, Sequence

import numpy as np

from ...checker.errors import BadInput
from ...checker.rows import Rows
from ..arrays import array_rows, panels_of
from ..labels import cells_in, listed
from ..numbers import Floats
from ..points import is_sequence
from .jsonfile import LABELS, POINTS
from .options import Options
from .sources import decoding
from .table import SAMPLE, Table


class Panels(NamedTuple):
    panels: list[np.ndarray]

    def signed_rows(self, signs: list[int], floats: Floats) -> Rows:
        return array_rows(self.panels, signs, floats)


@dataclass
class ArrayTable(Table):
    panels: list[np.ndarray] = field(default_factory=list)

    def __post_init__(self) -> None:
        super().__post_init__()
        self.places = [(panel, n) for panel in self.panels for n in range(panel.shape[1])]

    def top(self, index: int) -> Sequence[Any]:
        return self.column(index, slice(SAMPLE))

    def column(self, index: int, rows: slice = slice(None)) -> Sequence[Any]:
        panel, own = self.places[index]
        return cells_in(panel[rows, own])

    def points(self, columns: list[int]) -> Panels:
        runs: list[list[Any]] = []  # neighbouring columns stay one matrix
        for panel, own in map(self.places.__getitem__, columns):
            if runs and runs[-1][0] is panel and runs[-1][2] == own:
                runs[-1][2] += 1
            else:
                runs.append([panel, own, own + 1])
        return Panels([panel[:, start:stop] for panel, start, stop in runs])


def from_panels(panels: list[np.ndarray], names: Iterable[Any] | None) -> ArrayTable:
    width, count = sum(panel.shape[1] for panel in panels), len(panels[0]) if panels else 0
    given = None if names is None else [str(name).strip() for name in names]
    fitting = given if given and len(given) == width else None
    return ArrayTable(width, fitting, range(1, count + 1), panels=panels)


def table_of(source: Any) -> ArrayTable:
    if not (hasattr(source, "__array__") or hasattr(source, "toarray")):
        rows = [list(row) if is_sequence(row) else [row] for row in source]
        source = np.empty((len(rows), len(rows[0]) if rows else 0), dtype=object)
        for index, row in enumerate(rows):
            if len(row) != len(rows[0]) or any(map(is_sequence, row)):
                raise BadInput(f"row {index + 1} is unlike a flat row 1; give rows of equal length")
            source[index] = row
    fields = getattr(getattr(source, "dtype", None), "names", None)
    return from_panels(panels_of(source), fields or getattr(source, "columns", None))


def npy_array(content: bytes) -> np.ndarray:
    """The array in a .npy file. Its stated size is checked first, and no pickle is run."""
    stream, npy = io.BytesIO(content), np.lib.format
    with decoding("npy file"):
        old = npy.read_magic(stream) == (1, 0)
        shape, _, dtype = (npy.read_array_header_1_0 if old else npy.read_array_header_2_0)(stream)
        if dtype.hasobject:
            raise BadInput("the array holds Python objects, unsafe to load; save it as numbers")
        if prod(shape) * max(dtype.itemsize, 1) != len(content) - stream.tell():
            raise ValueError(f"its size does not fit the shape {shape}")
        return np.load(io.BytesIO(content), allow_pickle=False)


def npz_table(members: dict[str, bytes], options: Options) -> ArrayTable:
    options.allow("an array", "floats")
    arrays = {name.lower().removesuffix(".npy"): content for name, content in members.items()}
    points, labels = ([arrays[key] for key in keys if key in arrays] for keys in (POINTS, LABELS))
    if len(points) != 1 or len(labels) != 1:
        raise BadInput(f"it holds the arrays {listed(list(arrays))}; save them as X and y")
    X, (y, *others) = panels_of(npy_array(points[0])), panels_of(npy_array(labels[0])) or [None]
    if others or not X or np.shape(y) != (len(X[0]), 1):
        raise BadInput("y does not fit X; give one label for each row")
    table = from_panels([*X, y], None)
    table.label = table.width - 1
    return table
