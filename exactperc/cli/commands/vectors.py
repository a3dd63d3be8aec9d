import json

import click

from ..output import json_only_option, show_files, unused_name
from ..rule_options import rule_options


@click.command("vectors")
@rule_options
@click.option("-o", "--output", metavar="FILE", help="Default: vectors.json.")
@json_only_option
def command(rule: dict, output: str | None, as_json: bool) -> None:
    """Write test inputs with exact traces, for any language."""
    from ...data.saving import writing
    from ...testing.suite import vectors

    suite, path = vectors(**rule), output or unused_name("vectors", ".json")
    with writing(path) as file:
        file.write(json.dumps(suite).replace('{"name"', '\n{"name"') + "\n")  # one vector a line
    show_files([path], as_json)
