"""The description of separability among several classes."""
from typing import TYPE_CHECKING, Iterator

from .blocks import Block, Paragraph, Table
from .numbers import counted

if TYPE_CHECKING:
    from ..geometry.pairs import PairTable


def table(result: "PairTable") -> Iterator[Block]:
    data, classes = result.dataset, result.classes
    label = f"; label column {data.label}" if data.label else ""
    size = f"{counted(len(data), 'row')}, {counted(data.features, 'feature')}"
    yield Paragraph(f"Data: {size}{label}; {len(classes)} classes.")
    yield Paragraph("Does a plane separate them? Each answer is certified.")

    def answer(one: str, other: str | None) -> str:
        return "-" if one == other else "yes" if result[one, other].separable else "no"

    rows = [[one, *(answer(one, other) for other in (*classes, None))] for one in classes]
    yield Table(["class", *classes, "the rest"], rows)
