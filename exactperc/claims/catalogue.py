"""The claims that come with the package, one file to a topic."""
from functools import cache
from pathlib import Path

from ..checker.errors import BadInput
from .files import Claim, read

PREFIX = "catalogue:"  # its theorems are known to the checker by this and their id
TOPICS = (
    *("inner-products", "model-and-loss", "algorithm", "convergence"),
    *("xor", "convex-hulls", "one-update", "programs"),
)


@cache
def topic(name: str) -> dict[str, Claim]:
    package = Path(__file__).resolve().parents[1]
    folder = package / "_proofs"  # as installed; in a checkout they lie beside the package
    if not folder.is_dir():
        folder = package.parent / "proofs"
    return {claim.id: claim for claim in read(folder / f"{name}.toml")}


def claims() -> list[Claim]:
    return [claim for name in TOPICS for claim in topic(name).values()]


def find(name: str) -> Claim | None:
    return next((topic(each)[name] for each in TOPICS if name in topic(each)), None)


def named(name: str) -> Claim:
    from difflib import get_close_matches

    if claim := find(name):
        return claim
    near = get_close_matches(name[:100], [claim.id for claim in claims()], 1)
    cure = f"did you mean {near[0]}?" if near else "`exactperc prove` lists the ids"
    raise BadInput(f"{name!r:.100} is neither a file nor a claim in the catalogue; {cure}")
