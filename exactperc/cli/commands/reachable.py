from typing import Any

import click

import exactperc as ep

from ..data_options import data_argument
from ..output import json_option, show
from ..rule_options import rule_options


@click.command("reachable")
@rule_options
@data_argument
@click.option("--max-states", type=click.IntRange(1), help="Give up after this many weights.")
@json_option
def command(data: Any, rule: dict, max_states: int | None, as_json: bool) -> None:
    """List the results of all orders of picks, on small data."""
    show(ep.reachable(data, max_states=max_states, **rule), as_json)
