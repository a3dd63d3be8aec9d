"""One input for a subject, and what the subject showed on it."""
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Iterable, NamedTuple, Sequence

from ..checker.errors import BadInput
from ..checker.rows import Rows
from ..data.dataset import Dataset, rows_of
from ..data.numbers import numbers

Numbers = Sequence[Any]  # θ as a subject showed it: floats, or Fractions read from text


@dataclass(frozen=True)
class Case:
    X: tuple[tuple[Fraction, ...], ...]
    y: tuple[int, ...]
    epochs: int | None = None
    refit: bool = False  # an estimator is first fitted to the opposite labels

    @staticmethod
    def of(X: Iterable[Any], y: Iterable[int], epochs: int | None = None) -> "Case":
        return Case(tuple(numbers(x, "a point") for x in X), tuple(y), epochs)

    @property
    def features(self) -> int:
        return len(self.X[0])

    @cached_property
    def rows(self) -> Rows:
        return rows_of(self.X, list(self.y), "decimal")

    @cached_property
    def floats(self) -> list[list[float]]:
        return [[*map(float, x)] for x in self.X]

    @cached_property
    def sizes(self) -> list[list[float]]:
        """|z|, entry by entry."""
        return [[abs(entry) for entry in x] + [1.0] for x in self.floats]

    @cached_property
    def largest(self) -> list[float]:
        return [max(column) for column in zip(*self.sizes)]

    @cached_property
    def denominator(self) -> int:
        """The common denominator if it is a power of two, as a float's must be; otherwise 0."""
        found = {entry.denominator for x in self.X for entry in x}
        return max(found) if all(q.bit_count() == 1 for q in found) else 0

    def flipped(self) -> "Case":
        return replace(self, y=tuple(-label for label in self.y))

    def scaled(self, factor: Fraction | int) -> "Case":
        return replace(self, X=tuple(tuple(entry * factor for entry in x) for x in self.X))

    def marked(self, size: Fraction) -> "Case":
        """With one more feature for each row, whose weight then counts that row's updates."""
        places = range(len(self.X))
        points = (x + tuple(size * (i == j) for j in places) for i, x in enumerate(self.X))
        return replace(self, X=tuple(points))


class Seen(NamedTuple):
    """Each θ that the subject showed, the result last. None at all if it declined to give one."""

    case: Case
    path: Sequence[Numbers]
    slack: Sequence[Sequence[float]] = ()  # for each number, how much printing may have lost
    said: str = ""  # why it declined

    def slack_at(self, place: int) -> Sequence[float]:
        return self.slack[place] if self.slack else [0.0] * (self.case.features + 1)


class Trouble(Exception):
    """A subject did something that needs no arithmetic to be judged, such as crash or hang."""

    def __init__(self, fault: str, detail: str, case: Case | None = None) -> None:
        super().__init__(fault, detail, case)
        self.fault, self.detail, self.case = fault, detail, case


CRASH, HANG, UNUSABLE = "it crashes", "it hangs", "it gives no usable weights"
NOT_LOADED, DECLINED = "it cannot be loaded", "it declines"


def require_float_range(data: Dataset) -> None:
    if largest(data.rows.cells) > 10**60:
        raise BadInput("the data is past the limit of 60 digits for code in floats; round it")


def largest(entries: Iterable[Any]) -> Any:
    return max(abs(entry) for entry in entries)
