import json
from os.path import splitext

import click

from ..output import json_option, show_files
from ..progress import finish

ENDINGS = {".md": "markdown", ".tex": "latex", ".html": "html", ".smt2": "smtlib", ".v": "coq"}


@click.command("export")
@click.argument("file")
@click.option("--steps", type=click.IntRange(0), help="How many updates a trace's table shows.")
@click.option("-o", "--output", metavar="FILE", help="Write it here instead of printing it.")
@json_option
def command(file: str, steps: int | None, output: str | None, as_json: bool) -> None:
    """Check a saved file, then write it in another format.

    Without --format, the ending of the -o file decides: .md, .tex, .html, .smt2 or .v.
    """
    from ...data.saving import refuse_inputs, writing
    from ...render import export

    if output:
        refuse_inputs(output, [file])
    asked = click.get_current_context().meta["format"]
    name = asked or ENDINGS.get(splitext(output or "")[1].lower(), "text")
    content = export(file, name, steps=steps)
    if output:
        with writing(output) as target:
            target.write(content + "\n")
        show_files([output], as_json)
    else:
        finish()
        print(json.dumps({"text": content}) if as_json else content)
