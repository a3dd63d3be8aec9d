"""What a finished run says about new points."""
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from ..checker.errors import BadInput
from ..checker.numbers import dot
from ..data.dataset import rows_of

if TYPE_CHECKING:
    from .trace import Trace


def scores(trace: "Trace", X: Any) -> list[Fraction]:
    count = X.shape[0] if hasattr(X, "shape") else len(X)
    points, rule, rows = rows_of(X, [1] * count, "decimal"), trace.rule, trace.data.rows
    if points.width != rows.width:
        raise BadInput(f"give a list of points, each with {trace.data.features} features")
    if not rule.has_kernel:
        return [trace.history.theta.dot(points.z(index)) for index in range(count)]
    used = [(a * rows.label(i), rows.point(i)) for i, a in enumerate(trace.alpha) if a]
    return [
        trace.b + sum(weight * (dot(own, x) + rule.offset) ** rule.degree for weight, own in used)
        for x in map(points.point, range(count))
    ]
