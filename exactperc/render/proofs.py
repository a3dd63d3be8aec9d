"""Certificates as a person would write them out."""
from fractions import Fraction
from typing import Iterable, Iterator

from ..checker.certificates import Conflict, OptimalMargin, Separator
from ..checker.numbers import Vector, text
from ..checker.rows import Rows
from ..checker.rule import tie_is_mistake
from .blocks import Block, Facts, Math, Table, Text, prose
from .numbers import brief, counted, datum, figure, linear, root, subscript, vector

MOST_FEATURES, MOST_ROWS = 6, 16  # that a proof writes out
MOST_LISTED = 12  # weights in a sentence
TIES = {"positive": "sign(0) = +1", "negative": "sign(0) = −1"}


def row_table(data: Rows, numbers: Iterable[int], *columns: tuple[Text, list[str]]) -> Table:
    """Rows with their points, if those are short, and with further columns of mathematics."""
    indices = [number - 1 for number in numbers]
    own: list[tuple[Text, list[str]]] = [(Math("y"), [f"{data.label(i):+}" for i in indices])]
    if data.width - 1 <= MOST_FEATURES:
        own.insert(0, (Math("x"), [vector(data.point(i), datum) for i in indices]))
    names, cells = zip(*own, *columns)
    rows: list[list[Text]] = [
        [str(index + 1), *map(Math, row)] for index, row in zip(indices, zip(*cells))
    ]
    return Table(["row", *names], rows)


def weights_and_bias(w: Iterable[Fraction], b: Fraction) -> Facts:
    return Facts([(Math("w"), Math(vector(w, text))), (Math("b"), Math(text(b)))])


def separator(certificate: Separator) -> Iterator[Block]:
    data, w, b = certificate.data, certificate.w, certificate.b
    if certificate.tie == "mistake":
        yield prose("Separable (certified): every row has $y(w·x + b) > 0$.")
    else:
        yield prose(
            f"Every row has $sign(w·x + b) = y$, with ${TIES[certificate.tie]}$ (certified)."
        )
    yield weights_and_bias(w, b)
    if len(data) <= MOST_ROWS:
        theta = Vector.of([*w, b])
        scores = [brief(theta.dot(data.z(index))) for index in range(len(data))]
        yield row_table(data, range(1, len(data) + 1), (Math("y(w·x + b)"), scores))


def score_of(data: Rows, number: int, bias: bool) -> str:
    """y(w·x + b) for one row, with w and b unknown."""
    names = [*(f"w{subscript(j)}" for j in range(1, data.width)), "b"]
    return linear(zip(data.z(number - 1, bias).fractions(), names), datum)


def conflict(certificate: Conflict) -> Iterator[Block]:
    data, weights, bias, tie = (getattr(certificate, n) for n in ("data", "weights", "bias", "tie"))
    g = "w·x + b" if bias else "w·x"
    right = f"$y({g}) > 0$" if tie == "mistake" else f"$sign({g}) = y$, where ${TIES[tie]}$,"
    yield prose(
        f"Suppose that a plane{' through the origin' * (not bias)} had {right} on every row. Then"
        f" it would meet the {'inequality' if len(weights) == 1 else 'inequalities'} of"
        f" {counted(len(weights), 'row')}:"
    )
    multipliers = "multiplier", [brief(weight) for weight in weights.values()]
    scores = [score_of(data, n, bias) for n in weights] if data.width <= MOST_FEATURES + 1 else []
    if scores:
        signs = [">" if tie_is_mistake(tie, data.label(n - 1)) else "≥" for n in weights]
        inequalities = [f"{score} {sign} 0" for score, sign in zip(scores, signs)]
        yield row_table(data, weights, ("inequality", inequalities), multipliers)
    else:
        yield row_table(data, weights, multipliers)
    strict = "" if tie == "mistake" else " One at least is strict, so the sum is too."
    yield prose(f"Multiply each by its multiplier, and add them.{strict}")
    total = linear(zip(weights.values(), (f"({score})" for score in scores)))
    yield Math(
        f"{total} > 0" if scores and len(total) < 90 else f"Σ mᵢyᵢ({g.replace('x', 'xᵢ')}) > 0"
    )
    yield prose("Every unknown cancels, which leaves $0 > 0$. So there is no such plane.")
    if certificate.point is not None:
        yield prose(f"The hulls of the two classes meet at ${vector(certificate.point)}$.")


def weighted_rows(weights: dict[int, Fraction], letter: str) -> str:
    return linear((weight, f"{letter}{subscript(number)}") for number, weight in weights.items())


def optimal_margin(best: OptimalMargin) -> Iterator[Block]:
    figures = {
        "γ²": figure(best.gamma_squared),
        "γ": Math(root(best.gamma_squared)),
        "R²": figure(best.radius_squared),
        "(R/γ)²": figure(best.bound),
    }
    yield Facts([(Math(name), value) for name, value in figures.items()])
    u, mixture = f"u = {vector([*best.w, best.b])}", weighted_rows(best.multipliers, "z")
    if len(best.w) > MOST_LISTED:
        u, mixture = "u", "Σ mᵢzᵢ"
    yield prose(
        f"Write $zᵢ = yᵢ(xᵢ, {int(best.bias)})$ for row $i$. The vector ${u}$ has every $u·zᵢ ≥ 1$,"
        " so $γ ≥ 1/‖u‖$. It is also a positive combination of"
        f" {counted(len(best.multipliers), 'row')}, with multipliers that add up to $‖u‖²$:"
    )
    yield Math(f"u = {mixture}")
    yield prose(
        "A unit vector $v$ with every $v·zᵢ ≥ γ$ then has $γ‖u‖² ≤ v·u ≤ ‖u‖$. So no plane does"
        " better, and $γ = 1/‖u‖$."
        + " --json and -o give $u$ and the multipliers." * (len(best.w) > MOST_LISTED)
    )
