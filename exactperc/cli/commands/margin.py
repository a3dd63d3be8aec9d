from typing import Any

import click

import exactperc as ep

from ..data_options import data_argument
from ..output import json_option, output_option, show
from ..rule_options import no_bias_option


@click.command("margin")
@data_argument
@no_bias_option
@output_option
@json_option
def command(data: Any, no_bias: bool, output: str | None, as_json: bool) -> None:
    """Find the exact optimal margin γ, R and the bound (R/γ)²."""
    show(ep.margin(data, bias=not no_bias), as_json, output)
