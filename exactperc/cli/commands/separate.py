from typing import Any

import click

import exactperc as ep

from ..data_options import data_argument
from ..output import json_option, output_option, show
from ..rule_options import no_bias_option


@click.command("separate")
@data_argument
@no_bias_option
@click.option(
    "--method",
    type=click.Choice(["auto", "linprog", "nearest", "exact"]),
    default="auto",
    help="The search. Whichever it is, the checker confirms the answer.",
)
@click.option("--pairs", is_flag=True, help="Try every pair of classes, and each against the rest.")
@output_option
@json_option
def command(
    data: Any, no_bias: bool, method: Any, pairs: bool, output: str | None, as_json: bool
) -> None:
    """Find a separating plane, or rows that prove there is none."""
    from ...geometry.pairs import separate_classes

    decide: Any = separate_classes if pairs else ep.separate
    show(decide(data, bias=not no_bias, method=method), as_json, output)
