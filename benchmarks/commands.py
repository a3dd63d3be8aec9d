"""Reading files, and every command as a whole process."""
import sys
from pathlib import Path
from typing import Iterator

import numpy as np

import exactperc as ep

from .datasets import as_floats, doubles, planted, thousandths
from .measure import measure, measure_command, ratio, require_agreement, table, times
from .peers import FOLDER

PROGRAM = Path(sys.executable).with_name("exactperc")


def written(
    name: str, points: np.ndarray, seed: int, style: str = "%.3f", flipped: float = 0
) -> Path:
    rows = np.c_[points, planted(points, seed, flipped)]
    np.savetxt(FOLDER / name, rows, [style] * points.shape[1] + ["%d"], ",")
    return FOLDER / name


def reading(seed: int) -> None:
    def rows() -> Iterator[list[object]]:
        for name, kind, style in ("3 decimals", thousandths, "%.3f"), (
            "17 digits",
            doubles,
            "%.17g",
        ):
            path = written("read.csv", kind(seed, 100_000, 20), seed, style)
            ours = measure(lambda _: len(ep.load(path)))
            theirs = measure(lambda _: len(np.loadtxt(path, delimiter=",")))
            same = np.array_equal(np.c_[as_floats(ep.load(path))], np.loadtxt(path, delimiter=","))
            require_agreement(name, [same, True])
            yield [
                f"100000×20, {name}",
                ours.time,
                ours.memory,
                theirs.time,
                times(ratio(theirs, ours)),
            ]

    table("Reading a CSV file", ["file", "ours, s", "MB", "numpy.loadtxt, s", "ratio"], rows())


def commands(seed: int) -> None:
    written("tall.csv", thousandths(seed, 100_000, 20), seed)
    written("plane.csv", thousandths(seed, 100_000, 2), seed, flipped=0.01)
    ep.separate("xor").save(FOLDER / "xor.json")
    lines = [
        "--help",
        "check @xor.json",
        "run example-2.1",
        *(f"{command} example-2.1" for command in ("separate", "margin", "novikoff")),
        "run @tall.csv --epochs 200",
        "separate @tall.csv",
        "margin @tall.csv -o @margin.json",
        "check @margin.json",
        "novikoff @tall.csv --epochs 200",
        "hulls xor",
        "hulls @plane.csv",
        "export @xor.json -o @xor.tex",
        "plot xor -o @xor.png",
        "report example-2.1 -o @report.html",
        "report @plane.csv -o @report.html",
        "prove",
        "vectors -o @vectors.json",
    ]
    numpy = measure_command([sys.executable, "-c", "import numpy"])

    def rows() -> Iterator[list[object]]:
        yield ['`python -c "import numpy"`', numpy.time, times(1)]
        for line in lines:
            ran = measure_command([PROGRAM, *line.replace("@", f"{FOLDER}/").split()])
            require_agreement(line, [ran.answer[0] in (0, 3), True])
            yield [f"`{line.replace('@', '')}`", ran.time, times(ratio(ran, numpy))]

    table("Commands, as whole processes", ["command", "s", "against importing NumPy"], rows())
