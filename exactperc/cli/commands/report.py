from typing import Any

import click

from ..data_options import data_argument
from ..output import json_only_option, show_files, unused_name
from ..rule_options import rule_options


@click.command("report")
@rule_options
@data_argument
@click.option("-o", "--output", metavar="FILE", help="The page to write. Default: report.html.")
@json_only_option
def command(data: Any, rule: dict, output: str | None, as_json: bool) -> None:
    """Write a page: will it converge, and if not, why?"""
    from ...render.report import report

    path = output or unused_name("report", ".html")
    report(data, path, **rule)
    show_files([path], as_json)
