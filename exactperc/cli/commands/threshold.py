from typing import Any, get_args

import click

from ...checker.rule import Tie
from ..data_options import data_argument
from ..output import json_option, output_option, show


@click.command("threshold")
@data_argument
@click.option(
    "--tie",
    type=click.Choice(get_args(Tie)),
    default="positive",
    help="What a score of 0 predicts. Default: positive, that is, sign(0) = +1.",
)
@output_option
@json_option
def command(data: Any, tie: Tie, output: str | None, as_json: bool) -> None:
    """Decide if a perceptron computes a Boolean function.

    DATA may be a truth table such as 0110, a formula such as 'a & (b | ~c)', a gate, parity:N or
    majority:N. Add :pm1 for inputs of ±1 instead of 0 and 1. Every command takes these as DATA.
    """
    from ...geometry.threshold import threshold

    show(threshold(data, tie=tie), as_json, output)
