from typing import Any

import click

import exactperc as ep

from ..data_options import data_argument
from ..output import ANSWERED, UNDECIDED, json_option, output_option, show
from ..rule_options import rule_options


@click.command("run")
@rule_options
@data_argument
@click.option("--steps", type=click.IntRange(0), help="How many updates the table shows.")
@output_option
@json_option
def command(data: Any, rule: dict, steps: int | None, output: str | None, as_json: bool) -> int:
    """Run the perceptron exactly, to convergence, a cycle or a limit."""
    trace = ep.run(data, **rule)
    show(trace, as_json, output, steps=steps)
    cut_short = trace.may_converge and not trace.separates and trace.rule.stop == "clean"
    return UNDECIDED if cut_short else ANSWERED
