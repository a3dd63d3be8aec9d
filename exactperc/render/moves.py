"""The description of one update as two moves."""
from typing import TYPE_CHECKING, Iterator

from .blocks import Block, prose
from .numbers import brief, root, vector

if TYPE_CHECKING:
    from ..perceptron.moves import Moves


def first_move(update: "Moves") -> str:
    if update.pivot is not None:
        return f"the line turns about the pivot ${vector(update.pivot)}$"
    if update.slide is not None:
        motion = f"slides by ${vector(update.slide)}$" if any(update.slide) else "stays in place"
        return f"$x$ is parallel to $w$, so the line {motion}" + " and flips" * update.flips
    return "a line appears" if update.case == "appears" else "no line is left"


def second_move(update: "Moves") -> str:
    if update.shift is None or update.shift_squared is None:
        return "there is no line to shift"
    return f"the line shifts by ${vector(update.shift)}$, of length ${root(update.shift_squared)}$"


def moves(update: "Moves") -> Iterator[Block]:
    yield prose(
        f"First $w$ goes from ${vector(update.w)}$ to ${vector(update.v)}$: {first_move(update)}."
    )
    yield prose(
        f"Then $b$ goes from ${brief(update.b)}$ to ${brief(update.new_b)}$: {second_move(update)}."
    )
