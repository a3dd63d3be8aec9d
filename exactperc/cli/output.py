"""What the commands share on the way out: exit statuses, saving, and printing."""
import json
import os
from itertools import count
from typing import Any, Callable

import click

from .progress import finish

ANSWERED, FAILED, BAD_INPUT, UNDECIDED = range(4)
FORMATS = ("text", "markdown", "latex", "html", "smtlib", "coq")

json_only_option = click.option(
    "--json", "as_json", is_flag=True, is_eager=True, help="Print one JSON object."
)
output_option = click.option(
    "-o", "--output", metavar="FILE", help="Save the certificate or trace."
)


def remember_format(context: click.Context, _: click.Parameter, name: str | None) -> None:
    if name and context.params.get("as_json"):
        raise click.UsageError("Give --json or --format, not both.")
    context.meta["format"] = name


def json_option(command: Callable[..., Any]) -> Callable[..., Any]:
    """--json, and the --format that `show` follows. Only `as_json` reaches the command."""
    return click.option(
        "--format",
        type=click.Choice(FORMATS),
        expose_value=False,
        callback=remember_format,
        metavar="NAME",
        help="Print text (the default), markdown, latex or html; or export to smtlib or coq.",
    )(json_only_option(command))


def show(result: Any, as_json: bool, output: str | None = None, **options: Any) -> None:
    if output is not None:
        result.save(output)
    if as_json:
        printed = json.dumps(result.to_json())
    else:
        from ..render import export

        printed = export(
            result, click.get_current_context().meta.get("format") or "text", **options
        )
    finish()
    print(printed)


def unused_name(stem: str, ending: str) -> str:
    """A default name for an output file, such as report.html or report-2.html. Nothing is lost."""
    names = (f"{stem}{f'-{number}' * (number > 1)}{ending}" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def show_files(paths: list[str], as_json: bool) -> None:
    from ..render.blocks import printable

    finish()
    print(json.dumps({"files": paths}) if as_json else printable(f"wrote {', '.join(paths)}"))
