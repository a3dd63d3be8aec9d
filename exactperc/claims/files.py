"""Reading claim files."""
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from decimal import Decimal
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Collection, Iterator

import tomli

from ..checker.errors import BadInput, Rejected
from ..checker.rows import Rows
from ..checker.rule import Convention
from ..checker.statements import Statement
from ..checker.theorems import Evidence
from .notation import standard

STAMP = {"format": "exactperc-claims", "version": 1}
MAX_BYTES = 4_000_000
MAX_VARIABLES = 64
VERDICTS = ("proved", "refuted", "vacuous", "undecided")
KEYS = (
    *("id", "says", "source", "expect", "scope", "granted", "data", "runs", "vectors", "scalars"),
    *("let", "assume", "loop", "show", "hints", "proof"),
)


@dataclass(frozen=True)
class Hints:
    """Help for the search. The checker never sees them."""

    invariants: tuple[str, ...] = ()
    use: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()
    cases: tuple[str, ...] = ()
    squares: tuple[str, ...] = ()
    example: tuple[dict[str, str], ...] = ()


@dataclass(frozen=True)
class Claim:
    id: str
    path: Path
    topic: str
    statement: Statement
    says: str = ""
    source: str = ""
    expect: str = "proved"
    is_instance: bool = False
    hints: Hints = Hints()
    written: dict[str, Any] = field(default_factory=dict)  # its table, as in the file

    @property
    def place(self) -> str:
        return f"{self.path}, claim {self.id}"


@contextmanager
def located(place: str) -> Iterator[None]:
    """A mistake in a statement is reported with its file and claim."""
    try:
        yield
    except (BadInput, Rejected) as error:
        raise BadInput(f"{place}: {error}") from None


def table(value: Any, name: str, keys: Collection[str] | None = None) -> dict[str, Any]:
    if type(value) is not dict:
        raise BadInput(f"{name} must be a table of names and values, not {value!r:.40}")
    for key in value:
        if keys is not None and key not in keys:
            near = get_close_matches(key[:40], keys, 1)
            cure = f"did you mean {near[0]}?" if near else f"use {', '.join(keys)}"
            raise BadInput(f"{name} has the unknown key {key!r:.40}; {cure}")
    return value


def listed(value: Any) -> list[Any]:
    return value if type(value) is list else [value]


def words(value: Any, name: str, choices: Collection[str] = ()) -> str:
    if type(value) is not str or choices and value not in choices:
        raise BadInput(
            f"{name} must be {' or '.join(choices) or 'text in quotes'}, not {value!r:.40}"
        )
    return value


def formula(value: Any, name: str) -> str:
    """Text, or a number or list written without quotes."""
    if type(value) is list:
        return f"[{', '.join(formula(entry, name) for entry in value)}]"
    return f"{Decimal(value)}" if type(value) in (int, Decimal) else standard(words(value, name))


def formulas(given: dict[str, Any], key: str) -> tuple[str, ...]:
    return tuple(standard(words(entry, key)) for entry in listed(given.get(key, [])))


def names(given: dict[str, Any], key: str) -> tuple[str, ...]:
    found = tuple(
        name for entry in formulas(given, key) for name in entry.replace(",", " ").split()
    )
    if len(found) > MAX_VARIABLES:
        raise BadInput(f"{key} is past the limit of {MAX_VARIABLES} names; split the claim")
    if "square" in found:
        raise BadInput("square is a word of stored proofs; rename the variable")
    return found


def assignments(value: Any, name: str) -> dict[str, str]:
    found = {standard(key): formula(entry, name) for key, entry in table(value, name).items()}
    if not len(value) == len(found) <= MAX_VARIABLES:
        raise BadInput(f"{name} must have different names, and at most {MAX_VARIABLES} of them")
    if stray := get_close_matches("assume", found, 1, 0.8):  # TOML puts it under the last [header]
        raise BadInput(f"{stray[0]} has slipped into {name}; put assume straight after [[claim]]")
    return found


def data_of(value: Any, folder: Path) -> Rows:
    from ..data.dataset import Dataset
    from ..data.examples import example
    from ..data.loading import load

    if type(value) is str:
        return (example(value) or load(folder / value)).rows
    given = dict(table(value, "data"))
    if "file" in given:
        options = table(given, "data", ("file", "label", "columns", "positive", "negative"))
        return load(folder / words(options.pop("file"), "file"), **options).rows
    return Dataset(table(given, "data", ("x", "y")).get("x", []), given.get("y", [])).rows


def runs_of(value: Any) -> dict[str, Any]:
    if value == {}:
        return {}
    from ..perceptron.rule import make_rule

    keys = ["rule", *(each.name for each in fields(Convention))]
    rules = {n: make_rule(**table(given, n, keys)) for n, given in table(value, "runs").items()}
    if any(rule.schedule for rule in rules.values()):
        raise BadInput("a run in a claim needs a number or a list as its rate, not a formula")
    return {name: rule.recorded(0) for name, rule in rules.items()}


def statement_of(given: dict[str, Any], folder: Path) -> Statement:
    loop = table(given.get("loop", {}), "loop", ("start", "pick", "guard", "update"))
    if "runs" in given and "data" not in given:
        raise BadInput('runs need data; add a line such as data = "example-2.1"')
    return Statement(
        show=formulas(given, "show"),
        vectors=names(given, "vectors"),
        scalars=names(given, "scalars"),
        assume=formulas(given, "assume"),
        let=assignments(given.get("let", {}), "let"),
        start=assignments(loop.get("start", {}), "start"),
        pick=names(loop, "pick"),
        guard=formulas(loop, "guard"),
        update=assignments(loop.get("update", {}), "update"),
        data=data_of(given["data"], folder) if "data" in given else None,
        runs=runs_of(given.get("runs", {})),
        granted=tuple(words(entry, "granted") for entry in listed(given.get("granted", []))),
    )


def hints_of(value: Any) -> Hints:
    given = table(value, "hints", vars(Hints()))
    found: dict[str, Any] = {key: formulas(given, key) for key in given.keys() - {"example", "use"}}
    use = tuple(words(entry, "use") for entry in listed(given.get("use", [])))
    example = tuple(assignments(entry, "example") for entry in listed(given.get("example", [])))
    return Hints(**found, use=use, example=example)


def claim_of(given: Any, number: int, path: Path, topic: str) -> Claim:
    with located(f"{path}, claim {number}"):
        name = table(given, "a claim").get("id", f"claim-{number}")
        name = words(str(name) if type(name) is int else name, "id")
        if not 0 < len(name) <= 200 or name.startswith("catalogue:"):
            raise BadInput("an id must have 1 to 200 characters, and not start with catalogue:")
    with located(f"{path}, claim {name}"):
        table(given, "it", KEYS)
        table(given.get("proof", {}), "proof", [each.name for each in fields(Evidence)])
        return Claim(
            name,
            path,
            topic,
            statement_of(given, path.parent),
            says=words(given.get("says", ""), "says"),
            source=words(given.get("source", ""), "source"),
            expect=words(given.get("expect", "proved"), "expect", VERDICTS[:2]),
            is_instance="scope" in given and bool(words(given["scope"], "scope", ["instance"])),
            hints=hints_of(given.get("hints", {})),
            written=given,
        )


def contents(path: Path) -> dict[str, Any]:
    try:
        with open(path, encoding="utf-8-sig") as file:
            source = file.read(MAX_BYTES + 1)
        if len(source) > MAX_BYTES:
            raise ValueError(f"it is past the limit of {MAX_BYTES:,} characters")
        return tomli.loads(source, parse_float=Decimal)
    except (OSError, ValueError, ArithmeticError, RecursionError) as error:
        raise BadInput(f"cannot read {path} ({error}); give a TOML file of claims") from None


def read(path: Path) -> list[Claim]:
    stored = contents(path)
    with located(str(path)):
        stamp = {key: stored.get(key, value) for key, value in STAMP.items()}
        if stamp != STAMP or type(stamp["version"]) is not int:
            raise BadInput(f"this release reads {STAMP}, not {stamp!r:.100}")
        if not stored.get("claim"):
            raise BadInput("it has no claim; start each with a line [[claim]]")
        table(stored, "the file", (*STAMP, "topic", "claim"))
        topic = words(stored.get("topic", ""), "topic")
    claims: dict[str, Claim] = {}
    for number, given in enumerate(listed(stored["claim"]), start=1):
        claim = claim_of(given, number, path, topic)
        if claims.setdefault(claim.id, claim) is not claim:
            raise BadInput(f"{claim.place}: the id is used twice; rename one")
    return list(claims.values())
