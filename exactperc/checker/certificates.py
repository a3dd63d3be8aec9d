"""Certificates about a data set. Each `verify` returns what it proved, or raises Rejected."""
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from math import isqrt
from typing import ClassVar

from .errors import Rejected, require
from .numbers import Vector, dot, text
from .perceptron import Perceptron
from .records import Record, to_json
from .rows import Rows
from .rule import Convention, Tie, tie_is_mistake

MAX_UPDATES = 200_000_000


def require_equal(name: str, stated: object, found: object) -> None:
    if stated != found:
        raise Rejected(f"{name} is given as {to_json(stated)}, but it is {to_json(found)}")


@dataclass(frozen=True, repr=False)
class Certificate(Record):
    kind: ClassVar[str]
    data: Rows

    def verify(self) -> str:
        raise Rejected("a certificate needs a kind")


@dataclass(frozen=True, repr=False)
class Separator(Certificate):
    """The plane w·x + b = 0 makes no mistake: every y(w·x + b) > 0, or = 0 where `tie` allows."""

    kind = "separable"
    w: tuple[Fraction, ...]
    b: Fraction
    tie: Tie = "mistake"

    def verify(self) -> str:
        require_equal("the number of weights", len(self.w), self.data.width - 1)
        theta = Vector.of([*self.w, self.b])
        for index, row in enumerate(self.data):
            score = dot(theta.integers, row)
            if score < 0 or score == 0 and tie_is_mistake(self.tie, row[-1]):
                value = text(theta.dot(self.data.z(index)))
                raise Rejected(f"row {index + 1} has y(w·x + b) = {value}, which is not positive")
        ties = "strictly" if self.tie == "mistake" else f"when a score of 0 counts as {self.tie}"
        return f"the plane separates all {len(self.data)} rows {ties}"


@dataclass(frozen=True, repr=False)
class Conflict(Certificate):
    """Σ weight·z = 0 (Farkas). So Σ weight·(θ·z) = 0 for every θ, and some row is a mistake.

    With a bias, both classes then have the same weighted mean, `point`, which is in both hulls.
    """

    kind = "inseparable"
    weights: dict[int, Fraction]
    point: tuple[Fraction, ...] | None = None
    bias: bool = True
    tie: Tie = "mistake"

    def verify(self) -> str:
        total = self.data.combination(self.weights, self.bias)
        if any(total.integers):
            rows, found = sorted(self.weights), to_json(total.fractions())
            raise Rejected(f"Σ weight·z over the rows {rows} is {found}, not zero")
        labels = {self.data.label(number - 1) for number in self.weights}
        require(any(tie_is_mistake(self.tie, y) for y in labels), "every named row may be a tie")
        if self.point is not None:
            require(self.bias, "without a bias there is no common point to state")
            require_equal("the common point", self.point, mean(self.data, self.weights, 1))
        planes = "no plane" if self.bias else "no plane through the origin"
        ties = "strictly" if self.tie == "mistake" else f"when a score of 0 counts as {self.tie}"
        return f"{planes} separates the data {ties}: {len(self.weights)} of its rows conflict"


def mean(data: Rows, weights: dict[int, Fraction], label: int) -> tuple[Fraction, ...]:
    """The weighted mean of those named rows that have `label`: a point of that class's hull."""
    own = {number: w for number, w in weights.items() if data.label(number - 1) == label}
    *entries, last = data.combination(own).integers
    return tuple(Fraction(entry, last) for entry in entries)


@dataclass(frozen=True, repr=False)
class OptimalMargin(Certificate):
    """u = (w, b) has every u·z ≥ 1, so γ ≥ 1/‖u‖. Also u = Σ m·z with m > 0 and Σ m = ‖u‖².

    Any unit v with every v·z ≥ γ then has γ‖u‖² ≤ Σ m·(v·z) = v·u ≤ ‖u‖, so γ ≤ 1/‖u‖.
    """

    kind = "margin"
    w: tuple[Fraction, ...]
    b: Fraction
    multipliers: dict[int, Fraction]
    gamma_squared: Fraction
    radius_squared: Fraction
    bound: Fraction
    bias: bool = True

    def verify(self) -> str:
        u = self.data.combination(self.multipliers, self.bias)
        require_equal("(w, b) = Σ m·z", (*self.w, self.b), u.fractions())
        norm, m = u.dot(u), Vector.of([*self.multipliers.values()])
        require_equal("‖u‖² = Σ m", Fraction(sum(m.integers), m.denominator), norm)
        require_equal("γ²", self.gamma_squared, 1 / norm)
        require_equal("R²", self.radius_squared, radius_squared(self.data, self.bias))
        require_equal("the bound (R/γ)²", self.bound, self.radius_squared * norm)
        self.verify_scores(u)
        return "the margin γ is attained and no plane does better; R² and (R/γ)² are right"

    def verify_scores(self, u: Vector) -> None:
        """Every u·z ≥ 1. Most rows show it with u cut to its leading bits."""
        reach = isqrt(int(self.data.width * self.radius_squared)) + 1  # ‖z‖₁ ≤ √width·R
        cut = max(0, u.denominator.bit_length() - reach.bit_length() - 12)
        leading = [entry >> cut for entry in u.integers]  # each is off by less than 2^cut
        enough = (u.denominator >> cut) + 1 + reach
        for index, row in enumerate(self.data):
            q = abs(row[-1])
            if dot(leading, row) < enough * q and dot(u.integers, row) < u.denominator * q:
                score = text(u.dot(self.data.z(index)))
                raise Rejected(f"row {index + 1} has y(w·x + b) = {score}, which is below 1")


def radius_squared(data: Rows, bias: bool) -> Fraction:
    """R² = max ‖z‖²."""
    top, bottom = 0, 1
    for row in data:
        norm, square = dot(row, row), row[-1] ** 2
        if norm * bottom > top * square:
            top, bottom = norm, square
    return Fraction(top, bottom) - (not bias)


@dataclass(frozen=True, repr=False)
class NovikoffBound(OptimalMargin):
    """The first `updates` updates of `rule` obey both inequalities of Novikoff's proof.

    After K rows have been added: θ·u ≥ θ₀·u + Kη and ‖θ‖² ≤ ‖θ₀‖² + Kη²ρ, where ρ = R² for the
    textbook rule. With c = ηρ they give 0 ≤ ‖θ − cu‖² ≤ ‖θ₀ − cu‖² − Kη²ρ, which bounds K.
    """

    kind = "novikoff"
    rule: Convention = Convention()
    updates: int = 0
    update_bound: Fraction = Fraction(0)

    def verify(self) -> str:
        super().verify()
        require(0 <= self.updates <= MAX_UPDATES, f"updates must be from 0 to {MAX_UPDATES:,}")
        eta, rho, bound = novikoff_terms(self, self.rule)
        require_equal("the bound on updates", self.update_bound, bound)
        run = Perceptron(self.data, self.rule, gram=gram_is_faster(self.data, self.updates))
        u, added = Vector.of([*self.w, self.b]), 0
        progress, growth = run.theta.dot(u), run.theta.dot(run.theta)
        for update in islice(run.updates(), self.updates):
            added += len(update.indices)
            require(run.theta.dot(u) >= progress + added * eta, f"θ·u lags at update {run.count}")
            limit = growth + added * eta**2 * rho
            require(run.theta.dot(run.theta) <= limit, f"‖θ‖² is too large at update {run.count}")
        require_equal("the number of updates", self.updates, run.count)
        require(added <= bound, f"{added} rows were added, which is past the bound")
        return f"the margin is optimal, and the first {run.count} updates obey Novikoff's bounds"


def novikoff_terms(margin: OptimalMargin, rule: Convention) -> tuple[Fraction, Fraction, Fraction]:
    """η, ρ and the bound ‖θ₀ − ηρu‖²/(η²ρ), which is (R/γ)² for the textbook rule from zero."""
    eta = rule.fixed_rate
    if eta is None or rule.has_kernel or rule.bias_step != 1 or rule.bias != margin.bias:
        raise Rejected("Novikoff's bound needs one fixed rate for w and b, and no kernel")
    most_rows = len(margin.data) if rule.form == "batch" else 1
    rho = most_rows * margin.radius_squared + 2 * rule.threshold / eta
    gap = rule.first_theta(margin.data.width).plus(-eta * rho, Vector.of([*margin.w, margin.b]))
    return eta, rho, gap.dot(gap) / (eta**2 * rho)


def gram_is_faster(data: Rows, updates: int) -> bool:
    return len(data) <= min(8 * data.width, 2000) and len(data) ** 2 < updates
