"""Deciding claims: replay the evidence that is stored, and search for any that is missing."""
import os
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Iterator

from ..checker.errors import BadInput, Rejected, Undecided
from ..checker.records import conform
from ..checker.theorems import Evidence, Library
from ..data.progress import report
from . import catalogue
from .catalogue import PREFIX
from .files import Claim, located, read
from .judgements import Judgement, Judgements

SECONDS = 10.0


class Theorems(Library):
    """The checker's library, into which claims of the catalogue are replayed as they are needed."""

    def __init__(self) -> None:
        super().__init__()
        self.replayed: dict[str, Judgement] = {}

    def judge(self, claim: Claim, evidence: Evidence, prefix: str = "") -> Judgement:
        for step in evidence.steps:
            if step.use and step.use.startswith(PREFIX):
                self.name_of(step.use)
        _, verdict, scope, assumes = self.accept(prefix + claim.id, claim.statement, evidence)
        scope = "instance" if claim.is_instance else scope
        return Judgement(claim, verdict, scope, assumes, evidence, in_catalogue=bool(prefix))

    def stored(self, claim: Claim, prefix: str = "") -> Judgement:
        try:
            return self.judge(claim, conform(Evidence, claim.written.get("proof"), "proof"), prefix)
        except (Rejected, BadInput, Undecided) as reason:
            note = f"The checker rejected the stored proof: {reason}."
            return Judgement(claim, note=note, in_catalogue=bool(prefix))

    def replay(self, claim: Claim) -> Judgement:
        """A claim of the catalogue. While it is being checked, it counts as undecided."""
        if claim.id not in self.replayed:
            self.replayed[claim.id] = Judgement(claim)
            self.replayed[claim.id] = self.stored(claim, PREFIX)
        return self.replayed[claim.id]

    def name_of(self, theorem: str) -> str:
        """The checker's name for an earlier claim of this file, or else for the catalogue's."""
        if theorem not in self.accepted and (claim := catalogue.find(theorem.removeprefix(PREFIX))):
            return PREFIX + self.replay(claim).id
        return theorem

    def decide(self, claim: Claim, seconds: float) -> Judgement:
        earlier = self.stored(claim) if "proof" in claim.written else Judgement(claim)
        if earlier.evidence:
            return earlier
        from .search.deciding import evidence_for

        try:
            with located(claim.place):
                evidence = evidence_for(claim, self, seconds)
        except Undecided as reason:
            return Judgement(claim, note=f"{earlier.note} Undecided: {reason}.".strip())
        try:
            return replace(self.judge(claim, evidence), note=earlier.note)
        except (Rejected, BadInput) as reason:
            return Judgement(claim, note=f"The checker refused what the search found: {reason}.")


def judgements(subject: str | PathLike, seconds: float, shared: Theorems) -> Iterator[Judgement]:
    is_name = isinstance(subject, str) and not (subject.endswith(".toml") or os.sep in subject)
    if is_name and not os.path.isfile(subject):
        yield shared.replay(catalogue.named(str(subject)))
        return
    claims, theorems = read(Path(subject)), Theorems()
    for done, claim in enumerate(claims):
        report("proving", done, len(claims))
        yield theorems.decide(claim, seconds)


def prove(*subjects: str | PathLike, seconds: float = SECONDS) -> Judgements:
    """Decide the claims in files, or replay claims of the catalogue by id: by default, all of it.

    `seconds` limits the search for each claim that has no stored proof.
    """
    if not all(isinstance(subject, (str, PathLike)) for subject in subjects):
        raise BadInput("give ids from the catalogue, or claim files, one to an argument")
    if not isinstance(seconds, (int, float)) or not seconds > 0:
        raise BadInput(f"seconds must be a positive number, not {seconds!r:.40}")
    shared = Theorems()
    if not subjects:
        return Judgements(tuple(map(shared.replay, catalogue.claims())))
    return Judgements(tuple(j for each in subjects for j in judgements(each, seconds, shared)))
