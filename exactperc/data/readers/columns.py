"""A table's columns: how users name them, and what they hold."""
import re
from typing import Any

from ...checker.errors import BadInput
from ..labels import Key, key, listed, name_of
from .cells import column_key, is_integer, is_number, is_word
from .options import entries, span
from .table import Table, TextTable

INDEX = re.compile(r"(.* )?id|index|idx|#|row ?(names?|number)|序号|编号")
COUNTER = {"no", "no.", "row"}  # which are an index only if they count the rows
REMARK = re.compile(r"(name|note|remark|comment|description)s?|备注|名称|姓名")
MANY = 100  # distinct values, past which they are not counted


class Columns:
    def __init__(self, table: Table) -> None:
        self.table, self.top = table, table.top
        self.keys = [column_key(name) for name in table.names or []]
        self.known: dict[int, set[Key]] = {}

    def values(self, column: int) -> set[Key]:
        """A column's distinct values, or MANY of them."""
        if column not in self.known:
            found = self.known[column] = set()
            for cell in dict.fromkeys(self.table.column(column)):
                try:
                    found.add(key(cell))
                except BadInput:  # it is reported, with its place, if the column is used
                    found.add("")
                if len(found) > MANY:
                    break
        return self.known[column]

    def is_text(self, column: int) -> bool:
        if is_number(self.top(column)[0]):
            return False
        return any(map(is_word, cells := self.top(column))) and not any(map(is_number, cells))

    def is_blank(self, column: int) -> bool:
        parts = self.top, self.table.column
        return not any(name_of(cell) for part in parts for cell in part(column))

    def counts_rows(self) -> bool:
        start = [name_of(cell) for cell in self.top(0)]
        return start in ([str(first + n) for n in range(len(start))] for first in (0, 1))

    def is_index(self, column: int) -> bool:
        """Whether the header marks the column as one that only numbers or names the rows."""
        name = self.keys[column]
        unnamed = (
            name.startswith("unnamed: 0") or not name and all(map(self.is_blank, range(column)))
        )
        camel_case = re.search("[a-z]I[dD]$", self.table.name(column))
        if not (unnamed or camel_case or INDEX.fullmatch(name)):
            return name in COUNTER and column == 0 and len(self.table) > 3 and self.counts_rows()
        cells = self.top(column)
        distinct = unnamed or name == "id" or len(set(map(name_of, cells))) == len(cells)
        return distinct and all(is_integer(cell) or is_word(cell) for cell in cells)

    def set_aside(self) -> dict[int, str]:
        """The columns that hold no features, each with the reason, which is "" if it is empty."""
        reasons = {}
        for column in range(self.table.width):
            name = self.keys[column] if self.keys else ""
            if not name and self.is_blank(column):
                reasons[column] = ""
            elif not self.keys:
                break  # without a header, only the empty columns in front are set aside
            elif self.is_index(column):
                reasons[column] = "an index"
            elif REMARK.fullmatch(name) and not any(map(is_number, self.top(column))):
                reasons[column] = "remarks"
        return reasons

    def find(self, given: Any, option: str) -> list[int]:
        """The columns that a name, a number or a range such as 2-5 stands for."""
        text, width, names = str(given).strip(), self.table.width, self.table.names or []
        kind, _, rest = text.partition(":")
        kind, own = (kind, rest) if kind in ("name", "number") else ("", text)
        named = [n for n, name in enumerate(names) if name == own]
        named = named or [n for n, name in enumerate(self.keys) if own and name == column_key(own)]
        numbers = span({"first": 1, "last": width, "-1": width}.get(own, own))
        within = numbers and 1 <= numbers[0] and numbers[-1] <= width and kind != "name"
        counted = [n - 1 for n in numbers] if numbers and within else []
        if not named or kind == "number":
            if counted:
                return counted
            cure = f"a number from 1 to {width}" + f" or a name: {listed(names)}" * bool(names)
            raise BadInput(f"there is no column {text[:40]!r}; give {option} {cure}")
        if len(named) > 1:
            raise BadInput(f"several columns are named {own!r}; give {option} a number")
        # A frame's columns go by name, as in pandas. In a file, 2 may be meant either way.
        if own.isdigit() and isinstance(self.table, TextTable) and counted not in ([], named):
            raise BadInput(
                f"{option} {own} may be the column named {own} or the one with that number,"
                f" counting from 1; write name:{own} or number:{own}"
            )
        return named

    def find_all(self, given: Any) -> list[int]:
        is_one_name = isinstance(given, str) and given in (self.table.names or [])
        parts = [given] if is_one_name else entries(given)
        chosen = [column for part in parts for column in self.find(part, "--columns")]
        if len(set(chosen)) < len(chosen):
            raise BadInput("--columns has a column twice; give each once")
        return chosen


def ranges(columns: list[int]) -> str:
    """Columns as --columns takes them, such as 1,3-5."""
    kept = set(columns)
    starts = [column + 1 for column in sorted(kept) if column - 1 not in kept]
    ends = [column + 1 for column in sorted(kept) if column + 1 not in kept]
    return ",".join(str(a) if a == b else f"{a}-{b}" for a, b in zip(starts, ends))
