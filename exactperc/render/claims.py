"""Descriptions of claims: a table by topic, or one claim with its proof or counterexample."""
from collections import Counter
from itertools import groupby
from typing import Iterator

from ..checker.statements import Statement
from ..checker.theorems import Evidence
from ..claims.judgements import Judgement, Judgements
from ..claims.workings import Workings
from .blocks import Block, Facts, Heading, Math, Paragraph, Table, Text
from .claims_formulas import Parts, math, series
from .claims_proofs import proof
from .numbers import counted
from .runs import convention


def assigned(values: dict[str, str], sign: str = "=") -> Parts:
    pairs = (Math(f"{math(key).text} {sign} {math(value).text}") for key, value in values.items())
    return [part for pair in pairs for part in (";  ", pair)][1:]


def statement(claim: Statement) -> Facts:
    pairs: list[tuple[Text, Text]] = [
        ("vectors", series(claim.vectors, ", ")),
        ("scalars", series(claim.scalars, ", ")),
    ]
    if data := claim.data:
        listing = "; ".join(map(data.describe, range(len(data)))) if len(data.cells) < 40 else ""
        pairs.append(("data", listing or counted(len(data), "row")))
    pairs += [(f"run {run}", convention(rule).text) for run, rule in claim.runs.items()]
    pairs += [("let", assigned({key: value})) for key, value in claim.let.items()]
    pairs += [("assume", series(claim.assume)), ("start", assigned(claim.start))]
    pairs += [("pick any", series(claim.pick, ", ")), ("such that", series(claim.guard))]
    pairs += [("update", assigned(claim.update, "←"))]
    pairs += [("after any steps" if claim.start else "show", math(source)) for source in claim.show]
    return Facts([pair for pair in pairs if pair[1]])


def example(workings: Workings, evidence: Evidence, title: str) -> Iterator[Block]:
    yield Heading(title, 2)
    places = ["at", *(f"step {number} picks" for number in range(1, len(evidence.example)))]
    if pairs := [(place, assigned(p)) for place, p in zip(places, evidence.example) if p]:
        yield Facts(pairs)
    rows: list[list[Text]] = [
        [row.role, math(row.source), math(row.values), "holds" if row.holds else "fails"]
        for row in workings.example()
    ]
    yield Table(["part", "statement", "here", "result"], rows, "llll")


def verdict(result: Judgement) -> str:
    scope = f" ({result.scope})" if result.verdict == "proved" else ""
    surprise = result.claim.expect == "refuted" or result.in_catalogue
    expected = (
        f", but expected {result.claim.expect}" if surprise and not result.as_expected else ""
    )
    return result.verdict + scope + expected


def judgement(result: Judgement, with_proof: bool = True) -> Iterator[Block]:
    claim, evidence = result.claim, result.evidence
    yield Heading(f"{claim.id}: {verdict(result)}")
    source = f"Source: {claim.source}." if claim.source else ""
    if opening := f"{claim.says} {source}".strip():
        yield Paragraph(opening)
    yield statement(claim.statement)
    yield from (Paragraph(f"Assumed, not checked: {each}") for each in result.assumes)
    if result.note:
        yield Paragraph(result.note)
    if evidence:
        workings = Workings(claim.statement, evidence)
        if evidence.verdict == "refuted":
            yield from example(workings, evidence, "Counterexample")
        elif with_proof:
            yield from proof(workings)
            if evidence.verdict == "proved":
                yield from example(workings, evidence, "An instance")


def judgements(results: Judgements, proofs: bool = False) -> Iterator[Block]:
    if proofs:
        for result in results:
            yield from judgement(result)
        return
    notes = list(dict.fromkeys(each for result in results for each in result.assumes))
    for topic, group in groupby(results, lambda result: result.claim.topic):
        if topic:
            yield Heading(topic, 2)
        rows = [
            [r.id, verdict(r), ", ".join(f"A{notes.index(each) + 1}" for each in r.assumes)]
            for r in group
        ]
        yield Table(["claim", "verdict", "assumes" if notes else ""], rows, "lll")
    yield from (Paragraph(f"A{number}: {each}") for number, each in enumerate(notes, start=1))
    for result in results:
        if result.note or not result.as_expected:
            yield from judgement(result, with_proof=False)
    tally = ", ".join(f"{n} {kind}" for kind, n in Counter(r.verdict for r in results).items())
    ending = "; all as expected" if results.as_expected else ""
    yield Paragraph(f"{counted(len(results), 'claim')}: {tally}{ending}.")
