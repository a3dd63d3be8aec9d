"""From exact coordinates to the floats of a picture, whatever their size."""
from fractions import Fraction
from typing import Any, Iterable, NamedTuple, Sequence

import numpy as np

from ...data.dataset import Dataset
from ...geometry.integers import largest_ratio
from ..blocks import printable
from ..numbers import datum, rounded, subscript

Point = Sequence[Fraction]
TEN, PADDING = Fraction(10), Fraction(3, 20)


def literal(words: str) -> str:
    """Users' text, kept from matplotlib's mathematics and to a length that fits."""
    shown = printable(words)
    return (shown if len(shown) <= 40 else shown[:39] + "…").replace("$", r"\$")


def feature_name(data: Dataset, index: int) -> str:
    return literal(data.columns[index]) if data.columns else f"x{subscript(index + 1)}"


class Values(NamedTuple):
    """One exact number for each row: top/bottom, with a positive bottom."""

    tops: np.ndarray
    bottoms: np.ndarray

    @staticmethod
    def signed(entries: np.ndarray, data: Dataset, denominator: int = 1) -> "Values":
        """From entries that carry each row's factor y·q."""
        last = data.matrix[:, -1].astype(object)
        return Values(entries.astype(object) * np.sign(last), np.abs(last) * denominator)

    def ends(self) -> list[Fraction]:
        return [-largest_ratio(-self.tops, self.bottoms), largest_ratio(self.tops, self.bottoms)]


class Scale:
    """An axis from `low` to `high`. It shows (value − offset)/10^power if floats need that."""

    def __init__(self, values: Iterable[Fraction], least_span: Fraction = Fraction(0)) -> None:
        ordered = sorted(values)
        middle, span = (ordered[0] + ordered[-1]) / 2, max(ordered[-1] - ordered[0], least_span)
        self.span = span = span or abs(middle) or Fraction(1)
        self.low, self.high = (middle + sign * span * (1 + 2 * PADDING) / 2 for sign in (-1, 1))
        power = rounded(span).adjusted()
        step = TEN ** (power + 2)
        self.offset = round(middle / step) * step if abs(middle) > 10**4 * span else Fraction(0)
        self.power = 0 if -4 < power < 5 else power

    def at(self, value: Fraction) -> float:
        return float((value - self.offset) / TEN**self.power)

    def all(self, values: Values) -> np.ndarray:
        top, bottom = self.offset.as_integer_ratio()
        unit, per = (bottom * TEN**self.power).as_integer_ratio()
        moved = values.tops * bottom - values.bottoms * top
        return (moved * per / (values.bottoms * unit)).astype(float)

    def label(self, name: str) -> str:
        if self.offset:
            name = f"{name} {'−' if self.offset > 0 else '+'} {datum(abs(self.offset))}"
        return f"{name}, in units of 1e{self.power}" if self.power else name

    @property
    def limits(self) -> tuple[float, float]:
        return self.at(self.low), self.at(self.high)


class Frame:
    """A view of the plane that holds the data and some further points."""

    def __init__(self, data: Dataset, also: Iterable[Point] = ()) -> None:
        self.data, extra = data, list(also)
        columns = [Values.signed(data.matrix[:, j], data) for j in (0, 1)]
        ends = [[*columns[j].ends(), *(point[j] for point in extra)] for j in (0, 1)]
        narrow, wide = sorted(max(values) - min(values) for values in ends)
        alike = wide > 0 and (wide <= 5 * narrow or narrow == 0)  # then right angles look right
        self.scales = [Scale(values, wide * Fraction(3, 5) * alike) for values in ends]
        if alike:
            self.scales[1].power = self.scales[0].power
        self.is_true_to_shape = alike
        self.points = np.column_stack([s.all(c) for s, c in zip(self.scales, columns)])

    def at(self, *points: Point) -> np.ndarray:
        placed = [[scale.at(entry) for scale, entry in zip(self.scales, p)] for p in points]
        return np.array(placed).reshape(-1, 2)

    def is_near(self, point: Point, spans: int) -> bool:
        pairs = zip(self.scales, point)
        return all(s.low - spans * s.span <= x <= s.high + spans * s.span for s, x in pairs)

    def cut(self, w: Point, b: Fraction) -> tuple[np.ndarray, np.ndarray]:
        """The part of the view with w·x + b ≥ 0, and the part of the line that is in view."""
        x, y = self.scales
        corners = [(x.low, y.low), (x.high, y.low), (x.high, y.high), (x.low, y.high)]
        scored = [(corner, w[0] * corner[0] + w[1] * corner[1] + b) for corner in corners]
        side: list[Point] = []
        line: list[Point] = []
        for (p, here), (q, there) in zip(scored, scored[1:] + scored[:1]):
            side += [p] * (here >= 0 and (any(w) or b > 0))
            line += [p] * (here == 0 and any(w))
            if here * there < 0:
                line.append([(here * c - there * a) / (here - there) for a, c in zip(p, q)])
                side.append(line[-1])
        return self.at(*side), self.at(*line)

    def dress(self, ax: Any) -> None:
        x, y = self.scales
        names = [scale.label(feature_name(self.data, j)) for j, scale in enumerate(self.scales)]
        ax.set(xlim=x.limits, ylim=y.limits, xlabel=names[0], ylabel=names[1])
        ax.set_aspect("equal" if self.is_true_to_shape else "auto")
