"""Certificates as SMT-LIB 2. A script denies that our numbers meet their conditions: expect unsat.

The data is written out, and the solver does all the arithmetic. A wrong number makes it sat.
"""
from fractions import Fraction
from typing import Any, Iterable, Iterator, Sequence

from ..checker.certificates import Certificate, Conflict, OptimalMargin, Separator
from ..checker.hulls import ClosestPair, Intersection
from ..checker.numbers import text
from ..checker.rule import tie_is_mistake

Terms = Sequence[str]


def real(number: Fraction | int) -> str:
    size = f"{text(abs(number.numerator))}.0"
    size = size if number.denominator == 1 else f"(/ {size} {text(number.denominator)}.0)"
    return f"(- {size})" if number < 0 else size


def apply(operator: str, operands: Iterable[str]) -> str:
    first, *rest = operands
    return f"({operator} {' '.join([first, *rest])})" if rest else first


def dot(left: Terms, right: Terms) -> str:
    return apply("+", (f"(* {a} {b})" for a, b in zip(left, right)))


class Script:
    """The definitions so far. Row i is the point xi_1, xi_2, … with the label yi."""

    def __init__(self, certificate: Certificate) -> None:
        self.data, self.lines = certificate.data, list[str]()
        self.points: dict[int, Terms] = {}

    def define(self, name: str, value: Fraction | int | str) -> str:
        term = value if isinstance(value, str) else real(value)
        self.lines.append(f"(define-fun {name} () Real {term})")
        return name

    def vector(self, name: str, entries: Iterable[Fraction | str]) -> list[str]:
        return [self.define(f"{name}{j}", entry) for j, entry in enumerate(entries, start=1)]

    def weights(self, name: str, weights: dict[int, Fraction]) -> dict[int, str]:
        return {number: self.define(f"{name}{number}", m) for number, m in weights.items()}

    def x(self, number: int) -> Terms:
        if number not in self.points:
            self.points[number] = self.vector(f"x{number}_", self.data.point(number - 1))
            self.define(f"y{number}", self.data.label(number - 1))
        return self.points[number]

    def z(self, number: int, bias: bool = True) -> Terms:
        return [f"(* y{number} {entry})" for entry in (*self.x(number), real(int(bias)))]

    def rows(self, label: int | None = None) -> list[int]:
        return [i + 1 for i in range(len(self.data)) if label in (None, self.data.label(i))]

    def in_hull(self, point: Terms, weights: dict[int, str], label: int) -> Iterator[str]:
        """The point is the weighted mean of those named rows that have this label."""
        own = {n: m for n, m in weights.items() if self.data.label(n - 1) == label}
        yield from (f"(> {m} 0.0)" for m in own.values())
        for entry, column in zip(point, zip(*map(self.x, own))):
            yield f"(= (* {apply('+', own.values())} {entry}) {dot([*own.values()], column)})"


def separable(script: Script, plane: Separator) -> Iterator[str]:
    theta = [*script.vector("w", plane.w), script.define("b", plane.b)]
    for number in script.rows():
        sign = ">" if tie_is_mistake(plane.tie, plane.data.label(number - 1)) else ">="
        yield f"({sign} {dot(theta, script.z(number))} 0.0)"


def inseparable(script: Script, conflict: Conflict) -> Iterator[str]:
    theta = [*(f"w{j}" for j in range(1, conflict.data.width)), "b"]
    script.lines += [f"(declare-const {name} Real)" for name in theta]
    weights = script.weights("m", conflict.weights)
    scores = [script.define(f"score{n}", dot(theta, script.z(n, conflict.bias))) for n in weights]
    yield from (f"(> {m} 0.0)" for m in weights.values())
    yield f"(= {dot([*weights.values()], scores)} 0.0)"
    if conflict.tie != "mistake":  # a row of the other class must be strictly right
        sign = "<" if conflict.tie == "positive" else ">"
        yield apply("or", (f"({sign} y{number} 0.0)" for number in weights))
    if conflict.point is not None:
        point = script.vector("point", conflict.point)
        yield from script.in_hull(point, weights, 1)
        yield from script.in_hull(point, weights, -1)


def margin(script: Script, best: OptimalMargin) -> Iterator[str]:
    u, weights = script.vector("u", [*best.w, best.b]), script.weights("m", best.multipliers)
    for name in "gamma_squared", "radius_squared", "bound":
        script.define(name, getattr(best, name))
    rows = {number: script.z(number, best.bias) for number in script.rows()}
    yield from (f"(>= {dot(u, z)} 1.0)" for z in rows.values())
    yield from (f"(> {m} 0.0)" for m in weights.values())
    for entry, column in zip(u, zip(*(rows[number] for number in weights))):
        yield f"(= {entry} {dot([*weights.values()], column)})"
    yield f"(= {script.define('norm', dot(u, u))} {apply('+', weights.values())})"
    yield "(= (* gamma_squared norm) 1.0)"
    lengths = script.vector("length", (dot(z, z) for z in rows.values()))
    yield from (f"(<= {length} radius_squared)" for length in lengths)
    yield apply("or", (f"(= {length} radius_squared)" for length in lengths))
    yield "(= (* bound gamma_squared) radius_squared)"


def closest_pair(script: Script, pair: ClosestPair) -> Iterator[str]:
    p, q, w = (script.vector(name, getattr(pair, name)) for name in "pqw")
    weights = script.weights("m", pair.weights)
    yield from (f"(= {entry} (- {a} {b}))" for entry, a, b in zip(w, p, q))
    yield f"(= {script.define('distance_squared', pair.distance_squared)} {dot(w, w)})"
    yield "(> distance_squared 0.0)"
    yield f"(= (* 2.0 {script.define('b', pair.b)}) (- {dot(q, q)} {dot(p, p)}))"
    for label, point, sign in (1, p, ">="), (-1, q, "<="):
        yield from script.in_hull(point, weights, label)
        own = (m for number, m in weights.items() if pair.data.label(number - 1) == label)
        yield f"(= {apply('+', own)} 1.0)"
        level = script.define(f"level_{point[0][0]}", dot(w, point))
        yield from (f"({sign} {dot(w, script.x(n))} {level})" for n in script.rows(label))


def intersection(script: Script, whole: Intersection) -> Iterator[str]:
    for k, (vertex, shares) in enumerate(zip(whole.vertices, whole.weights), start=1):
        point, weights = script.vector(f"v{k}_", vertex), script.weights(f"m{k}_", shares)
        yield from script.in_hull(point, weights, 1)
        yield from script.in_hull(point, weights, -1)
    for label, name in (1, "positive"), (-1, "negative"):
        for k, numbers in enumerate(getattr(whole, f"{name}_sides"), start=1):
            side = script.vector(f"{name}{k}_", numbers)
            yield from (f"(>= {dot(side, [*script.x(n), '1.0'])} 0.0)" for n in script.rows(label))


MARGIN = "u scores every z at least 1, and u = sum m z with sum m = |u|^2, so gamma = 1/|u|"
KINDS: dict[str, tuple[Any, str]] = {
    "separable": (separable, "the plane (w, b) makes no mistake"),
    "inseparable": (inseparable, "for every (w, b), the scores times m > 0 add up to 0"),
    "margin": (margin, MARGIN),
    "novikoff": (margin, f"{MARGIN}.\n; The run itself is not replayed here"),
    "closest-pair": (closest_pair, "p and q lie in the hulls, and no row lies between them"),
    "intersection": (
        intersection,
        "each vertex lies in both hulls, and each half-space holds its class.\n"
        "; That no vertex is missing, the dimension and the volume are not tested here",
    ),
}


def script(certificate: Certificate) -> str:
    conditions_of, claim = KINDS[certificate.kind]
    conditions = dict.fromkeys(conditions_of(made := Script(certificate), certificate))
    opening = [f"; unsat means: {claim}.", "(set-logic QF_NRA)"]
    denial = ["(assert (not (and", *(f"  {condition}" for condition in conditions), "  true)))"]
    return "\n".join([*opening, *made.lines, *denial, "(check-sat)"])
