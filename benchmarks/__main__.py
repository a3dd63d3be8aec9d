"""Time exactperc and its peers side by side, and print Markdown tables."""
import platform
import secrets
from pathlib import Path

import click

import exactperc as ep

from . import commands, datasets, hulls, runs, scale, solvers, subjects

SECTIONS = (
    "runs",
    "verdicts",
    "margins",
    "reading",
    "commands",
    "hulls",
    "subjects",
    "scale",
    "slow",
)


@click.command(help=__doc__)
@click.argument("sections", nargs=-1, type=click.Choice(SECTIONS))
@click.option("--data", type=click.Path(True, False, path_type=Path), help="A folder of CSV files.")
@click.option("--seed", type=int, help="For the generated data. Default: a new one.")
@click.option("--limit", default=40.0, show_default=True, help="Seconds that a peer may take.")
def main(sections: tuple[str, ...], data: Path | None, seed: int | None, limit: float) -> None:
    seed = secrets.randbelow(10**6) if seed is None else seed
    print(f"Seed {seed}; Python {platform.python_version()} on {platform.machine()}; one thread.")
    sets = {**datasets.from_folder(data), **datasets.bundled(), **datasets.synthetic(seed)}
    for rows in 50, 5000:  # imports and compiles, for both widths of float
        ep.novikoff(datasets.generated(seed, rows, 20))
        ep.run(datasets.generated(seed, rows, 20), engine="compiled", epochs=9)
    work = {
        "runs": lambda: runs.runs(sets, seed),
        "verdicts": lambda: solvers.verdicts(sets, limit),
        "margins": lambda: solvers.margins(sets, limit),
        "reading": lambda: commands.reading(seed),
        "commands": lambda: commands.commands(seed),
        "hulls": lambda: hulls.hulls(seed),
        "subjects": lambda: subjects.subjects(seed),
        "scale": lambda: scale.scale(seed),
        "slow": lambda: scale.slow_paths(sets, seed),
    }
    for section in sections or SECTIONS:
        work[section]()


main()
