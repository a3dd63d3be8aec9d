"""The options that make a Rule."""
from functools import wraps
from typing import Any

import click

from .data_options import Command


def choice(*names: str) -> dict[str, Any]:
    return {"type": click.Choice(names)}


# Each is named after its field of Rule.
OPTIONS: dict[str, tuple[str, dict[str, Any]]] = {
    "rule": ("A preset to start from. Default: textbook.", {"metavar": "PRESET"}),
    "form": ("The algorithm.", choice("primal", "dual", "batch")),
    "order": ("How rows are visited.", choice("cyclic", "restart", "stay", "random")),
    "picks": ("The rows to update on, such as 2,3,3,3.", {"metavar": "ROWS"}),
    "seed": ("For the random order. Default: 0.", {"type": int}),
    "tie": ("What a score of 0 is, or predicts.", choice("mistake", "positive", "negative")),
    "rate": ("A number, a list such as 1,1/2,1/4, or a formula such as 1/k.", {"metavar": "RATE"}),
    "start": ("w and then b, such as 5,6,0.", {"metavar": "NUMBERS"}),
    "threshold": ("Also update while y(w·x+b) is up to this.", {"metavar": "NUMBER"}),
    "bias_step": ("b's rate as a multiple of w's.", {"metavar": "NUMBER"}),
    "degree": ("Use the dual with the kernel (x·x' + offset)^degree.", {"type": int}),
    "offset": ("The kernel's offset. Default: 1.", {"metavar": "NUMBER"}),
    "epochs": ("Stop after this many epochs.", {"type": int}),
    "max_updates": ("Stop after this many updates.", {"type": int}),
}
no_bias_option = click.option("--no-bias", is_flag=True, help="Keep b at 0.")


def rule_options(command: Command) -> Command:
    """The command gets `rule`: the options that were given, as keywords for `make_rule`."""

    @wraps(command)
    def gather(no_bias: bool, **options: Any) -> Any:
        given = {name: value for name in OPTIONS if (value := options.pop(name)) is not None}
        return command(rule={**given, "bias": False} if no_bias else given, **options)

    gather = no_bias_option(gather)
    for name, (meaning, details) in reversed(OPTIONS.items()):
        gather = click.option(f"--{name.replace('_', '-')}", help=meaning, **details)(gather)
    return gather
