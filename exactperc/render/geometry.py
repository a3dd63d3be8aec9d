"""Descriptions of separability and the margin."""
from typing import TYPE_CHECKING, Iterator

from ..checker.certificates import Conflict
from . import proofs
from .blocks import Block, Facts, Math, Paragraph, prose
from .numbers import figure, plane

if TYPE_CHECKING:
    from ..geometry.margin import Margin
    from ..geometry.separability import Separability
    from ..geometry.threshold import Threshold


def separability(result: "Separability") -> Iterator[Block]:
    if isinstance(result.certificate, Conflict):
        yield Paragraph("Not separable (certified).")
        yield from proofs.conflict(result.certificate)
    else:
        yield from proofs.separator(result.certificate)


def threshold(result: "Threshold") -> Iterator[Block]:
    if result.data.columns:
        yield Paragraph(f"The inputs, in order: {', '.join(result.data.columns)}.")
    if isinstance(found := result.certificate, Conflict):
        yield Paragraph("Not a threshold function: no perceptron computes it (certified).")
        yield from proofs.conflict(found)
        yield Paragraph("The conflict is minimal: drop any one of its rows, and the rest separate.")
    else:
        yield prose(f"A threshold function: it is $sign({plane(found.w, found.b)})$, with no tie.")
        yield from proofs.separator(found)


def margin(result: "Margin") -> Iterator[Block]:
    if isinstance(result.certificate, Conflict):
        yield Paragraph("Not separable (certified), so there is no margin and no bound.")
        yield Facts([(Math("γ²"), Math("0")), (Math("R²"), figure(result.radius_squared))])
        yield from proofs.conflict(result.certificate)
    else:
        yield prose("Separable, with this optimal margin for $‖(w, b)‖ = 1$ (certified).")
        yield from proofs.optimal_margin(result.certificate)
