import ast
from typing import Any

import click

from ...checker.errors import BadInput
from ..data_options import reading_options
from ..output import ANSWERED, FAILED, json_option, show
from ..rule_options import rule_options, strict_option

ROUTES = "fit", "partial_fit", "sparse", "learn_one", "learn_many"


def setting(given: str) -> tuple[str, Any]:
    name, equals, value = given.partition("=")
    if not equals or not name.isidentifier():
        raise BadInput(f"--set takes NAME=VALUE, such as tol=None, not {given[:40]!r}")
    try:
        parsed = ast.literal_eval(value[:1000])
    except (ValueError, SyntaxError, MemoryError, TypeError):
        return name, value
    return name, parsed if parsed is None or isinstance(parsed, (int, float, str)) else value


@click.command("test")
@click.argument("subjects", nargs=-1, metavar="SUBJECT...")
@click.option("--command", "commands", multiple=True, help="A program, in any language.")
@click.option("--name", help="The name to test in each file that is given without one.")
@click.option(
    "--set", "settings", multiple=True, metavar="NAME=VALUE", help="A subject's argument."
)
@click.option("--via", type=click.Choice(ROUTES), help="Train an estimator in this way alone.")
@click.option("--labels", type=click.Choice(["0/1"]), help="Give the subject these labels.")
@strict_option
@click.option("--inputs", type=int, help="How many inputs to generate. Default: up to 100.")
@click.option("--input-seed", default=0, help="For the generated inputs. Default: 0.")
@click.option("--timeout", default=5.0, help="Seconds for each call. Default: 5.")
@click.option(
    "--jobs", type=click.IntRange(1), help="Subjects at once. Default: one for each core."
)
@rule_options
@click.option("--data", metavar="DATA", help="Also test on this data.")
@reading_options
@click.option("-o", "--output", metavar="FILE", help="Save a line for each, as .csv or .json.")
@json_option
def command(
    subjects: tuple[str, ...],
    commands: tuple[str, ...],
    name: str | None,
    settings: tuple[str, ...],
    jobs: int | None,
    rule: dict,
    output: str | None,
    as_json: bool,
    **options: Any,
) -> int:
    """Name a perceptron's convention, or its fault.

    A SUBJECT is file.py:name or module:name. Any sound convention passes, unless --rule or another
    rule option says which. Subjects run with your rights: this is no sandbox.
    """
    from ...data.saving import refuse_inputs
    from ...testing.batch import diagnose_all
    from ...testing.hosting import split
    from ...testing.plan import Plan
    from ...testing.runners import Command, files_of

    named = [f"{spec}:{name}" if name and not split(spec)[1] else spec for spec in subjects]
    if not (named := named + [*map(Command, commands)]):
        raise BadInput("give a subject, as file.py:name or module:name, or give --command")
    plan = Plan(rule, settings=dict(map(setting, settings)), **options)
    inputs = [getattr(plan.data, "source", None), *(f for spec in named for f in files_of(spec))]
    if output:
        refuse_inputs(output, inputs)
    found = diagnose_all(named, plan, jobs)
    if output:
        found.save(output, inputs)
    show(found if len(named) > 1 else found.findings[0], as_json)
    return ANSWERED if found else FAILED
