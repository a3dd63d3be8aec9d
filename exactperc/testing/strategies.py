"""Hypothesis strategies for data sets. Each draws a Dataset with both labels."""
from fractions import Fraction
from random import Random
from typing import Any, Callable, Sequence

from hypothesis import strategies as st

from ..checker.numbers import dot
from ..data.dataset import Dataset

Draw = Callable[[st.SearchStrategy], Any]
Points = list[list[Any]]


def vectors(features: int, magnitude: int) -> st.SearchStrategy:
    return st.lists(st.integers(-magnitude, magnitude), min_size=features, max_size=features)


def labelled(draw: Draw, points: Points, places: int) -> Dataset:
    """Cut the points in two across a direction, at one of the widest gaps between them."""
    direction = draw(vectors(len(points[0]), 3))
    if len({dot(direction, x) for x in points}) == 1:
        direction = [a - b for a, b in zip(max(points), min(points))]
    levels = sorted({dot(direction, x) for x in points})
    gaps = sorted(zip(levels, levels[1:]), key=lambda gap: gap[0] - gap[1])
    cut, sign = draw(st.sampled_from(gaps[:2]))[0], draw(st.sampled_from([1, -1]))
    return in_places(points, [sign if dot(direction, x) > cut else -sign for x in points], places)


def in_places(points: Points, labels: Sequence[int], places: int) -> Dataset:
    return Dataset([[Fraction(entry, 10**places) for entry in x] for x in points], labels)


@st.composite
def separable(
    draw: Draw, max_rows: int = 8, max_features: int = 4, magnitude: int = 9, places: int = 0
) -> Dataset:
    """Strictly separable points, with entries up to `magnitude` and this many decimal places."""
    point = vectors(draw(st.integers(1, max_features)), magnitude * 10**places)
    points = draw(st.lists(point, min_size=2, max_size=max_rows, unique_by=tuple))
    return labelled(draw, points, places)


@st.composite
def inseparable(
    draw: Draw, max_rows: int = 8, max_features: int = 4, magnitude: int = 9, places: int = 0
) -> Dataset:
    """At least three rows, of which one lies midway between two that have the other label."""
    data = draw(separable(max(2, max_rows - 1), max_features, magnitude, places))
    (first, second), label = data.X[:2], data.y[0]
    middle = [(a + b) / 2 for a, b in zip(first, second)]
    rows = [(first, label), (second, label), (middle, -label), *zip(data.X[2:], data.y[2:])]
    return Dataset(*zip(*draw(st.permutations(rows))))


@st.composite
def tie_forcing(
    draw: Draw, max_rows: int = 8, max_features: int = 4, magnitude: int = 9, places: int = 0
) -> Dataset:
    """Separable, and after the textbook's first update the second row's score is exactly 0."""
    features, one = draw(st.integers(1, max_features)), 10**places
    first, second = (draw(vectors(features, magnitude * one)) for _ in range(2))
    # With x₁ = (±1, u) and x₂ = (t, v), the score is ±(±t + u·v + 1), so t settles it.
    sign = draw(st.sampled_from([1, -1]))
    first[0], second[0] = sign * one, -sign * (Fraction(dot(first[1:], second[1:]), one) + one)
    rest = draw(st.lists(vectors(features, magnitude * one), max_size=max_rows - 2))
    return labelled(draw, [first, second, *rest], places)


@st.composite
def float_safe(draw: Draw, max_rows: int = 8, max_features: int = 4, magnitude: int = 9) -> Dataset:
    """Separable, in whole quarters: at a rate of 1 or 1/2, doubles make no rounding error."""
    data = draw(separable(max_rows, max_features, 4 * magnitude))
    return Dataset([[entry / 4 for entry in x] for x in data.X], data.y)


@st.composite
def clusters(draw: Draw, rows: int, features: int, spread: int = 3) -> Dataset:
    """Two clouds on either side of the origin. The last two rows lie among the wrong one,
    and only they use the last feature, so no plane that ignores them gets them right.
    """
    source = Random(draw(st.integers(0, 2**32)))
    centre = [source.choice([-1, 1]) * (spread + 1) for _ in range(features - 1)]
    labels = [*source.choices([1, -1], k=rows - 2), *source.sample([1, -1], 2)]
    X = [[y * c + source.randint(-spread, spread) for c in centre] + [0] for y in labels]
    X[-2:] = [[-y * c // (spread + 1) for c in centre] + [9 * y] for y in labels[-2:]]
    return Dataset(X, labels)
