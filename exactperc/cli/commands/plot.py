from typing import Any

import click

from ..data_options import reading_options
from ..output import json_only_option, show_files, unused_name
from ..rule_options import rule_options


@click.command("plot")
@rule_options
@click.argument("data", required=False)
@reading_options
@click.option(
    "--kind",
    type=click.Choice(["hulls", "updates", "moves", "squeeze", "losses"]),
    help="The picture. Default: hulls, or updates for a GIF. The losses need no DATA.",
)
@click.option("--update", type=int, metavar="K", help="The one update to show.")
@click.option("-o", "--output", metavar="FILE", help="A .png, .svg, .pdf or animated .gif file.")
@json_only_option
def command(
    data: Any, rule: dict, kind: str | None, update: int | None, output: str | None, as_json: bool
) -> None:
    """Draw the hulls, the updates, the squeeze or the losses."""
    if data is None and kind != "losses":
        raise click.UsageError("Missing argument 'DATA'.")
    from ...render.pictures import plot

    path = output or unused_name(kind or "hulls", ".png")
    plot(data, kind, update=update, save=path, **rule)
    show_files([path], as_json)
