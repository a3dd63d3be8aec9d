"""Separability among several classes: every pair, and each class against the rest."""
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

from ..checker.errors import BadInput
from ..checker.records import to_json
from ..data.dataset import Dataset
from ..data.labels import ANY_CLASS
from ..data.loading import load
from ..data.progress import report
from ..data.result import Shown, sympy_of
from .separability import Method, separate

MAX_CLASSES = 50


@dataclass(frozen=True)
class Contest:
    """One certified verdict. `negative` is None for the rest."""

    positive: str
    negative: str | None
    rows: int
    separable: bool
    # w and b; or weights, by row of the whole data set, and a point
    evidence: dict[str, Any] = field(repr=False)

    def summary(self) -> dict[str, Any]:
        names = "positive", "negative", "rows", "separable"
        return {**{name: getattr(self, name) for name in names}, **self.evidence}


@dataclass(frozen=True, repr=False)
class PairTable(Shown):
    """`table["a", "b"]` is the contest of a pair, and `table["a"]` that of a against the rest."""

    dataset: Dataset
    pairs: tuple[Contest, ...]
    against_rest: tuple[Contest, ...]

    @property
    def classes(self) -> tuple[str, ...]:
        return tuple(self.dataset.classes.names)

    def __getitem__(self, labels: Any) -> Contest:
        given = labels if isinstance(labels, tuple) else (labels, None)
        names = {x if x is None else self.classes[self.dataset.classes.code(x)] for x in given}
        for contest in (*self.pairs, *self.against_rest):
            if names == {contest.positive, contest.negative}:
                return contest
        raise BadInput("give one class, or two different ones")

    def summary(self) -> dict[str, Any]:
        return {
            "classes": self.classes,
            "pairs": [contest.summary() for contest in self.pairs],
            "against_rest": [contest.summary() for contest in self.against_rest],
        }

    def to_json(self) -> dict[str, Any]:
        read = {**self.dataset.summary(), "positive": None, "negative": None}
        return {**to_json(self.summary()), "data": read}

    def to_sympy(self) -> dict[str, Any]:
        return sympy_of(self.summary())


def separate_classes(
    data: Any, y: Any = None, *, bias: bool = True, method: Method = "auto", **reading: Any
) -> PairTable:
    """Every pair of classes and each against the rest, for X and y or whatever `load` takes."""
    if reading.keys() & {"positive", "negative"} or reading and isinstance(data, Dataset):
        raise BadInput(f"{', '.join(reading)} cannot apply here; every class takes each side")
    if y is not None:
        data = Dataset(data, y, positive=ANY_CLASS, **reading)
    elif not isinstance(data, Dataset):
        data = load(data, positive=ANY_CLASS, **reading)
    names, codes = data.classes.names, data.classes.codes
    if not 2 <= len(names) <= MAX_CLASSES:
        raise BadInput(
            f"a table of pairs needs from 2 to {MAX_CLASSES} classes, not {len(names):,}; check the"
            " label column, or take one pair with --positive and --negative"
        )

    def contest(positive: int, negative: int | None) -> Contest:
        other = None if negative is None else names[negative]
        report(f"{names[positive]} against {other or 'the rest'}")
        found = separate(data.select(names[positive], other), bias=bias, method=method)
        evidence = found.summary()
        if found.weights is not None and negative is not None:
            kept = [n for n, code in enumerate(codes, start=1) if code in (positive, negative)]
            evidence["weights"] = {kept[row - 1]: weight for row, weight in found.weights.items()}
        return Contest(names[positive], other, len(found.data), evidence.pop("separable"), evidence)

    every = range(len(names))
    pairs = tuple(contest(first, second) for first, second in combinations(every, 2))
    return PairTable(data, pairs, tuple(contest(code, None) for code in every))
