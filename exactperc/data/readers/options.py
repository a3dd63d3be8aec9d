"""The options that say how a file's cells are laid out."""
import re
from dataclasses import dataclass, fields
from typing import Any

from ...checker.errors import BadInput
from ..numbers import Floats, require_floats
from ..points import is_sequence

DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t", "\\t": "\t", "space": " "}
SPAN = re.compile(r"\s*([0-9]{1,9})\s*(?:-\s*([0-9]{1,9})\s*)?")


def entries(given: Any) -> list[Any]:
    """The entries of a list, or of text such as "1,3-5"."""
    if isinstance(given, str):
        return given.split(",")
    return list(given) if is_sequence(given) else [given]


def span(entry: Any) -> range | None:
    """The numbers that "3-5" or "3" stands for."""
    match = SPAN.fullmatch(str(entry))
    return (range(int(match[1]), int(match[2] or match[1]) + 1) or None) if match else None


@dataclass(frozen=True)
class Options:
    header: bool | None = None
    skip_lines: Any = None
    delimiter: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    sheet: str | int | None = None
    floats: Floats = "decimal"

    def __post_init__(self) -> None:
        require_floats(self.floats)
        if self.header is not None and type(self.header) is not bool:
            raise BadInput("header must be True or False; pass over lines with skip_lines")
        if self.decimal not in (None, "point", "comma", ".", ","):
            raise BadInput(f"--decimal must be point or comma, not {self.decimal!r}")
        if self.delimiter is not None:
            mark = DELIMITERS.get(self.delimiter, str(self.delimiter))
            if len(mark) != 1 or mark.isalnum() or mark in '"\n\r\0.+-':
                raise BadInput("--delimiter must be comma, semicolon, tab, space or one symbol")
            object.__setattr__(self, "delimiter", mark)

    def allow(self, kind: str, *names: str) -> None:
        """An option is refused where it means nothing, so that none is ever ignored."""
        for field in fields(self):
            if field.name not in names and getattr(self, field.name) != field.default:
                option = field.name.replace("_", "-")
                raise BadInput(f"--{option} does not apply to {kind}; leave it out")

    def skipped(self, count: int) -> set[int]:
        """The numbers of the lines to pass over, out of `count`."""
        numbers: set[int] = set()
        for entry in [] if self.skip_lines is None else entries(self.skip_lines):
            lines = span(entry)
            if lines is None or not 1 <= lines[0] <= lines[-1] <= count:
                raise BadInput(f"--skip-lines takes line numbers from 1 to {count}, such as 1-3,7")
            numbers.update(lines)
        return numbers
