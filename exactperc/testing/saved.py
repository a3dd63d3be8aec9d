"""A trace in our own format, as the lines of a table."""
import io
import re
from dataclasses import dataclass
from itertools import islice
from typing import Any

from ..checker import files
from ..checker.errors import BadInput, Rejected
from ..checker.perceptron import Perceptron
from ..checker.replay import TraceHead
from ..data.dataset import Dataset
from ..data.loading import reading
from ..data.numbers import numbers
from ..data.readers import Options, sources
from ..perceptron.rule import Rule
from .cases import largest
from .tables import Line


@dataclass
class Saved:
    head: TraceHead
    source: list[str]
    verdict: files.Verdict

    @property
    def rule(self) -> Rule:
        return Rule(**vars(self.head.rule))

    @property
    def is_cut(self) -> bool:
        return self.head.outcome != "converged"

    def lines(self) -> list[Line]:
        """As stated. A long trace states only rows, so its weights are worked out from those."""
        run, found = Perceptron(self.head.data, self.head.rule), []
        slack = [0.0] * self.head.data.width
        for number, step in enumerate(islice(files.objects(self.source), 1, None), start=1):
            rows = step.get("rows", [step.get("row")])
            count = len(self.head.data)
            if not (
                type(rows) is list and rows and all(type(n) is int and 0 < n <= count for n in rows)
            ):
                raise BadInput(f"update {number} of the trace must name a row from 1 to {count}")
            run.update(0, [row - 1 for row in rows])
            theta = run.theta.fractions()
            if type(step.get("w")) is list and "b" in step:
                theta = numbers([*step["w"], step["b"]], f"update {number}")
            if len(theta) != len(slack) or largest(theta) > 10**100:
                raise BadInput(f"update {number} must give {len(slack)} numbers below 1e100")
            found.append(Line(theta, slack, rows[0]))
        return found


def read_saved(source: Any, data: Dataset) -> tuple[Saved | None, io.BytesIO]:
    """The trace, if it is in our format; and the content, which standard input gives only once."""
    with reading(source):
        content = sources.unpacked(sources.content_of(source))
        if not re.match(rb"\W*?\{", content):
            return None, io.BytesIO(content)
        lines = sources.lines_of(content, Options())
        try:
            head = files.record_of(next(files.objects(lines)))
        except Rejected as rejection:
            raise BadInput(str(rejection)) from None
        if not isinstance(head, TraceHead):
            raise BadInput("it is a certificate, not a trace; use exactperc check")
        if difference := head.data.difference(data.rows):
            raise BadInput(f"it is about other data: {difference}")
    return Saved(head, lines, files.check(files.objects(lines))), io.BytesIO()
