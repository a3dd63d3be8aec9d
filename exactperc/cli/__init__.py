"""The command line. Each command imports what it needs only when it runs, to start quickly."""
import json
import os
import sys
from importlib import import_module
from pkgutil import iter_modules

import click

from .. import __version__
from ..checker.errors import BadInput, Rejected, Undecided
from . import commands
from .output import BAD_INPUT, FAILED, UNDECIDED
from .progress import progress_bar

STATUS = {BadInput: BAD_INPUT, Rejected: FAILED, Undecided: UNDECIDED}


class Commands(click.MultiCommand):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        known = name in self.list_commands(ctx)
        return import_module(f".{name}", commands.__name__).command if known else None


@click.command(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="exactperc")
def cli() -> None:
    """Exact-arithmetic proof checking for the perceptron.

    DATA is a file, - for standard input, example-2.1, or a Boolean function: xor, and, or, nand,
    parity:N, majority:N, a truth table such as 0110, or a formula such as 'a & (b | ~c)'.

    Exit status: 0 answered or passed, 1 a check failed, 2 bad input, 3 undecided within a limit.
    """


def fail(message: str, arguments: list[str]) -> None:
    line = "".join(c if c.isprintable() else " " for c in message)
    if "--json" in arguments:
        verdict = {"valid": False, "reason": line} if arguments[0] == "check" else {}
        print(json.dumps({**verdict, "error": line}))
    print(f"exactperc: {line}", file=sys.stderr)


def status_of(arguments: list[str]) -> int:
    """Run a command. Every error of ours, and every misuse, becomes one line."""
    try:
        with cli.make_context("exactperc", list(arguments)) as context, progress_bar():
            return cli.invoke(context) or 0
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        fail(f"{error.format_message()} See --help.", arguments)
        return BAD_INPUT
    except (BadInput, Rejected, Undecided) as error:
        fail(str(error), arguments)
        return next(status for kind, status in STATUS.items() if isinstance(error, kind))
    except MemoryError:
        fail("out of memory; use less data, or lower limits", arguments)
        return UNDECIDED


def reserve_standard_output() -> None:
    """HiGHS prints from C whatever its options say. That must not get into JSON or a proof."""
    sys.stdout = open(os.dup(1), "w", encoding=sys.stdout.encoding)
    os.dup2(2, 1)


def main() -> None:
    if any(argument.startswith(("--json", "--format", "prove")) for argument in sys.argv):
        reserve_standard_output()
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[attr-defined]
    try:
        status = status_of(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exiting flushes again
        status = 141
    sys.exit(status)
