"""Which function describes which result. They are imported only when one is needed."""
from importlib import import_module
from typing import Any, Iterator

from ..checker.errors import BadInput
from .blocks import Block, Paragraph
from .numbers import counted

DESCRIBERS = {
    "Finding": "testing.finding",
    "Findings": "testing.findings",
    "Judgement": "claims.judgement",
    "Judgements": "claims.judgements",
    "PairTable": "pairs.table",
    "Margin": "geometry.margin",
    "Novikoff": "runs.novikoff",
    "Reachable": "runs.reachable",
    "Separability": "geometry.separability",
    "Step": "runs.step",
    "Trace": "runs.trace",
}


def what_was_read(data: Any) -> Paragraph:
    label = f"; label column {data.label}" if data.label else ""
    positive = "no positive rows" if data.positive is None else f"positive class {data.positive}"
    size = f"{counted(len(data), 'row')}, {counted(data.features, 'feature')}"
    return Paragraph(f"Data: {size}{label}; {positive}.")


def describe(subject: Any, **options: Any) -> Iterator[Block]:
    if (name := type(subject).__name__) not in DESCRIBERS:
        raise BadInput(f"there is no description of a {name}; give a result or a trace")
    module, function = DESCRIBERS[name].split(".")
    if hasattr(getattr(subject, "data", None), "positive"):
        yield what_was_read(subject.data)
    yield from getattr(import_module(f".{module}", __package__), function)(subject, **options)
