"""Novikoff's squeeze, and the losses."""
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple, Sequence

import numpy as np

from ...checker.certificates import NovikoffBound, novikoff_terms
from ...checker.errors import BadInput
from ...checker.numbers import Vector
from ...perceptron.novikoff import Novikoff
from ...perceptron.trace import Trace
from ..numbers import WIDE
from .marks import COLOURS, GREEN, INK, PURPLE, finish, short

MOST_SAMPLES, MOST_DOTS = 120, 40


def wide(number: Fraction) -> Decimal:
    """A decimal with no limit on its exponent."""
    return WIDE.divide(*number.as_integer_ratio())


class Squeeze(NamedTuple):
    """The four terms of the chain, from the least to the greatest, after `added` rows."""

    added: list[int]
    terms: list[list[Decimal]]


def squeeze(trace: Trace, best: NovikoffBound) -> Squeeze:
    eta, rho, _ = novikoff_terms(best, best.rule)
    u, gamma = Vector.of([*best.w, best.b]), wide(best.gamma_squared).sqrt()
    theta = start = best.rule.first_theta(trace.data.rows.width)
    early, late = (
        space(1, max(trace.updates, 1), MOST_SAMPLES) for space in (np.geomspace, np.linspace)
    )
    numbers = sorted({0, *(min(round(k), trace.updates) for k in (*early, *late))})
    found = Squeeze([], [])
    for before, number in zip([0, *numbers], numbers):
        if steps := {index + 1: amount for index, amount in trace.added(before, number).items()}:
            theta = theta.plus(1, trace.data.rows.combination(steps, best.bias))
        found.added.append(k := trace.recorded_before(number))
        progress = [wide(along) * gamma for along in (start.dot(u) + k * eta, theta.dot(u))]
        squares = theta.dot(theta), start.dot(start) + k * eta**2 * rho
        found.terms.append([*progress, *(wide(square).sqrt() for square in squares)])
    return found


def draw_terms(ax: Any, k: Sequence[float], terms: np.ndarray, names: Sequence[str]) -> None:
    dots = {"marker": "o", "markersize": 3.5} if len(k) <= MOST_DOTS else {}
    ax.fill_between(k, terms[:, 0], terms[:, 3], color=INK, alpha=0.05, linewidth=0)
    ax.plot(k, terms[:, 3], "--", color=COLOURS[-1], label=names[3])
    ax.plot(k, terms[:, 2], color=PURPLE, label=names[2], **dots)
    ax.plot(k, terms[:, 1], color=GREEN, alpha=0.55, linewidth=3, label=names[1], **dots)
    ax.plot(k, terms[:, 0], "--", color=COLOURS[1], label=names[0])


def draw_to_the_bound(ax: Any, found: Squeeze, bound: Fraction, names: Sequence[str]) -> None:
    """On logarithmic axes the two outer terms are straight lines, which cross at (R/γ)²."""
    logs = np.array([[float(term.log10()) for term in row] for row in found.terms[1:]])
    draw_terms(ax, np.log10(found.added[1:]), logs, names)
    end, (low, *_, high) = float(wide(bound).log10()), logs[0]
    ax.plot([0, end], [low, low + end], "--", color=COLOURS[1])
    ax.plot([0, end], [high, high + end / 2], "--", color=COLOURS[-1])
    ax.plot(end, low + end, "o", color=INK)
    ax.set(xlabel="log₁₀ k", ylabel="log₁₀ of each term")
    ax.set_title(f"The bounds cross at (R/γ)² = {short(bound)}".replace("= ≈", "≈ "), size="medium")


def has_textbook_bound(result: Novikoff) -> bool:
    rule = result.trace.rule if result.trace else None
    return bool(
        rule and result.updates and not (any(rule.start) or rule.threshold or rule.form == "batch")
    )


def draw_squeeze(axes: Sequence[Any], result: Novikoff) -> None:
    if result.trace is None or not isinstance(best := result.certificate, NovikoffBound):
        raise BadInput("the data is not separable, so Novikoff's theorem gives no squeeze to draw")
    found, names = squeeze(result.trace, best), ["kηγ", "θₖ·u", "‖θₖ‖", "ηR√k"]
    if not has_textbook_bound(result):
        names[0], names[3] = "θ₀·u + kηγ", "√(‖θ₀‖² + kη²ρ)"
    power = found.terms[-1][-1].adjusted()
    power = 0 if -4 < power < 5 else power
    terms = np.array([[float(term.scaleb(-power)) for term in row] for row in found.terms])
    draw_terms(axes[0], found.added, terms, names)
    axes[0].xaxis.get_major_locator().set_params(integer=True)
    counted = "rows added" if best.rule.form == "batch" else "updates"
    axes[0].set(xlabel=f"k, the number of {counted}", ylabel=f"in units of 1e{power}" * bool(power))
    finish(axes[0], f"{' ≤ '.join(names)}, with ‖u‖ = 1", 4)
    if len(axes) > 1 and has_textbook_bound(result):
        draw_to_the_bound(axes[1], found, best.bound, names)


def draw_losses(ax: Any) -> None:
    m = np.linspace(-2.5, 2.5, 201)
    ax.plot(m, np.maximum(0, -m), color=COLOURS[1], linewidth=3, label="perceptron: max(0, −m)")
    ax.plot(m, np.maximum(0, 1 - m), "--", color=COLOURS[-1], label="hinge: max(0, 1 − m)")
    ax.plot(m, np.logaddexp(0, -m), "-.", color=GREEN, label="logistic: ln(1 + exp(−m))")
    ax.plot([-2.5, 0, np.nan, 0, 2.5], [1, 1, np.nan, 0, 0], color=INK, label="0-1: 1 if m ≤ 0")
    ax.plot(0, 1, "o", color=INK, markersize=5)  # a tie is a mistake
    ax.plot(0, 0, "o", color=INK, markersize=5, markerfacecolor="white")
    ax.set(xlabel="m = y·g, where g = w·x + b", ylabel="loss", xlim=(-2.5, 2.5), ylim=(-0.15, 3))
    finish(ax, "What one point costs")
