"""From a name, a file or a frame to a Dataset."""
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Iterator

from ..checker.errors import BadInput
from .dataset import Dataset
from .examples import NAMES, example
from .labels import ANY_CLASS, Classes, folded, name_of
from .numbers import Floats
from .points import BadCell, is_sequence

if TYPE_CHECKING:
    from .readers.table import Table, TextTable

Data = Dataset | str | PathLike


def load(
    source: Any,
    *,
    label: str | int | None = None,
    columns: Any = None,
    positive: Any = None,
    negative: Any = None,
    header: bool | None = None,
    skip_lines: Any = None,
    delimiter: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    floats: Floats = "decimal",
) -> Dataset:
    """A built-in name, a file, `-` for standard input, or a frame, an array or a list of rows.

    Columns go by name or by number, from 1. The label is last, unless a header or `label` says
    otherwise. The options after `negative` settle what a file leaves in doubt: see docs/data.md.
    """
    layout = header, skip_lines, delimiter, decimal, encoding, sheet
    built_in = example(source) if isinstance(source, str) else None
    if built_in and floats == "decimal":
        if all(option is None for option in (label, columns, positive, negative, *layout)):
            return built_in
    from . import readers

    options = readers.Options(*layout, floats)
    if built_in:
        options.allow("a built-in data set")
        return dataset_of(built_in_table(built_in), label, columns, positive, negative, floats)
    if isinstance(source, (str, PathLike)) or hasattr(type(source), "read"):
        with reading(source):
            table = readers.read_table(readers.sources.content_of(source), options)
            path = readers.sources.origin(source)
            return dataset_of(table, label, columns, positive, negative, floats, path)
    if not is_sequence(source):
        raise BadInput(f"give a file, a built-in name or a table, not {type(source).__name__}")
    table = readers.object_table(source, options)
    return dataset_of(table, label, columns, positive, negative, floats)


@contextmanager
def reading(source: Any) -> Iterator[None]:
    """Errors get the name of the file."""
    name = "standard input" if source == "-" else getattr(source, "name", "the stream")
    name = source if isinstance(source, (str, PathLike)) and source != "-" else name
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{name}: {error}") from None
    except (OSError, ValueError) as error:
        if not isinstance(error, (OSError, UnicodeError)) and "\0" not in str(name):
            raise
        cause = getattr(error, "strerror", None) or error
        cure = f"give a file or one of {', '.join(NAMES)}"
        raise BadInput(f"cannot read {name!s:.200} ({cause}); {cure}") from None


def built_in_table(data: Dataset) -> "Table":
    from .readers.table import TextTable, joined

    classes, count = data.classes, len(data)
    rows = [joined([*x, classes.names[code]]) for x, code in zip(data.X, classes.codes)]
    names = data.columns and [*data.columns, data.label or ""]
    return TextTable(data.features + 1, names, range(1, count + 1), label=data.features, rows=rows)


def dataset_of(
    table: "Table",
    label: Any,
    columns: Any,
    positive: Any,
    negative: Any,
    floats: Floats,
    source: Path | None = None,
) -> Dataset:
    from .readers.roles import Roles, ranges

    roles = Roles(table)
    target, features = roles.choose(label, columns)
    if not features:
        raise BadInput(
            "there is no column of features beside the label; give one, or the right --delimiter"
        )
    positive, negative = (
        given if given in (None, ANY_CLASS) else table.aliases.get(folded(name_of(given)), given)
        for given in (positive, negative)
    )
    try:
        classes = Classes(table.column(target), [positive, negative])
        classes.choose(positive, negative)
    except BadCell as error:
        raise BadInput(f"{table.place(error.row, target)}: {error.reason}") from None
    except BadInput as error:
        lone = classes.codes.index(classes.lone()) if classes.lone() is not None else None
        where = "" if lone is None else f" (one class is only in {table.unit} {table.lines[lone]})"
        other = ", or name another column with --label" * (label is None and table.label is None)
        raise BadInput(f"{table.title(target)}{where}: {error}{other}") from None
    try:
        data = Dataset(
            table.points(features),
            classes,
            floats=floats,
            positive=positive,
            negative=negative,
            columns=table.names and [table.name(column) for column in features],
            label=table.name(target),
            source=source,
        )
    except BadCell as error:
        column, cure = features[error.column], ""
        if roles.is_text(column) and (rest := [n for n in features if not roles.is_text(n)]):
            cure = f", or leave text out with --columns {ranges(rest)}, or name it with --label"
        raise BadInput(f"{table.place(error.row, column)}: {error.reason}{cure}") from None
    data.notes = (*table.notes, *data.notes)
    return data


def text_table(source: Any, **options: Any) -> "TextTable":
    """A delimited file's cells. Iterate for rows of text; `.names` is the header, if there is one,
    and `.lines` has each row's line number.
    """
    from .readers import Options, delimited_table, sources

    given = Options(**options)
    with reading(source):
        content = sources.unpacked(sources.content_of(source))
        return delimited_table(sources.lines_of(content, given), given)


def as_dataset(data: Data) -> Dataset:
    if not isinstance(data, (Dataset, str, PathLike)):
        raise BadInput(f"give Dataset(X, y), a file or a built-in name, not {type(data).__name__}")
    return data if isinstance(data, Dataset) else load(data)
