"""What became of each claim."""
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Iterator

from ..checker.errors import BadInput
from ..checker.theorems import Evidence
from ..data.result import Shown
from ..data.saving import writing
from .files import Claim
from .saving import data_file, document


@dataclass(frozen=True, repr=False)
class Judgement(Shown):
    """The verdict is proved, refuted or vacuous only if the checker accepted the evidence."""

    claim: Claim
    verdict: str = "undecided"
    scope: str | None = None
    assumes: tuple[str, ...] = ()
    evidence: Evidence | None = None
    note: str = ""  # why it is undecided, or why its stored proof was set aside
    in_catalogue: bool = False

    @property
    def id(self) -> str:
        return self.claim.id

    @property
    def as_expected(self) -> bool:
        return self.verdict == self.claim.expect

    @property
    def failed(self) -> bool:
        """Whether it went against what its file says, as opposed to being left open."""
        return not self.as_expected and (self.in_catalogue or self.verdict != "undecided")

    @property
    def counterexample(self) -> tuple[dict[str, str], ...] | None:
        """The values of the parameters, and then those picked at each step of a loop."""
        return self.evidence.example if self.evidence and self.verdict == "refuted" else None

    def to_json(self) -> dict[str, Any]:
        example = self.counterexample
        return {
            "id": self.id,
            "verdict": self.verdict,
            "scope": self.scope,
            "assumes": list(self.assumes),
            "expected": self.claim.expect,
            "says": self.claim.says,
            "topic": self.claim.topic,
            "counterexample": example and {"values": example[0], "steps": list(example[1:])},
            "note": self.note,
        }


@dataclass(frozen=True, repr=False)
class Judgements(Shown):
    """A sequence of judgements, which can also be looked up by id."""

    claims: tuple[Judgement, ...]

    def __iter__(self) -> Iterator[Judgement]:
        return iter(self.claims)

    def __len__(self) -> int:
        return len(self.claims)

    def __getitem__(self, key: int | str) -> Judgement:
        return {each.id: each for each in self}[key] if isinstance(key, str) else self.claims[key]

    def __bool__(self) -> bool:
        return self.as_expected

    @property
    def as_expected(self) -> bool:
        return all(each.as_expected for each in self)

    def to_json(self) -> dict[str, Any]:
        return {"claims": [each.to_json() for each in self], "as_expected": self.as_expected}

    def save(self, path: str | PathLike) -> None:
        """Write the claims with their evidence, as a file that replays without search."""
        if len({each.id for each in self}) < len(self):
            raise BadInput("two of these claims have one id; save their files one at a time")
        inputs = [source for each in self for source in (each.claim.path, data_file(each.claim))]
        with writing(path, inputs) as file:
            file.write(document([(each.claim, each.evidence) for each in self], Path(path).parent))
