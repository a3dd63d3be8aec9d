"""From a table to a Dataset, with errors that name the table's own rows and columns."""
from pathlib import Path
from typing import Any

from ...checker.errors import BadInput
from ..dataset import Dataset
from ..labels import ANY_CLASS, Classes, folded, name_of
from ..numbers import Floats
from ..points import BadCell
from .cells import is_number
from .columns import ranges
from .roles import Roles
from .table import Table, TextTable, joined


def built_in_table(data: Dataset) -> Table:
    classes, count = data.classes, len(data)
    rows = [joined([*x, classes.names[code]]) for x, code in zip(data.X, classes.codes)]
    names = data.columns and [*data.columns, data.label or ""]
    return TextTable(data.features + 1, names, range(1, count + 1), label=data.features, rows=rows)


def classes_in(table: Table, column: int, sides: list[Any], is_guess: bool) -> Classes:
    """The classes of a column, among which `sides` must choose the positive and the negative."""
    try:
        classes = Classes(table.column(column), sides)
    except BadCell as error:
        raise BadInput(f"{table.place(error.row, column)}: {error.reason}") from None
    try:
        classes.sides(*sides)
    except BadInput as error:
        cure = ", or name another column with --label" * is_guess
        if (row := classes.lone_row()) is not None and len(classes.names) > 2:
            lone = classes.names[classes.codes[row]][:40]
            cure += f"; only {table.unit} {table.lines[row]} has {lone!r}"
        raise BadInput(f"{table.title(column)}: {error}{cure}") from None
    return classes


def dataset_of(
    table: Table,
    label: Any,
    columns: Any,
    positive: Any,
    negative: Any,
    floats: Floats,
    source: Path | None = None,
) -> Dataset:
    roles = Roles(table)
    target, features = roles.choose(label, columns)
    if not features:
        raise BadInput("no column of features stands beside the label; add one, or set --delimiter")
    sides = [
        side if side is ANY_CLASS else table.aliases.get(folded(name_of(side)), side)
        for side in (positive, negative)
    ]
    classes = classes_in(table, target, sides, label is None and table.label is None)
    try:
        data = Dataset(
            table.points(features),
            classes,
            floats=floats,
            positive=sides[0],
            negative=sides[1],
            columns=table.names and [table.name(column) for column in features],
            label=table.name(target),
            source=source,
        )
    except BadCell as error:
        column, cure = features[error.column], ""
        if roles.is_text(column) and (rest := [n for n in features if not roles.is_text(n)]):
            cure = f", or leave text out with --columns {ranges(rest)}"
        elif error.row == 0 and table.unit == "line" and not is_number(table.top(column)[0]):
            header = "" if table.names else "--header or "
            cure = f"; if the line is no data, use {header}--skip-lines {table.lines[0]}"
        raise BadInput(f"{table.place(error.row, column)}: {error.reason}{cure}") from None
    data.notes = (*table.notes, *data.notes)
    return data
