"""Writing claims back as TOML, each with the evidence that was accepted for it."""
import json
import os
import re
from dataclasses import fields
from decimal import Decimal
from pathlib import Path
from typing import Any, Iterator

from ..checker.records import Record
from ..checker.theorems import Evidence
from .files import KEYS, STAMP, Claim

WIDTH = 100


def inline(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key(name)} = {inline(v)}" for name, v in value.items()) + "}"
    if isinstance(value, (list, tuple)):
        return f"[{', '.join(map(inline, value))}]"
    if isinstance(value, Decimal):
        return str(value)
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else inline(name)


def folded(value: Any, indent: str, lead: int) -> str:
    """A long list gets a line for each entry."""
    if lead + len(short := inline(value)) <= WIDTH:
        return short
    if isinstance(value, dict):
        parts = (f"{key(name)} = {folded(v, indent, lead)}" for name, v in value.items())
        return "{" + ", ".join(parts) + "}"
    if isinstance(value, (list, tuple)):
        inner = indent + "  "
        lines = "".join(f"{inner}{folded(entry, inner, len(inner) + 8)},\n" for entry in value)
        return f"[\n{lines}{indent}]"
    return short


def entry(name: str, value: Any) -> Iterator[str]:
    """Tables are written with dotted keys, so that a claim reads from top to bottom."""
    is_long = len(name) + len(inline(value)) + 3 > WIDTH
    if isinstance(value, dict) and value and (is_long or name in ("loop", "hints", "proof")):
        for inner, part in value.items():
            yield from entry(f"{name}.{key(inner)}", part)
    else:
        yield f"{name} = {folded(value, '', len(name) + 3)}"


def stored(value: Any) -> Any:
    """A record without the fields that have their default."""
    if isinstance(value, Record):
        pairs = ((field, getattr(value, field.name)) for field in fields(value))
        return {field.name: stored(part) for field, part in pairs if part != field.default}
    return [*map(stored, value)] if isinstance(value, tuple) else value


def data_file(claim: Claim) -> Path | None:
    from ..data.examples import example

    data = claim.written.get("data", {})
    if type(data) is str:
        return None if example(data) else claim.path.parent / data
    return claim.path.parent / data["file"] if "file" in data else None


def document(claims: list[tuple[Claim, Evidence | None]], folder: Path) -> str:
    """A claim file that is to be kept in `folder`."""
    topics = {claim.topic for claim, _ in claims}
    head = {**STAMP, **({"topic": min(topics)} if len(topics) == 1 and all(topics) else {})}
    lines = [f"{name} = {inline(value)}" for name, value in head.items()]
    for claim, evidence in claims:
        given: dict[str, Any] = {
            **claim.written,
            "id": claim.id,
            **({"proof": stored(evidence)} if evidence else {}),
        }
        if path := data_file(claim):
            moved, data = os.path.join(".", os.path.relpath(path, folder)), given["data"]
            given["data"] = moved if type(data) is str else {**data, "file": moved}
        lines += ["", "[[claim]]"]
        lines += [line for name in KEYS if name in given for line in entry(name, given[name])]
    return "\n".join(lines) + "\n"
