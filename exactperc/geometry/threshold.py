"""Does any perceptron compute this function, once sign(0) has a value?"""
from dataclasses import dataclass, replace
from typing import Any, get_args

from ..checker.certificates import Conflict
from ..checker.errors import BadInput
from ..checker.rule import Tie
from ..data.checking import accepted
from ..data.loading import Data
from .separability import Separability, separate


@dataclass(frozen=True, repr=False)
class Threshold(Separability):
    """Small integer weights with no tie on any row, or a minimal set of rows that conflict."""

    tie: Tie

    def summary(self) -> dict[str, Any]:
        return {**super().summary(), "tie": self.tie}


def threshold(function: Data, *, tie: Tie = "positive") -> Threshold:
    """Whether sign(w·x + b) can give every label, where a score of 0 counts as `tie`.

    A conflict has rows of both classes. One of them must be strictly right whatever a tie counts
    as, so the multipliers that rule out a strict plane rule out these perceptrons too.
    """
    if tie not in get_args(Tie):
        raise BadInput(f"tie must be one of {', '.join(get_args(Tie))}, not {tie!r}")
    found = separate(function)
    certificate = found.certificate
    if isinstance(certificate, Conflict):
        certificate = accepted(replace(certificate, tie=tie))
    return Threshold(found.data, certificate, found.method, tie)
