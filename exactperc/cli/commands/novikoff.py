from typing import Any

import click

import exactperc as ep

from ..data_options import data_argument
from ..output import ANSWERED, FAILED, json_option, output_option, show
from ..rule_options import rule_options


@click.command("novikoff")
@rule_options
@data_argument
@output_option
@json_option
def command(data: Any, rule: dict, output: str | None, as_json: bool) -> int:
    """Check a run against Novikoff's bound, step by step."""
    result = ep.novikoff(data, **rule)
    show(result, as_json, output)
    return FAILED if result.holds is False else ANSWERED
