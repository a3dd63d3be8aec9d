"""From a name, a file or a frame to a Dataset."""
from contextlib import contextmanager
from os import PathLike
from typing import TYPE_CHECKING, Any, Iterator

from ..checker.errors import BadInput
from .dataset import Dataset
from .examples import NAMES, example
from .numbers import Floats
from .points import is_sequence

if TYPE_CHECKING:
    from .readers.table import TextTable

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
    from .readers.building import built_in_table, dataset_of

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
    name = source if isinstance(source, (str, PathLike)) else getattr(source, "name", "the stream")
    name = "standard input" if name == "-" else f"{name!s:.300}"
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{name}: {error}") from None
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        cure = f"give a file or one of {', '.join(NAMES)}"
        raise BadInput(f"cannot read {name} ({cause}); {cure}") from None


def text_table(source: Any, **options: Any) -> "TextTable":
    """A delimited file's cells. Iterate for rows of text; `.names` is the header, if there is one,
    and `.lines` has each row's line number.
    """
    from .readers import Options, delimited_table, sources

    given = Options(**options)
    with reading(source):
        content = sources.unpacked(sources.content_of(source))
        return delimited_table(sources.lines_of(content, given), given, labelled=False)


def as_dataset(data: Data) -> Dataset:
    if not isinstance(data, (Dataset, str, PathLike)):
        raise BadInput(f"give Dataset(X, y), a file or a built-in name, not {type(data).__name__}")
    return data if isinstance(data, Dataset) else load(data)
