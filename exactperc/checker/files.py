"""The two file formats, and the verdict on a certificate or trace."""
from dataclasses import replace
from typing import Any, Iterable, Iterator, NamedTuple

from .certificates import Certificate, Conflict, NovikoffBound, OptimalMargin, Separator
from .errors import BadInput, Rejected, require
from .hulls import ClosestPair, Intersection
from .records import conform, parse_object, to_json
from .replay import TraceHead, replay
from .rows import Rows

CERTIFICATE: dict[str, Any] = {"format": "exactperc-certificate", "version": 1}
TRACE = {"format": "exactperc-trace", "version": 1}
CLASSES: list[type[Certificate]] = [Separator, Conflict, OptimalMargin, NovikoffBound]
CLASSES += [ClosestPair, Intersection]
KINDS = {kind.kind: kind for kind in CLASSES}


class Verdict(NamedTuple):
    valid: bool
    reason: str

    def __bool__(self) -> bool:
        return self.valid


def document(record: Certificate | TraceHead) -> dict[str, Any]:
    """The JSON object that stores a certificate, or opens a trace."""
    stamp = TRACE if isinstance(record, TraceHead) else {**CERTIFICATE, "kind": record.kind}
    return {**stamp, **to_json(record)}


def record_of(stored: dict[str, Any]) -> Certificate | TraceHead:
    body = dict(stored)
    stamp = {"format": body.pop("format", None), "version": body.pop("version", None)}
    if stamp["format"] is None:
        raise BadInput("it names no format, so it is no certificate or trace; save one with -o")
    if stamp not in (CERTIFICATE, TRACE) or type(stamp["version"]) is not int:
        raise BadInput(f"this release reads {CERTIFICATE} and {TRACE}, not {stamp!r:.100}")
    if stamp == TRACE:
        return conform(TraceHead, body, "the trace")
    kind = conform(str, body.pop("kind", None), "kind")
    require(kind in KINDS, f"the kind {kind!r:.60} is none of {', '.join(KINDS)}")
    return conform(KINDS[kind], body, "the certificate")


def objects(lines: Iterable[str]) -> Iterator[dict[str, Any]]:
    """The objects of a file: one on each line, or a single one over several lines."""
    numbered = ((number, line) for number, line in enumerate(lines, start=1) if line.strip())
    _, first = next(numbered, (1, ""))
    if first.count("{") > first.count("}"):
        first += "".join(line for _, line in numbered)
    yield parse_object(first, "the file")
    yield from (parse_object(line, f"line {number}") for number, line in numbered)


def check(stored: Iterable[Any], data: Rows | None = None) -> Verdict:
    """Judge a certificate, or a trace's head and steps, and confirm that it is about `data`."""
    rest = iter(stored)
    try:
        first = next(rest)
        record = record_of(first) if type(first) is dict else replace(first)
        require(type(record) in (TraceHead, *CLASSES), "this is no certificate or trace")
        if data is not None and (difference := record.data.difference(data)):
            raise Rejected(f"it is about other data: {difference}")
        if isinstance(record, TraceHead):
            return Verdict(True, replay(record, rest))
        require(next(rest, None) is None, "there is more after the certificate")
        return Verdict(True, record.verify())
    except Rejected as rejection:
        return Verdict(False, str(rejection))
    except RecursionError:
        raise BadInput("the file is nested too deeply to be a certificate or trace") from None
