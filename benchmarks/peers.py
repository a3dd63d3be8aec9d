"""The other solvers, each given the form that suits it. Writing its input is not timed."""
import shutil
import subprocess
from fractions import Fraction
from functools import cache
from importlib.util import find_spec
from math import lcm
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.optimize import linprog

import exactperc as ep
from exactperc.checker.numbers import exact

from .datasets import as_floats
from .measure import Measured, measure, measure_command

SCRATCH = TemporaryDirectory(prefix="exactperc-benchmark-")
FOLDER = Path(SCRATCH.name)


def hull_program(data: ep.Dataset) -> Path:
    """Σ λz = 0, Σ λ = 1, λ ≥ 0 in CPLEX LP: feasible exactly when the data is inseparable."""
    lines = ["Minimize", " obj: 0 x0", "Subject To"]
    for number, column in enumerate([*data.matrix.T.tolist(), [1] * len(data)]):
        if terms := [f"{entry:+} x{index}" for index, entry in enumerate(column) if entry]:
            lines += [f" c{number}:", *terms, f" = {int(number > data.features)}"]
    (path := FOLDER / "hull.lp").write_text("\n".join([*lines, "End", ""]))
    return path


def by_solution_file(command: list, limit: float, feasible: str, infeasible: str) -> Measured:
    (solution := FOLDER / "solution").unlink(missing_ok=True)
    ran = measure_command([part or solution for part in command], limit)
    written = solution.read_text() if ran.seconds and solution.exists() else ""
    separable = True if infeasible in written else False if feasible in written else None
    return Measured() if separable is None else ran._replace(answer=separable)


def qsopt(data: ep.Dataset, limit: float) -> Measured:
    command = ["esolver", "-L", "-O", None, hull_program(data)]
    return by_solution_file(command, limit, "OPTIMAL", "INFEASIBLE")


def glpk(data: ep.Dataset, limit: float) -> Measured:
    command = ["glpsol", "--xcheck", "--nopresol", "--lp", hull_program(data), "-w", None]
    return by_solution_file(command, limit, "OPTIMAL", "INFEASIBLE")


def cddlib(data: ep.Dataset, limit: float) -> Measured:
    import cdd

    def program() -> cdd.LinProg:
        matrix = cdd.Matrix([[-1, *row] for row in data.matrix.tolist()], number_type="fraction")
        matrix.obj_type, matrix.obj_func = cdd.LPObjType.MIN, [0] * (data.features + 2)
        return cdd.LinProg(matrix)

    def solve(problem: cdd.LinProg) -> bool:
        problem.solve()
        return problem.status == cdd.LPStatusType.OPTIMAL

    return measure(solve, program, limit)


def highs(data: ep.Dataset, limit: float) -> Measured:
    """The faster of the two forms, in floats, with no proof."""
    points, labels = as_floats(data)
    rows, ones = np.c_[points, np.ones(len(data))] * labels[:, None], np.ones(len(data))
    hull = {"c": 0 * ones, "A_eq": np.r_[rows.T, [ones]], "b_eq": np.r_[0 * rows[0], 1]}
    primal = {"c": 0 * rows[0], "A_ub": -rows, "b_ub": -ones, "bounds": (None, None)}
    first = measure(lambda _: linprog(**hull, method="highs").status == 2, limit=limit)
    limit = first.seconds or limit
    return fastest(
        [first, measure(lambda _: linprog(**primal, method="highs").success, limit=limit)]
    )


@cache
def cgal_program() -> Path | None:
    source, program = Path(__file__).with_name("cgal_margin.cpp"), FOLDER / "cgal_margin"
    command = [
        "g++",
        "-O2",
        "-DNDEBUG",
        "-std=c++17",
        "-w",
        source,
        "-o",
        program,
        "-lgmp",
        "-lmpfr",
    ]
    built = shutil.which("g++") and not subprocess.run(command, capture_output=True).returncode
    return program if built else None


def cgal(data: ep.Dataset, limit: float, gamma_squared: Fraction) -> Measured:
    """The faster of CGAL's modes, among those that give the right γ²."""
    scale = lcm(*{abs(row[-1]) for row in data.rows})
    rows = (" ".join(str(entry * scale // abs(row[-1])) for entry in row) for row in data.rows)
    (path := FOLDER / "rows").write_text(
        "\n".join([f"{len(data)} {data.rows.width} {scale}", *rows])
    )
    found = []
    for mode in ["gram", "tall"] if len(data) <= 5000 else ["tall"]:
        ran = measure_command([cgal_program() or "", mode, path], limit)
        if (
            ran.seconds
            and ran.answer[0] == 0
            and exact(ran.answer[1].strip(), mode) == gamma_squared
        ):
            found.append(ran._replace(answer=mode))
            limit = ran.seconds
        elif ran.seconds:
            print(f"<!-- CGAL's {mode} mode did not give the certified γ² -->")
    return fastest(found)


def fastest(results: list[Measured]) -> Measured:
    return min((r for r in results if r.seconds), key=lambda r: r.seconds or 0, default=Measured())


EXACT_SOLVERS = {
    "GLPK": (glpk, shutil.which("glpsol")),
    "QSopt_ex": (qsopt, shutil.which("esolver")),
    "cddlib": (cddlib, find_spec("cdd")),
}
