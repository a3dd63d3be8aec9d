"""The line after each update, and one update as its two moves."""
from fractions import Fraction
from itertools import islice
from typing import Any, Sequence

import numpy as np

from ...checker.errors import BadInput
from ...checker.numbers import dot
from ...perceptron.moves import Moves, moves
from ...perceptron.step import Step
from ...perceptron.trace import Trace
from ..numbers import root, vector
from .frame import Frame, Point
from .hulls import draw_scores
from .marks import GREEN, GREY, INK, PURPLE, RING, draw_line, draw_points, finish, short

FAR = 3  # widths of the data, past which the view does not stretch for a line or a pivot


def chosen_steps(trace: Trace, most: int) -> list[Step]:
    """All of a short run. Of a long one, its first few and then ever longer strides to its end."""
    if trace.updates <= most:
        return list(trace)
    strides = np.geomspace(trace.updates, 1, most).round()[::-1]
    return [trace[max(int(number), place + 1) - 1] for place, number in enumerate(strides)]


def foot(point: Point, w: Point, b: Fraction) -> list[Fraction]:
    """The point of the line w·x + b = 0 that is nearest to this one."""
    excess = (dot(w, point) + b) / dot(w, w)
    return [entry - excess * weight for entry, weight in zip(point, w)]


def frame_for(steps: Sequence[Step]) -> Frame | None:
    """One view for all steps, so that the line is seen to move. None without two features."""
    if (data := steps[0].trace.data).features != 2:
        return None
    tight, lines = Frame(data), ((step.w, step.b) for step in steps if step.w and any(step.w))
    middle = [(scale.low + scale.high) / 2 for scale in tight.scales]
    feet = (foot(middle, w, b) for w, b in lines if len(tight.cut(w, b)[1]) == 0 or len(data) < 9)
    return Frame(data, [point for point in feet if tight.is_near(point, 1)])


def draw_step(ax: Any, step: Step, frame: Frame | None) -> None:
    data, w = step.trace.data, step.w or ()
    if frame is None:
        points = draw_scores(ax, data, step.theta)
    else:
        draw_points(ax, data, points := frame.points)
        if not draw_line(ax, frame, w, step.b, True):
            note = "the line is out of view" if any(w) else "w = 0: no line"
            ax.text(0.5, 0.04, note, transform=ax.transAxes, ha="center", color=GREY)
        frame.dress(ax)
    if len(step.rows) <= 20:
        ax.plot(*points[[number - 1 for number in step.rows]].T, **RING)
    rows = f"row {step.row}" if step.row else f"mistakes: {len(step.rows)}"
    weights = f"\nw = {vector(w, short)}, b = {short(step.b)}" * (len(w) <= 2)
    ax.set_title(f"Update {step.number:,} ({rows}){weights}", size="small")


def telling_step(trace: Trace) -> Step:
    """The first early update that turns the line, or else the first that has a line to move."""
    order = {"turn": 0, "parallel": 1}
    return min(islice(trace, 50), key=lambda step: order.get(moves(step).case, 2))


def draw_arrow(ax: Any, ends: np.ndarray, colour: str) -> None:
    style = {"arrowstyle": "-|>", "color": colour, "shrinkA": 0, "shrinkB": 0, "linewidth": 1.5}
    ax.annotate("", ends[1], ends[0], arrowprops=style)


def draw_turn(ax: Any, frame: Frame, update: Moves, pivot: Point) -> None:
    """An arc from the old line to the turned one, in the sense in which the normal turns."""
    (centre,) = frame.at(pivot)
    label = f"pivot {vector(pivot, short)}"
    ax.plot(*centre, marker="o", color=PURPLE, linestyle="none", label=label, zorder=5)
    if not frame.is_true_to_shape:
        return
    normals = (np.array([float(a / max(*n, -min(n))) for a in n]) for n in (update.w, update.v))
    old, new = (complex(*normal) for normal in normals)
    angles = np.angle(old * 1j) + np.linspace(0, np.angle(new / old), 30)
    (left, right), (bottom, top) = (scale.limits for scale in frame.scales)
    arc = 0.17 * (right - left) * np.column_stack([np.cos(angles), np.sin(angles)])
    inward = arc[15] @ ([(left + right) / 2, (bottom + top) / 2] - centre) > 0
    arc = centre + (arc if inward else -arc)
    ax.plot(*arc.T, color=PURPLE, linewidth=1.5)
    draw_arrow(ax, arc[-3::2], PURPLE)


def first_move(update: Moves) -> str:
    if update.case == "parallel":
        motion = "slides" if any(update.slide or ()) else "stays"
        return f"x ∥ w, so the line {motion}{' and flips' * update.flips}"
    return {
        "turn": "a turn about the pivot",
        "appears": "a line appears",
        "vanishes": "no line is left",
    }[update.case]


def draw_moves(ax: Any, step: Step) -> None:
    data, update = step.trace.data, moves(step)
    if step.row is None:
        raise BadInput("the two moves show an update on one row; use the primal or the dual form")
    if data.features != 2:
        cure = "use --kind updates" if data.features == 1 else "choose them, as in --columns 1,2"
        raise BadInput(f"the two moves need two features; {cure}")
    x, tight = data.rows.point(step.row - 1), Frame(data)
    lines = (update.w, update.b), (update.v, update.b), (update.v, update.new_b)
    feet = [foot(x, w, b) for w, b in lines if any(w)]
    beyond = [[(5 * a - 2 * c) / 3 for a, c in zip(point, x)] for point in feet]  # room past a line
    marks: list[Point] = [*feet, *beyond, update.pivot or x]
    frame = Frame(data, [mark for mark in marks if tight.is_near(mark, FAR)])
    draw_points(ax, data, frame.points)
    ax.plot(*frame.at(x).T, label=f"x, row {step.row}", **RING)
    styles = [
        {"label": "before: w, b", "color": GREY},
        {"label": "after move 1: w + ηyx, b", "color": PURPLE, "linestyle": "--"},
        {"label": "after move 2: w + ηyx, b + ηy", "color": INK},
    ]
    for (w, b), style in zip(lines, styles):
        draw_line(ax, frame, w, b, style is styles[-1], **style)
    if update.pivot and frame.is_near(update.pivot, 0):
        draw_line(ax, frame, x, Fraction(0), False, label="x·s = 0", color=GREY, linestyle=":")
        draw_turn(ax, frame, update, update.pivot)
    for motion, (w, b), colour in (update.slide, lines[0], PURPLE), (update.shift, lines[1], GREEN):
        if motion and any(motion):
            aside = colour == PURPLE  # so that the two arrows do not cover each other
            start = foot([x[0], x[1] + aside * frame.scales[1].span / 8], w, b)
            end = [a + c for a, c in zip(start, motion)]
            if frame.is_near(start, 0) and frame.is_near(end, 0):
                draw_arrow(ax, frame.at(start, end), colour)
    if update.shift_squared:
        ax.plot([], [], ">-", color=GREEN, label=f"shift, of length {root(update.shift_squared)}")
    frame.dress(ax)
    then = "; then a shift" * bool(update.shift_squared)
    finish(ax, f"Update {step.number:,}: {first_move(update)}{then}")
