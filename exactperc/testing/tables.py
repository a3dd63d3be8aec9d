"""A table of w and b after each update, as people print them."""
import re
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple, Sequence

from ..checker.errors import BadInput
from ..data.loading import text_table
from ..data.numbers import number
from .cases import largest
from .printed import DECIMAL, digits_of, places_of, slack_of

ROLES = {
    "b": re.compile(r"b|bias|intercept"),
    "w": re.compile(r"(w|weights?|theta|θ|coef)[0-9]*"),
    "row": re.compile(r"rows?|i|idx|index|point|sample|example"),
}


class Line(NamedTuple):
    theta: tuple[Fraction, ...]
    slack: Sequence[float]
    row: int | None = None  # as written, counting from 0 or from 1

    @property
    def floats(self) -> list[float]:
        return [*map(float, self.theta)]


def role_of(name: str) -> str | None:
    plain = re.sub(r"[\W_]", "", name.casefold())
    return next((role for role, pattern in ROLES.items() if pattern.fullmatch(plain)), None)


def entries(cell: str) -> list[str]:
    """One cell may hold a whole vector, such as [3. 3.] or (3, 3)."""
    if cell.startswith(("[", "(")):
        return cell.strip("[]()").replace(",", " ").split()
    return [cell.replace(",", ".")]


def layout(
    names: list[str] | None, first: list[str], features: int
) -> tuple[list[int], int | None]:
    """The columns of w and then b, and that of the row."""
    width = features + 1
    if names is None:
        if (count := sum(map(len, map(entries, first)))) not in (width, width + 1):
            raise BadInput(
                f"it has {count} columns for {features} weights and b; add a header such as"
                " epoch,row,w1,w2,b"
            )
        return list(range(count - width, len(first))), None
    roles = [*map(role_of, names)]
    w, b, row = ([n for n, own in enumerate(roles) if own == role] for role in ("w", "b", "row"))
    if not b and len(w) == width and names[w[0]].strip("]) ").endswith("0"):
        w, b = w[1:], w[:1]
    if not w and b:  # the weights bear the features' names, and stand just before b
        w = list(range(max(0, b[0] - features), b[0]))
    if sum(len(entries(first[n])) for n in w + b) != width or len(b) > 1:
        raise BadInput(f"its header must name {features} weights and the bias, as in w1,w2,b")
    return w + b, row[0] if row else None


def row_number(cell: str) -> int | None:
    match = re.fullmatch(r"x?_?([0-9]{1,9})(?:\.0)?", cell)
    return int(match[1]) if match else None


def with_slack(cells: list[list[str]]) -> list[list[float]]:
    """The most places and digits anywhere show how the table was rounded, if it has any."""
    parsed = [[Decimal(c) if DECIMAL.fullmatch(c) else None for c in row] for row in cells]
    decimals = [cell for row in parsed for cell in row if cell is not None]
    places, digits = (max(map(count, decimals), default=0) for count in (places_of, digits_of))
    return [
        [slack_of(cell, places, digits) if places > 0 and cell is not None else 0.0 for cell in row]
        for row in parsed
    ]


def read_table(content: Any, source: Any, features: int) -> list[Line]:
    table = text_table(content, header=False)
    rows, lines, names = list(table), list(table.lines), None
    if any(map(role_of, rows[0])):
        names = rows.pop(0)
        del lines[0]
    if not rows:
        return []
    try:
        columns, row_column = layout(names, rows[0], features)
    except BadInput as error:
        raise BadInput(f"{source}: {error}") from None
    cells = [[entry for column in columns for entry in entries(row[column])] for row in rows]
    thetas = []
    for line, own in zip(lines, cells):
        thetas.append(tuple(number(cell, f"{source}, line {line}") for cell in own))
        if len(own) != features + 1 or largest(thetas[-1]) > 10**100:
            raise BadInput(f"{source}, line {line}: give {features + 1} numbers below 1e100")
    named = [None if row_column is None else row_number(row[row_column]) for row in rows]
    return [*map(Line, thetas, with_slack(cells), named)]
