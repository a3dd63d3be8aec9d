"""The options that make a Rule."""
from functools import wraps
from typing import Any

import click

from .data_options import Command


def choice(*names: str) -> dict[str, Any]:
    return {"type": click.Choice(names)}


PRESETS = (
    "textbook, dual, batch, sign-error, averaged, pocket, scikit-learn, scikit-learn-sparse,"
    " mlxtend or river"
)
# Each is named after its field of Rule.
OPTIONS: dict[str, tuple[str, dict[str, Any]]] = {
    "rule": (f"A preset to start from: {PRESETS}.", {"metavar": "PRESET"}),
    "form": ("The algorithm.", choice("primal", "dual", "batch")),
    "order": ("How rows are visited.", choice("cyclic", "restart", "stay", "random")),
    "picks": ("The rows to update on, such as 2,3,3,3.", {"metavar": "ROWS"}),
    "seed": ("For the random order. Default: 0.", {"type": int}),
    "generator": ("Whose shuffle to use.", choice("own", "numpy", "scikit-learn")),
    "tie": ("What a score of 0 is, or predicts.", choice("mistake", "positive", "negative")),
    "rate": ("A number, a list such as 1,1/2,1/4, or a formula such as 1/k.", {"metavar": "RATE"}),
    "start": ("w and then b, such as 5,6,0.", {"metavar": "NUMBERS"}),
    "random_start": ("Draw w with this standard deviation.", {"metavar": "NUMBER"}),
    "threshold": ("Also update while y(w·x+b) is up to this.", {"metavar": "NUMBER"}),
    "bias_step": ("b's rate as a multiple of w's.", {"metavar": "NUMBER"}),
    "degree": ("Use the dual with the kernel (x·x' + offset)^degree.", {"type": int}),
    "offset": ("The kernel's offset. Default: 1.", {"metavar": "NUMBER"}),
    "epochs": ("Stop after this many epochs.", {"type": int}),
    "max_updates": ("Stop after this many updates.", {"type": int}),
    "stop": ("When else to stop. Default: clean.", choice("clean", "epochs", "plateau", "errors")),
    "tol": ("Per row: a plateau's least gain, or the errors allowed.", {"metavar": "NUMBER"}),
    "patience": ("Epochs without that gain before a plateau. Default: 5.", {"type": int}),
    "keep": ("Also give the average or the best weights.", choice("last", "average", "pocket")),
}
no_bias_option = click.option("--no-bias", is_flag=True, help="Keep b at 0.")
strict_option = click.option("--strict", is_flag=True, help="Also fail a float tie.")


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
