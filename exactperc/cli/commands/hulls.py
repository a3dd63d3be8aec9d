from typing import Any

import click

from ..data_options import data_argument
from ..output import ANSWERED, FAILED, json_option, output_option, show


@click.command("hulls")
@data_argument
@click.option("--witness", is_flag=True, help="Give one common point, not the whole intersection.")
@output_option
@json_option
def command(data: Any, witness: bool, output: str | None, as_json: bool) -> int:
    """Find where the convex hulls meet, or come closest."""
    from ...geometry.hulls import hulls

    result = hulls(data, witness=witness)
    show(result, as_json, output)
    return ANSWERED if result.agree else FAILED
