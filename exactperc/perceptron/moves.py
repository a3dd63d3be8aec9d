"""One update as two moves of the line: a turn (w → v = w + ηyx), then a shift (b → b + ηy)."""
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from ..checker.errors import BadInput
from ..checker.numbers import dot
from ..data.numbers import number, numbers
from ..data.result import Shown, sympy_of
from .step import Step

Numbers = tuple[Fraction, ...]


@dataclass(frozen=True, repr=False)
class Moves(Shown):
    """From w·s + b = 0, by way of v·s + b = 0, to v·s + new_b = 0."""

    w: Numbers
    b: Fraction
    v: Numbers
    new_b: Fraction

    @property
    def case(self) -> Literal["turn", "parallel", "appears", "vanishes"]:
        """What the first move is. There is no line before it if w = 0, nor after it if v = 0."""
        if not any(self.v):
            return "vanishes"
        if not any(self.w):
            return "appears"
        return "turn" if self.determinant else "parallel"

    @property
    def determinant(self) -> Fraction:
        return dot(self.w, self.w) * dot(self.v, self.v) - dot(self.w, self.v) ** 2

    @property
    def pivot(self) -> Numbers | None:
        """Where the old line meets x·s = 0. Past 2-D that is a flat: this is its nearest point."""
        if self.case != "turn":
            return None
        x = [after - before for after, before in zip(self.v, self.w)]  # up to the factor ηy
        across, square = dot(self.w, x), dot(x, x)
        return tuple(
            self.b * (across * a - square * c) / self.determinant for a, c in zip(x, self.w)
        )

    @property
    def slide(self) -> Numbers | None:
        """In the parallel case, the vector by which the first move carries the line."""
        if self.case != "parallel":
            return None
        old, new = self.b / dot(self.w, self.w), self.b / dot(self.v, self.v)
        return tuple(old * before - new * after for before, after in zip(self.w, self.v))

    @property
    def flips(self) -> bool:
        """Whether the parallel case swaps the line's two sides."""
        return self.case == "parallel" and dot(self.w, self.v) < 0

    @property
    def shift(self) -> Numbers | None:
        """The vector −ηy·v/‖v‖² by which the second move carries the line."""
        if not any(self.v):
            return None
        factor = (self.b - self.new_b) / dot(self.v, self.v)
        return tuple(factor * entry for entry in self.v)

    @property
    def shift_squared(self) -> Fraction | None:
        """The square of its length, which is 1/‖w + yx‖ at rate 1."""
        return None if (shift := self.shift) is None else dot(shift, shift)

    def to_sympy(self) -> dict[str, Any]:
        names = *vars(self), "case", "pivot", "slide", "shift", "shift_squared"
        return sympy_of({name: getattr(self, name) for name in names})


def moves(start: Step | Any, x: Any = None, y: Any = None, rate: Any = 1) -> Moves:
    """The moves of a trace's step, or of the update of `start` = (w…, b) on x with label y."""
    if isinstance(start, Step):
        if start.w is None:
            raise BadInput("a kernel's weights have no line to move; run without a kernel")
        *w, b = start.theta_before.fractions()
        return Moves(tuple(w), b, start.w, start.b)
    theta, point, eta = numbers(start, "start"), numbers(x, "x"), number(rate, "rate")
    if not point or len(theta) != len(point) + 1:
        raise BadInput(f"the start has {len(theta)} numbers; give a weight for each of x's, then b")
    if number(y, "y") not in (1, -1) or eta <= 0:
        raise BadInput("y must be 1 or -1, and the rate must be positive")
    step = eta * number(y, "y")
    v = tuple(weight + step * entry for weight, entry in zip(theta, point))
    return Moves(theta[:-1], theta[-1], v, theta[-1] + step)
