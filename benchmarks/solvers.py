"""Certified verdicts and exact margins, beside the exact solvers and HiGHS."""
from fractions import Fraction
from statistics import geometric_mean
from typing import Iterator

import exactperc as ep

from . import peers
from .datasets import Maker, size
from .measure import Measured, measure, ratio, require_agreement, table, times


def against(theirs: Measured, ours: Measured, limit: float, hard: list[float]) -> str:
    """The ratio. A peer that ran out of time counts as if it had answered at the limit."""
    factor = ratio(theirs if theirs.seconds else Measured(seconds=limit), ours)
    if factor and (theirs.seconds or limit) > 0.5:
        hard.append(factor)
    return "over " * (not theirs.seconds) + times(factor)


def mean_of(hard: list[float]) -> None:
    if hard:
        print(f"\nGeometric mean where the peer needs over 0.5 s: {times(geometric_mean(hard))}")


def verdicts(sets: dict[str, Maker], limit: float) -> None:
    installed = {name: solver for name, (solver, found) in peers.EXACT_SOLVERS.items() if found}
    for name in peers.EXACT_SOLVERS.keys() - installed.keys():
        print(f"\n{name} is not installed.")
    hard: list[float] = []

    def rows() -> Iterator[list[object]]:
        for name, make in sets.items():
            ours, data = measure(lambda data: ep.separate(data).separable, make), make()
            best, winner, floats = Measured(), "", peers.highs(data, limit)
            for peer, solver in installed.items():  # each need only beat the best so far
                result = solver(data, best.seconds or limit)
                require_agreement(f"{name}, {peer}", [ours.answer, result.answer])
                if result.seconds and peers.fastest([best, result]) is result:
                    best, winner = result, peer
            wrong = " (wrong)" * (floats.answer not in (None, ours.answer))
            factor = against(best, ours, limit, hard) if installed else "-"
            theirs = (
                f"{best.time} {winner}",
                factor,
                floats.time + wrong,
                times(ratio(floats, ours)),
            )
            yield [
                name,
                size(data),
                "yes" if ours.answer else "no",
                ours.time,
                ours.memory,
                *theirs,
            ]

    header = (
        "data",
        "size",
        "separable",
        "ours, s",
        "MB",
        "best exact, s",
        "ratio",
        "HiGHS, s",
        "ratio",
    )
    table("Certified separability", header, rows())
    mean_of(hard)


def margins(sets: dict[str, Maker], limit: float) -> None:
    if not (installed := peers.cgal_program()):
        print("\nCGAL is not installed.")
    hard: list[float] = []

    def rows() -> Iterator[list[object]]:
        for name, make in sets.items():
            ours = measure(lambda data: ep.margin(data).gamma_squared.as_integer_ratio(), make)
            if ours.answer[0]:
                data, gamma_squared = make(), Fraction(*ours.answer)
                theirs = peers.cgal(data, limit, gamma_squared) if installed else Measured()
                factor = against(theirs, ours, limit, hard) if installed else "-"
                mode = f"{theirs.time} {theirs.answer or ''}"
                yield [name, size(data), ours.time, ours.memory, mode, factor]

    table("Exact γ²", ["data", "size", "ours, s", "MB", "CGAL, s", "ratio"], rows())
    mean_of(hard)
