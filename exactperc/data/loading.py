"""From a name or a file to a Dataset."""
import csv
import sys
from os import PathLike
from pathlib import Path
from typing import Any

from ..checker.errors import BadInput
from .dataset import Dataset
from .examples import NAMES, example

Data = Dataset | str | PathLike


def load(source: str | PathLike, *, positive: Any = None, **options: Any) -> Dataset:
    """A built-in example, `-` for standard input, or a CSV file with the label last."""
    if isinstance(source, str) and (built_in := example(source)):
        return built_in
    path = None if source == "-" else Path(source)
    try:
        content = path.read_text(encoding="utf-8-sig") if path else sys.stdin.read()
    except (OSError, UnicodeError) as error:
        raise BadInput(f"cannot read {source} ({error}); give a file or one of {', '.join(NAMES)}")
    rows = [row for row in csv.reader(content.splitlines()) if row]
    if not rows:
        raise BadInput(f"{source} has no rows; give one point a line, with its label last")
    points, labels = [row[:-1] for row in rows], [row[-1] for row in rows]
    return Dataset(points, labels, positive=positive, source=path)


def as_dataset(data: Data) -> Dataset:
    if not isinstance(data, (Dataset, str, PathLike)):
        raise BadInput(f"give Dataset(X, y), a file or a built-in name, not {type(data).__name__}")
    return data if isinstance(data, Dataset) else load(data)
