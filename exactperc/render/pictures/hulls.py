"""The classes and their hulls, or their scores where there are more than two features."""
from fractions import Fraction
from typing import Any

import numpy as np

from ...checker.certificates import Conflict
from ...checker.errors import Undecided
from ...checker.numbers import Vector
from ...data.dataset import Dataset
from ...geometry.conditioning import Conditioned
from ...geometry.hulls import Hulls, hulls
from ...geometry.integers import product
from ...geometry.intersection import Hull, coordinates, in_order
from ...geometry.separability import separate
from ..hulls import SHAPES
from ..numbers import vector
from .frame import Frame, Values, feature_name
from .marks import (
    COLOURS,
    GREEN,
    INK,
    RING,
    draw_exact_strip,
    draw_line,
    draw_points,
    draw_strip,
    finish,
    short,
)

STAR = {"marker": "*", "markersize": 15, "color": GREEN, "linestyle": "none", "zorder": 4}
PAIR = {"color": GREEN, "marker": "D", "markersize": 4, "linewidth": 2, "zorder": 2.5}


def hulls_within_limits(data: Dataset) -> Hulls:
    """A common point will do where the whole intersection is past the limit."""
    try:
        return hulls(data)
    except Undecided:
        return hulls(data, witness=True)


def verdict(found: Hulls) -> str:
    if found.distance_squared is None:
        return "One class only: separable"
    if found.disjoint:
        return f"Disjoint hulls: separable, at squared distance {short(found.distance_squared)}"
    if found.whole is None or found.whole.dimension == 0:
        return f"The hulls meet at {vector(found.point or (), short)}: not separable"
    measure = "length" if found.data.features == 1 else "area"
    size = f" of {measure} {short(found.whole.volume)}" if found.whole.volume else ""
    return f"The hulls meet in a {SHAPES[found.whole.dimension]}{size}: not separable"


def in_the_plane(ax: Any, found: Hulls) -> None:
    data, frame = found.data, Frame(found.data)
    draw_points(ax, data, frame.points)
    for label, colour in COLOURS.items():
        if (data.matrix[:, -1] * label > 0).any():
            hull = Hull(data, label)
            corners = frame.at(*in_order([coordinates(hull.vectors[i]) for i in hull.corners()]))
            ax.fill(*corners.T, facecolor=colour + "22", edgecolor=colour, linewidth=1.2)
    if found.closest and found.w and found.b is not None:
        ax.plot(*frame.at(*found.closest).T, label="closest pair", **PAIR)
        draw_line(ax, frame, found.w, found.b, False, label="bisector (the SVM)", linestyle="--")
    elif found.dimension:
        corners = frame.at(*found.vertices or ())
        style = {"facecolor": GREEN + "77", "edgecolor": GREEN, "linewidth": 2}
        ax.fill(*corners.T, label="intersection", zorder=4 if len(data) > 500 else 2.5, **style)
    elif found.point:
        ax.plot(*frame.at(found.point).T, label="common point", **STAR)
    frame.dress(ax)


def on_the_line(ax: Any, found: Hulls) -> None:
    data = found.data
    values = Values.signed(data.matrix[:, 0], data)
    scale, points = draw_exact_strip(ax, data, values, feature_name(data, 0))
    for label, colour in COLOURS.items():
        if len(own := points[data.matrix[:, -1] * label > 0, 0]):
            ax.plot([own.min(), own.max()], [label] * 2, color=colour, linewidth=9, alpha=0.2)
    if found.closest:
        (p,), (q,) = found.closest
        ax.plot([scale.at(p), scale.at(q)], [0, 0], label="closest pair", **PAIR)
        ax.axvline(scale.at((p + q) / 2), color=INK, linestyle="--", label="bisector (the SVM)")
    elif found.point:
        ends = [scale.at(x) for (x,) in found.vertices or [found.point]]
        ax.axvspan(ends[0], ends[-1], fc=GREEN + "44", ec=GREEN, lw=2, label="intersection")


def draw_scores(ax: Any, data: Dataset, theta: Vector) -> np.ndarray:
    scores = Values.signed(product(data.matrix, theta.integers), data, theta.denominator)
    scale, points = draw_exact_strip(ax, data, scores, "w·x + b", [Fraction(0)])
    ax.axvline(scale.at(Fraction(0)), color=INK, linewidth=1.5, label="w·x + b = 0")
    return points


def along_least_squares(ax: Any, data: Dataset, conflict: Conflict) -> None:
    """No direction separates, so take one that tries to. Any would show the hulls overlapping."""
    rows = Conditioned(data.matrix, True).rows
    theta = np.linalg.lstsq(rows.T @ rows, rows.sum(axis=0), rcond=None)[0]
    name = "score along the least-squares direction"
    if np.abs(theta[:-1]).max() < 1e-9:
        theta, name = np.append(np.ones(data.features), 0), "sum of the scaled features"
    points = draw_strip(ax, data, rows @ theta * rows[:, -1], name)
    named, total = points[[n - 1 for n in conflict.weights]], sum(conflict.weights.values())
    ax.plot(*named.T, label="rows in conflict", zorder=4, **(RING | {"markersize": 9}))
    common = named[:, 0] @ [float(weight / total) for weight in conflict.weights.values()]
    ax.plot(common, 0, label="common point of the hulls", **STAR)


def draw(ax: Any, data: Dataset, found: Hulls | None = None) -> None:
    if data.features <= 2:
        found = found or hulls_within_limits(data)
        (in_the_plane if data.features == 2 else on_the_line)(ax, found)
        return finish(ax, verdict(found))
    certificate = (found.separability if found else separate(data)).certificate
    if isinstance(certificate, Conflict):
        along_least_squares(ax, data, certificate)
        return finish(ax, f"Not separable in {data.features} dimensions: the hulls meet")
    draw_scores(ax, data, Vector.of([*certificate.w, certificate.b]))
    finish(ax, f"Separable in {data.features} dimensions: scores along the certified direction")
