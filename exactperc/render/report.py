"""One self-contained page: will the perceptron converge on this data, and if not, why?"""
from base64 import b64encode
from dataclasses import dataclass, replace
from fractions import Fraction
from html import escape
from math import floor
from os import PathLike
from pathlib import Path
from string import Template
from typing import Any, Iterator

from ..checker.errors import BadInput
from ..data.loading import Data, as_dataset
from ..data.saving import refuse_inputs, writing
from ..geometry.hulls import Hulls
from ..geometry.separability import Separability, separate
from ..perceptron.novikoff import Novikoff, novikoff
from ..perceptron.rule import Rule, make_rule
from ..perceptron.run import run
from ..perceptron.trace import Trace
from . import geometry, html, hulls, runs
from .blocks import Block, Heading, Paragraph
from .descriptions import what_was_read
from .numbers import counted, decimal
from .pictures import plot
from .pictures.hulls import hulls_within_limits

HOPELESS_EPOCHS, HOPELESS_TESTS = 1_000, 10**6  # spent on a run that is known never to converge


@dataclass(frozen=True)
class Answers:
    """The results that a report is made of."""

    bound: Novikoff
    trace: Trace
    separability: Separability
    hulls: Hulls | None

    @property
    def converges(self) -> bool | None:
        """None if neither a theorem nor the run settles it."""
        if self.trace.separates or self.bound.separable:
            return True
        return None if self.trace.may_converge else False

    @property
    def verdict(self) -> str:
        updates, rows = counted(self.trace.updates, "update"), self.separability.weights or ()
        if self.bound.bound is None and self.converges:
            return f"Yes, after {updates}, but only because this rule lets rows lie on the plane."
        if self.bound.bound is None:
            answer = "No" if self.converges is False else "Not within this run's limit"
            return (
                f"{answer}. The data is not linearly separable: the proof below names"
                f" {counted(len(rows), 'row')} on which every plane has a mistake or a tie."
            )
        most = floor(self.bound.bound)
        limit = f"{most:,}" if most < 10**15 else decimal(Fraction(most))
        ending = "converges after" if self.trace.separates else "was stopped, unfinished, after"
        return (
            "Yes. The data is linearly separable, and Novikoff's theorem bounds the updates by"
            f" {limit}. This run {ending} {updates}."
        )


def answers(data: Data, rule: Rule) -> Answers:
    if rule.fixed_rate is None or rule.has_kernel or rule.bias_step != 1:
        raise BadInput("a report needs one fixed rate for w and b, and no kernel; use run instead")
    bound = novikoff(data, rule)
    if not bound.separable and rule.epochs is rule.max_updates is None:
        rule = replace(rule, epochs=min(HOPELESS_EPOCHS, HOPELESS_TESTS // len(bound.data) + 1))
    found = hulls_within_limits(bound.data) if rule.bias and bound.data.features <= 3 else None
    plane = found.separability if found else separate(data, bias=rule.bias)
    return Answers(bound, bound.trace or run(data, rule), plane, found)


def picture(subject: Any, kind: str, caption: str) -> str:
    source = "data:image/svg+xml;base64," + b64encode(plot(subject, kind).encoded("svg")).decode()
    image = f'<img src="{source}" alt="{escape(caption)}">'
    return f"<figure>{image}<figcaption>{escape(caption)}</figcaption></figure>"


def parts(found: Answers) -> Iterator[Block | str]:
    """Blocks, and pieces of HTML."""
    data, trace, bound = found.bound.data, found.trace, found.bound
    style = "verdict converges" if found.converges else "verdict"
    yield f'<p class="{style}">{escape(found.verdict)}</p>'
    yield what_was_read(data)
    if trace.rule.bias:  # the hulls say nothing about planes through the origin
        yield picture(
            found.hulls or data, "hulls", "The two classes, and whether their hulls meet."
        )
    yield Heading("The proof")
    yield from geometry.separability(found.separability)
    yield Heading("The margin and the bound")
    if bound.separable:
        yield from geometry.margin(bound.margin)
        yield from runs.against_bound(bound)
        yield picture(
            bound, "squeeze", "Progress grows like k and length like √k, so the run must end."
        )
    else:
        yield Paragraph("There is no margin, so Novikoff's theorem gives no bound.")
    yield Heading("The run")
    yield from runs.course(trace)
    if trace.updates:
        yield picture(trace, "updates", "The perceptron after each update, or after some of many.")
    if found.hulls:
        yield Heading("The convex hulls")
        yield from hulls.hulls(found.hulls)


def report(data: Data, save: str | PathLike | None = None, **rule: Any) -> str:
    """The page as HTML, which `save` also writes to a file. Other keywords make the rule."""
    data = as_dataset(data)
    if save is not None:
        refuse_inputs(save, [data.source])
    pieces = parts(answers(data, make_rule(**rule)))
    body = "\n".join(piece if isinstance(piece, str) else html.element(piece) for piece in pieces)
    title = f"Will the perceptron converge on {data.source.name if data.source else 'this data'}?"
    template = Template(Path(__file__).with_name("report.html").read_text(encoding="utf-8"))
    page = template.substitute(title=html.inline(title), body=body)
    if save is not None:
        with writing(save) as file:
            file.write(page)
    return page
