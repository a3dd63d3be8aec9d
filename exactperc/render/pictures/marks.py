"""What the pictures share: colours, points, lines and legends."""
from fractions import Fraction
from typing import Any, Sequence

import numpy as np
from matplotlib.transforms import ScaledTranslation

from ...data.dataset import Dataset
from ..numbers import brief, rounded
from .frame import Frame, Point, Scale, Values, literal

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS, MARKERS = {1: "#0072B2", -1: "#D55E00"}, {1: "o", -1: "s"}
GREEN, PURPLE, INK, GREY = "#009E73", "#CC79A7", "#222222", "#888888"
RING: dict[str, Any] = {
    "marker": "o",
    "markersize": 13,
    "fillstyle": "none",
    "linestyle": "none",
    "color": INK,
}
MOST_NUMBERED, MOST_AS_VECTORS = 8, 3_000


def short(number: Fraction) -> str:
    return exact if len(exact := brief(number)) <= 8 else f"≈{rounded(number):.3g}"


def class_name(data: Dataset, label: int) -> str:
    name = data.positive if label > 0 else data.negative
    sign = "y = +1" if label > 0 else "y = −1"
    return sign if name in (None, "1" if label > 0 else "-1") else f"{sign}: {literal(str(name))}"


def draw_points(ax: Any, data: Dataset, places: np.ndarray) -> None:
    count = len(data)
    style = {"markersize": 7 if count <= 20 else 4 if count <= 500 else 1.5, "linestyle": "none"}
    alpha = 1 if count <= 20 else 0.7 if count <= 20_000 else 0.2
    style.update(rasterized=count > MOST_AS_VECTORS, alpha=alpha, zorder=3)
    for label, colour in COLOURS.items():
        if (own := data.matrix[:, -1] * label > 0).any():
            name = class_name(data, label)
            ax.plot(*places[own].T, marker=MARKERS[label], color=colour, mew=0, label=name, **style)
    numbers: dict[tuple, list[str]] = {}
    for number, place in enumerate(places if count <= MOST_NUMBERED else (), start=1):
        numbers.setdefault(tuple(place), []).append(str(number))
    for place, shared in numbers.items():
        ax.annotate(", ".join(shared), place, (9, 2), textcoords="offset points", size="small")


def draw_line(ax: Any, frame: Frame, w: Point, b: Fraction, shade: bool, **style: Any) -> bool:
    """The line w·x + b = 0, with its positive side tinted. False means that it is not in view."""
    side, line = frame.cut(w, b)
    if shade and len(side):
        ax.fill(*side.T, color=COLOURS[1], alpha=0.08, linewidth=0, zorder=0)
    if len(line):
        ax.plot(*line.T, **{"color": INK, "linewidth": 1.5, **style})
    return len(line) > 0


def draw_strip(ax: Any, data: Dataset, places: np.ndarray, name: str) -> np.ndarray:
    """Numbers along one axis, with a band for each class. Returns where each row was put."""
    spread = (np.arange(len(data)) * 0.6180339887 % 1 - 0.5) * (len(data) > MOST_NUMBERED)
    points = np.column_stack([places, np.sign(data.matrix[:, -1]).astype(float) + spread])
    draw_points(ax, data, points)
    ax.set(xlabel=name, ylim=(-2, 2), yticks=[-1, 1], yticklabels=["y = −1", "y = +1"])
    return points


def draw_exact_strip(
    ax: Any, data: Dataset, values: Values, name: str, also: Sequence[Fraction] = ()
) -> tuple[Scale, np.ndarray]:
    scale = Scale([*values.ends(), *also])
    ax.set_xlim(scale.limits)
    return scale, draw_strip(ax, data, scale.all(values), scale.label(name))


def finish(ax: Any, title: str, columns: int = 2) -> None:
    """The legend goes below the axes, where it hides nothing."""
    below = ax.transAxes + ScaledTranslation(0, -0.5, ax.figure.dpi_scale_trans)
    place = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "bbox_transform": below}
    columns = 3 if len(ax.get_legend_handles_labels()[1]) == 3 else columns
    for handle in ax.legend(ncol=columns, frameon=False, fontsize="small", **place).get_lines():
        if handle.get_linestyle() == "None":  # however faint a crowd of points is drawn
            handle.set(alpha=1, markersize=max(handle.get_markersize(), 5))
    ax.set_title(title, size="medium")
