"""What the commands share on the way out: exit statuses, saving, and printing."""
import json
from typing import Any

import click

from .progress import finish

ANSWERED, FAILED, BAD_INPUT, UNDECIDED = range(4)

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
output_option = click.option(
    "-o", "--output", metavar="FILE", help="Save the certificate or trace."
)


def show(result: Any, as_json: bool, output: str | None = None, **options: Any) -> None:
    if output is not None:
        result.save(output)
    if as_json:
        printed = json.dumps(result.to_json())
    else:
        from ..render import as_text

        printed = as_text(result, **options)
    finish()
    print(printed)
