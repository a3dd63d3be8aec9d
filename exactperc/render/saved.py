"""Files and bare certificates, which are shown only once the checker has accepted them."""
from array import array
from itertools import islice
from os import PathLike
from typing import Any, Iterable, Iterator

from ..checker import files
from ..checker.certificates import Certificate
from ..checker.errors import Rejected
from ..checker.numbers import Vector
from ..checker.replay import TraceHead
from ..data.checking import stored_objects
from ..data.dataset import Dataset
from ..perceptron.history import History
from ..perceptron.rule import Rule
from ..perceptron.trace import Trace


def require_valid(stored: Iterable[Any]) -> None:
    if not (verdict := files.check(stored)):
        raise Rejected(f"the checker rejects it, so it is not shown: {verdict.reason}")


def checked_trace(head: TraceHead, steps: Iterator[dict[str, Any]]) -> Trace:
    indices, epochs = array("i"), array("i")

    def recorded() -> Iterator[Any]:
        yield head
        for step in steps:
            yield step  # the checker asks for the next only if this one is right
            for number in step.get("rows") or [step["row"]]:
                indices.append(number - 1)
                epochs.append(step["epoch"])

    require_valid(recorded())
    rows = range(len(head.data))
    data = Dataset([*map(head.data.point, rows)], [*map(head.data.label, rows)])
    theta = Vector.of([*(head.w or [0] * data.features), head.b])
    history = History(theta, indices, epochs, head.outcome, head.lead_in)
    return Trace(data, Rule(**vars(head.rule)), history)


def verified(subject: str | PathLike | dict | Certificate) -> Certificate | Trace:
    """What a file or its JSON stores, or the certificate itself. A false one raises Rejected."""
    given: list[Any] = [subject]
    stored = stored_objects(subject) if isinstance(subject, (str, PathLike)) else iter(given)
    first = next(stored)
    record = files.record_of(first) if isinstance(first, dict) else first
    if isinstance(record, TraceHead):
        return checked_trace(record, stored)
    require_valid([record, *islice(stored, 1)])
    return record
