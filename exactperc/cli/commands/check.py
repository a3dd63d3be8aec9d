import json
from typing import Any

import click

import exactperc as ep

from ..data_options import reading_options
from ..output import ANSWERED, FAILED, json_only_option
from ..progress import finish


@click.command("check")
@click.argument("file")
@click.option("--data", metavar="DATA", help="Also confirm that FILE is about this data.")
@reading_options
@json_only_option
def command(file: str, data: Any, as_json: bool) -> int:
    """Verify a saved certificate, or replay a saved trace."""
    verdict = ep.check(file, data)
    finish()
    line = f"{'valid' if verdict else 'rejected'}: {verdict.reason}"
    print(json.dumps(verdict._asdict()) if as_json else line)
    return ANSWERED if verdict else FAILED
