"""The options that say how to read DATA."""
from functools import wraps
from typing import Any, Callable

import click

Command = Callable[..., Any]
READING = {
    "label": "The label column, by name or number. Default: the last.",
    "columns": "The feature columns, by name or number, such as 1,2.",
    "positive": "The positive class. Default: the later of two in sort order.",
    "negative": "The negative class, to compare one pair of several.",
}


def reading_options(command: Command) -> Command:
    """The command's `data` becomes a Dataset, read as these options say."""

    @wraps(command)
    def read_first(data: str | None, **options: Any) -> Any:
        given = {name: value for name in READING if (value := options.pop(name)) is not None}
        if data is None:
            return command(data=None, **options)
        from ..data.loading import load
        from ..data.saving import refuse_inputs

        dataset = load(data, **given)
        if options.get("output"):  # before the work, not after it
            refuse_inputs(options["output"], [dataset.source])
        return command(data=dataset, **options)

    for name, meaning in reversed(READING.items()):
        read_first = click.option(f"--{name}", help=meaning)(read_first)
    return read_first


def data_argument(command: Command) -> Command:
    return click.argument("data")(reading_options(command))
