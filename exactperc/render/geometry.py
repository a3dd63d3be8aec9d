"""Descriptions of separability and the margin."""
from typing import TYPE_CHECKING, Iterator

from ..checker.certificates import Conflict, OptimalMargin
from ..checker.numbers import text
from .blocks import Block, Facts, Paragraph, Table
from .numbers import brief, counted, root, vector, with_decimal

if TYPE_CHECKING:
    from ..geometry.margin import Margin
    from ..geometry.separability import Separability

MOST_LISTED = 12


def conflict(certificate: Conflict) -> Iterator[Block]:
    data, weights = certificate.data, certificate.weights
    z = "y·(x, 1)" if certificate.bias else "y·x"
    yield Paragraph(
        f"With these multipliers on {counted(len(weights), 'row')}, Σ weight·{z} = 0, so no plane"
        f"{'' if certificate.bias else ' through the origin'} scores them all above 0."
    )
    rows = [[str(n), f"{data.label(n - 1):+}", brief(weight)] for n, weight in weights.items()]
    yield Table(["row", "y", "weight"], rows)
    if certificate.point is not None:
        yield Paragraph(f"The hulls of the two classes meet at {vector(certificate.point)}.")


def separability(result: "Separability") -> Iterator[Block]:
    if isinstance(result.certificate, Conflict):
        yield Paragraph("Not separable (certified).")
        yield from conflict(result.certificate)
    else:
        w, b = ", ".join(map(text, result.certificate.w)), text(result.certificate.b)
        yield Paragraph("Separable (certified): every row has y(w·x + b) > 0.")
        yield Facts([("w", f"({w})"), ("b", b)])


def optimal_margin(best: OptimalMargin) -> Iterator[Block]:
    figures = [
        ("γ²", with_decimal(best.gamma_squared)),
        ("γ", root(best.gamma_squared)),
        ("R²", with_decimal(best.radius_squared)),
        ("(R/γ)²", with_decimal(best.bound)),
    ]
    yield Facts(figures)
    if len(best.w) > MOST_LISTED:
        support = counted(len(best.multipliers), "row")
        yield Paragraph(f"The best plane rests on {support}; --json and -o give it exactly.")
    else:
        terms = " + ".join(f"({brief(m)})·z{number}" for number, m in best.multipliers.items())
        yield Paragraph(
            f"u = {vector([*best.w, best.b])} has every u·z ≥ 1, and γ = 1/‖u‖. No plane does"
            f" better, since u = {terms}, on rows with u·z = 1."
        )


def margin(result: "Margin") -> Iterator[Block]:
    if isinstance(result.certificate, Conflict):
        yield Paragraph("Not separable (certified), so there is no margin and no bound.")
        yield Facts([("γ²", "0"), ("R²", with_decimal(result.radius_squared))])
        yield from conflict(result.certificate)
    else:
        yield Paragraph("Separable, with this optimal margin for ‖(w, b)‖ = 1 (certified).")
        yield from optimal_margin(result.certificate)
