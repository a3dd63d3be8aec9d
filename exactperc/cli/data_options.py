"""The options that say how to read DATA."""
from functools import wraps
from typing import Any, Callable

import click

from ..checker.errors import BadInput
from .progress import finish

Command = Callable[..., Any]
# Each is named after its keyword of `load`.
READING = {
    "label": ("COLUMN", "The label column, by name or number. Default: the last."),
    "columns": ("COLUMNS", "The feature columns, by name or number, such as 1,3-5."),
    "positive": ("CLASS", "The positive class. Default: the later of two in sort order."),
    "negative": ("CLASS", "The negative class, to compare one pair of several."),
    "header": (None, "Whether the first row names the columns."),
    "skip_lines": ("LINES", "Lines to pass over, by number, such as 1-3,7."),
    "delimiter": ("MARK", "comma, semicolon, tab, space, or another symbol."),
    "decimal": ("point|comma", "The decimal mark."),
    "encoding": ("NAME", "The text's encoding. Default: UTF-8."),
    "sheet": ("SHEET", "A workbook's sheet, by name or number."),
    "floats": ("decimal|binary", "What a float in xlsx or npy means. Default: as it prints."),
}


def reading_options(command: Command) -> Command:
    """The command's `data` becomes a Dataset, read as these options say."""

    @wraps(command)
    def read_first(data: str | None, **options: Any) -> Any:
        given = {name: value for name in READING if (value := options.pop(name)) is not None}
        if data is None:
            for name in given:
                raise BadInput(f"--{name.replace('_', '-')} says how to read data; give data too")
            return command(data=None, **options)
        from ..data.labels import ANY_CLASS
        from ..data.loading import load
        from ..data.saving import refuse_inputs

        if options.get("pairs"):
            if given.keys() & {"positive", "negative"} or options.get("output"):
                raise BadInput("--pairs takes every class; drop it to name classes or to use -o")
            given["positive"] = ANY_CLASS
        dataset = load(data, **given)
        if options.get("output"):  # before the work, not after it
            refuse_inputs(options["output"], [dataset.source])
        status = command(data=dataset, **options)
        finish()
        for note in dataset.notes:
            click.echo("note: " + "".join(c if c.isprintable() else " " for c in note), err=True)
        return status

    for name, (metavar, meaning) in reversed(READING.items()):
        flag = "--header/--no-header" if name == "header" else f"--{name.replace('_', '-')}"
        read_first = click.option(flag, metavar=metavar, default=None, help=meaning)(read_first)
    return read_first


def data_argument(command: Command) -> Command:
    return click.argument("data")(reading_options(command))
