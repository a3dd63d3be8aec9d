"""What a table's first lines say of its start and its rate."""
from fractions import Fraction
from itertools import groupby, islice
from typing import Any, Iterator, Sequence

from .candidates import with_bias_step
from .cases import Case, largest
from .legality import signed
from .measuring import ZERO, simple_numbers
from .model import Start, Starts
from .naming import short
from .tables import Line

Reading = tuple[Starts, Sequence[Line]]
MOST_RATES = 6


def readings(lines: Sequence[Line], width: int) -> Iterator[Reading]:
    """A table may begin with its start, repeat a line at each visit, and count rows from 0."""
    ones = Starts(
        "start with w = 1, b = 0", lambda n: Start((*[Fraction(1)] * (n - 1), Fraction(0)))
    )
    changes = [next(same) for _, same in groupby(lines, lambda line: line.theta)]
    tables = [lines, changes][: 1 + (len(changes) < len(lines))]
    if any(line.row is not None for line in lines):
        tables += [
            [x._replace(row=None if x.row is None else x.row + 1) for x in t] for t in tables
        ]
    for table in tables:
        begins_at_zero = bool(table) and not any(table[0].theta)
        yield ZERO, table[begins_at_zero:]
        if len(table) > 1 and not begins_at_zero:
            theta, slack, _ = table[0]
            rounded = any(entry.denominator > 10 for entry in theta)
            start = Start(theta, max(slack) * rounded)
            name = f"start ({', '.join(map(short, theta))})"
            yield Starts(name, lambda _, start=start: start), table[1:]  # type: ignore[misc]
            yield ones, table


def first_steps(case: Case, start: Start, line: Line) -> Iterator[dict[str, Any]]:
    """The rates, and then the bias steps, with which some row gives the table's first update."""
    *moved, bias_moved = [float(now - before) for now, before in zip(line.theta, start.theta)]
    error = max(line.slack) + start.error + 2e-7 * largest(line.floats)
    found = [(rate, Fraction(1)) for rate in (Fraction(1), *simple_numbers(abs(bias_moved), error))]
    for *z, y in signed(case).tolist():
        size, entry = max((abs(value), place) for place, value in enumerate(z))
        rate = moved[entry] / z[entry] if size else 0
        if rate > 0 and all(abs(a - rate * b) <= 2 * error for a, b in zip(moved, z)):
            ratio = next(simple_numbers(abs(bias_moved) / rate, error / rate))
            found += [
                (r, s) for r in simple_numbers(rate, error / size) for s in (Fraction(1), ratio)
            ]
    for rate, step in islice(dict.fromkeys(pair for pair in found if pair[0]), MOST_RATES):
        yield {"rate": rate, **with_bias_step(step)}
