"""Pictures, drawn by matplotlib from exact results."""
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any, Sequence

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure

from ...checker.errors import BadInput
from ...data.dataset import Dataset
from ...data.loading import as_dataset
from ...data.progress import track
from ...data.result import Result
from ...data.saving import refuse_inputs, writing
from ...geometry.hulls import Hulls
from ...perceptron.novikoff import Novikoff, novikoff
from ...perceptron.run import run
from ...perceptron.step import Step
from ...perceptron.trace import Trace
from . import curves, hulls, updates

KINDS = ("hulls", "updates", "moves", "squeeze", "losses")
FORMATS = ("png", "svg", "pdf", "gif")
MOST_PANELS, MOST_FRAMES, PER_LINE = 12, 40, 4


class Picture(Figure):
    """A figure that needs no pyplot, so it opens no window and is freed like any object."""

    def encoded(self, format: str, dpi: int = 150) -> bytes:
        content = BytesIO()
        undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(format)
        with rc_context({"svg.hashsalt": "exactperc", "svg.fonttype": "none", "pdf.fonttype": 42}):
            Figure.savefig(
                self, content, format=format, dpi=dpi, metadata=undated, bbox_inches="tight"
            )
        return content.getvalue()

    def _repr_png_(self) -> bytes:
        return self.encoded("png", 100)


def new_axes(count: int, width: float, height: float) -> list[Any]:
    lines = -(-count // PER_LINE)
    across = -(-count // lines)
    figure = Picture(figsize=(width * across, height * lines), constrained_layout=True)
    return [figure.add_subplot(lines, across, place + 1) for place in range(count)]


def trace_of(subject: Any, data: Dataset, rule: dict[str, Any]) -> Trace:
    given = subject.trace if isinstance(subject, Novikoff) else subject
    trace = given if isinstance(given, Trace) else run(data, **rule)
    if trace.w is None or not trace.updates:
        raise BadInput("this run has a kernel or makes no update, so there is no line to draw")
    return trace


def step_of(trace: Trace, update: int) -> Step:
    if not 1 <= update <= trace.updates:
        raise BadInput(f"there is no update {update}; choose from 1 to {trace.updates:,}")
    return trace[update - 1]


def panels(steps: Sequence[Step], axes: Sequence[Any]) -> Any:
    frame = updates.frame_for(steps)
    own = axes or (new_axes(len(steps), 2.7, 2.8) if len(steps) > 1 else new_axes(1, 5.6, 5))
    for ax, step in zip(own, steps):
        updates.draw_step(ax, step, frame)
    if not axes:
        side = " The tinted side predicts +1." * (frame is not None)
        own[0].figure.supxlabel(f"A ring marks the row just used.{side}", size="small")
        own[0].figure.set_constrained_layout_pads(hspace=0.08)
    return own[0].figure


def animate(trace: Trace, file: Any) -> Any:
    """Write the updates as a GIF, and return its last frame."""
    from PIL import Image  # which comes with matplotlib

    steps, images = updates.chosen_steps(trace, MOST_FRAMES), []
    frame = updates.frame_for(steps)
    for step in track(steps, "drawing", len(steps)):
        figure = Picture(figsize=(5.6, 5))
        updates.draw_step(figure.add_subplot(), step, frame)
        figure.savefig(content := BytesIO(), format="png", dpi=100)
        images.append(Image.open(content).convert("RGB"))
    pauses = [700] * (len(images) - 1) + [2500]
    images[0].save(file, "gif", save_all=True, append_images=images[1:], duration=pauses, loop=0)
    return figure


def drawn(
    subject: Any, data: Dataset, kind: str, axes: list[Any], update: int | None, rule: dict
) -> Any:
    if kind == "updates":
        trace = trace_of(subject, data, rule)
        if update is not None:
            return panels([step_of(trace, update)], axes)
        return panels(updates.chosen_steps(trace, len(axes) or MOST_PANELS), axes)
    if kind == "squeeze":
        result = subject
        if not isinstance(result, Novikoff):
            result = (
                novikoff(data, subject.rule)
                if isinstance(subject, Trace)
                else novikoff(data, **rule)
            )
        axes = axes or new_axes(1 + curves.has_textbook_bound(result), 5.2, 4.2)
        curves.draw_squeeze(axes, result)
    elif kind == "moves":
        trace, axes = trace_of(subject, data, rule), axes or new_axes(1, 6, 6)
        step = updates.telling_step(trace) if update is None else step_of(trace, update)
        updates.draw_moves(axes[0], step)
    else:
        axes = axes or new_axes(1, *((6, 5.4) if data.features == 2 else (7, 3.8)))
        hulls.draw(axes[0], data, subject if isinstance(subject, Hulls) else None)
    return axes[0].figure


def plot(
    subject: Any = None,
    kind: str | None = None,
    *,
    ax: Any = None,
    update: int | None = None,
    save: str | PathLike | None = None,
    **rule: Any,
) -> Any:
    """Draw data, or a result, as hulls, updates, moves, squeeze or losses. Returns the figure.

    `ax` is the caller's axes, or several for panels. `update` picks one update by number. `save`
    names a PNG, SVG or PDF file, or a GIF to animate the updates. Other keywords make the rule.
    """
    ending = Path(save).suffix[1:].lower() if save is not None else "png"
    is_run = isinstance(subject, Trace) or ending == "gif"
    kind = kind or (
        "updates" if is_run else "squeeze" if isinstance(subject, Novikoff) else "hulls"
    )
    if kind not in KINDS:
        raise BadInput(f"there is no picture {kind!r}; choose from {', '.join(KINDS)}")
    if ending not in FORMATS or ending == "gif" and (kind != "updates" or ax is not None or update):
        raise BadInput(f"cannot write {save}; use .png, .svg or .pdf, or .gif for all the updates")
    if rule and (kind in ("hulls", "losses") or isinstance(subject, (Trace, Novikoff))):
        raise BadInput(f"{next(iter(rule))} has no effect on this picture; leave it out")
    if update is not None and kind not in ("updates", "moves"):
        raise BadInput(
            "only the pictures updates and moves show one update; choose one with --kind"
        )
    axes = [] if ax is None else list(np.ravel(ax))
    if kind == "losses":
        curves.draw_losses(*(axes := axes[:1] or new_axes(1, 6, 4.6)))
        figure = axes[0].figure
    else:
        data = subject.data if isinstance(subject, Result) else as_dataset(subject)
        if save is not None:
            refuse_inputs(save, [data.source])
        if save is not None and ending == "gif":
            with writing(save, binary=True) as file:
                return animate(trace_of(subject, data, rule), file)
        figure = drawn(subject, data, kind, axes, update, rule)
    if save is not None:
        with writing(save, binary=True) as file:
            file.write(Picture.encoded(figure.figure, ending))
    return figure
