from typing import Any

import click

from ..data_options import data_argument
from ..output import ANSWERED, FAILED, json_option, show
from ..rule_options import rule_options, strict_option


@click.command("compare")
@rule_options
@data_argument
@click.argument("trace")
@strict_option
@json_option
def command(data: Any, trace: str, rule: dict, strict: bool, as_json: bool) -> int:
    """Find the first wrong step of a trace that you have.

    TRACE is a file saved by run -o, or a CSV table of w and b after each update. Any sound
    convention passes, unless --rule or another rule option says which.
    """
    from ...testing.comparing import compare

    show(found := compare(data, trace, strict=strict, **rule), as_json)
    return ANSWERED if found else FAILED
