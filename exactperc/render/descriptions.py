"""Which function describes which result. They are imported only when one is needed."""
from importlib import import_module
from typing import Any, Iterator

from ..checker.errors import BadInput
from ..checker.rows import Rows
from .blocks import Block, Paragraph
from .numbers import counted

DESCRIBERS = {
    "Finding": "testing.finding",
    "Findings": "testing.findings",
    "Judgement": "claims.judgement",
    "Judgements": "claims.judgements",
    "PairTable": "pairs.table",
    "ClosestPair": "hulls.closest_pair",
    "Conflict": "proofs.conflict",
    "Hulls": "hulls.hulls",
    "Intersection": "hulls.intersection",
    "Margin": "geometry.margin",
    "Moves": "moves.moves",
    "Novikoff": "runs.novikoff",
    "NovikoffBound": "runs.novikoff_bound",
    "OptimalMargin": "proofs.optimal_margin",
    "Reachable": "runs.reachable",
    "Separability": "geometry.separability",
    "Separator": "proofs.separator",
    "Step": "runs.step",
    "Threshold": "geometry.threshold",
    "Trace": "runs.trace",
}


def what_was_read(data: Any) -> Paragraph:
    """A saved file has only the rows. A data set also knows where they came from."""
    if isinstance(data, Rows):
        return Paragraph(
            f"Data: {counted(len(data), 'row')}, {counted(data.width - 1, 'feature')}."
        )
    facts = [f"{counted(len(data), 'row')}, {counted(data.features, 'feature')}"]
    facts += [f"label column {data.label}"] if data.label else []
    facts += ["no positive rows" if data.positive is None else f"positive class {data.positive}"]
    return Paragraph(f"Data: {'; '.join([*facts, *getattr(data, 'notes', ())])}.")


def describe(subject: Any, **options: Any) -> Iterator[Block]:
    if (name := type(subject).__name__) not in DESCRIBERS:
        raise BadInput(f"there is no description of a {name}; give a result or a trace")
    module, function = DESCRIBERS[name].split(".")
    if isinstance(data := getattr(subject, "data", None), Rows) or hasattr(data, "positive"):
        yield what_was_read(data)
    yield from getattr(import_module(f".{module}", __package__), function)(subject, **options)
