"""Which column holds the labels, and which hold the features."""
import re
from functools import cache
from typing import Any

from ...checker.errors import BadInput
from ..labels import Key, key, listed, name_of
from .cells import CLASS_NAMES, GATE, LABEL_NAMES, column_key, is_integer, is_number, is_word
from .options import entries, span
from .table import Table, TextTable

INDEX = re.compile(r"(.* )?id|index|idx|#|no\.?|row( ?names?| number)?|序号|编号")
REMARK = re.compile(r"(name|note|remark|comment|description)s?|备注|名称|姓名")
SAMPLE = slice(0, 30)  # rows that show what kind a column is


class Roles:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.keys = [column_key(name) for name in table.names or []]
        self.values = cache(self.distinct)

    def distinct(self, column: int) -> set[Key]:
        """A column's values, or a hundred and more of them."""
        found: set[Key] = set()
        for cell in dict.fromkeys(self.table.column(column)):
            found.add(key(name_of(cell)[:200]) if not re.search("e.?[0-9]{3}", str(cell)) else "")
            if len(found) > 100:
                break
        return found

    def is_text(self, column: int) -> bool:
        first = self.table.column(column, slice(0, 1))[0]
        if is_number(first):
            return False
        cells = self.table.column(column, SAMPLE)
        return any(map(is_word, cells)) and not any(map(is_number, cells))

    def is_blank(self, column: int) -> bool:
        parts = slice(0, 1), slice(None)
        return not any(name_of(cell) for part in parts for cell in self.table.column(column, part))

    def find(self, given: Any, option: str) -> list[int]:
        """The columns that a name, a number or a range such as 2-5 stands for."""
        text, width = str(given).strip(), self.table.width
        kind, _, rest = text.partition(":")
        kind, own = (kind, rest) if kind in ("name", "number") else ("", text)
        named = [n for n, name in enumerate(self.table.names or []) if name == own]
        named = named or [n for n, name in enumerate(self.keys) if own and name == column_key(own)]
        numbers = span({"first": 1, "last": width, "-1": width}.get(own, own))
        within = numbers is not None and 1 <= numbers[0] and numbers[-1] <= width
        counted = [n - 1 for n in numbers or []] if within and kind != "name" else []
        if named and kind != "number":
            if len(named) > 1:
                raise BadInput(f"several columns are named {own!r}; give {option} a number")
            # A frame's columns go by name, as in pandas. In a file, 2 may be meant either way.
            in_doubt = own.isdigit() and isinstance(self.table, TextTable)
            if in_doubt and counted not in ([], named):
                raise BadInput(
                    f"{option} {own} may be the column named {own} or the one with that number,"
                    f" counting from 1; write name:{own} or number:{own}"
                )
            return named
        if not counted:
            names = f" or a name: {listed(self.table.names)}" if self.table.names else ""
            raise BadInput(
                f"there is no column {text[:40]!r}; give {option} a number from 1 to {width}{names}"
            )
        return counted

    def is_index(self, column: int) -> bool:
        """Whether the header marks the column as one that only numbers or names the rows."""
        name = self.keys[column]
        if not name or name.startswith("unnamed: 0"):
            leads = all(map(self.is_blank, range(column))) or name != ""
            return leads and self.identifies(column, repeats=True)
        camel = re.search("[a-z]I[dD]$", self.table.name(column))
        return bool(INDEX.fullmatch(name) or camel) and self.identifies(column, name == "id")

    def identifies(self, column: int, repeats: bool) -> bool:
        cells = self.table.column(column, SAMPLE)
        whole = all(is_integer(cell) or is_word(cell) for cell in cells)
        return whole and (repeats or len(set(cells)) == len(cells))

    def reason_to_leave(self, column: int) -> str | None:
        name = self.keys[column] if self.keys else ""
        if not name and self.is_blank(column):
            return ""
        if self.keys and self.is_index(column):
            return "an index"
        if REMARK.fullmatch(name) and not any(map(is_number, self.table.column(column, SAMPLE))):
            return "remarks"
        return None

    def ask(self, *columns: int) -> BadInput:
        titles = " or ".join(self.table.title(column) for column in columns[:6])
        last = "last" if columns[-1] == self.table.width - 1 else columns[-1] + 1
        return BadInput(f"the label may be {titles}; choose with --label, as in --label {last}")

    def named_label(self, usable: list[int]) -> int | None:
        def named(names: Any) -> list[int]:
            return [column for column in usable if self.keys and self.keys[column] in names]

        coordinates = {"y"} if "x" in self.keys else set()
        sure, last = named(LABEL_NAMES), usable[-1]
        found = sure or named(CLASS_NAMES - coordinates) or self.gates(usable)
        if len(found) > 1:
            raise self.ask(*found)
        if found and not sure and found != [last]:
            rival = len(self.values(last)) == 2 < len(self.values(found[0]))
            if rival or self.is_text(last) and len(self.values(last)) > 1:
                if not self.is_text(found[0]) and len(self.values(found[0])) > 10:
                    return None
                raise self.ask(found[0], last)
        return found[0] if found else None

    def gates(self, usable: list[int]) -> list[int]:
        """The outputs of a truth table, which may have several."""
        return [column for column in usable if self.keys and GATE.fullmatch(self.keys[column])]

    def label(self, usable: list[int]) -> int:
        """The column that the header names, or else the last, unless that is plainly wrong."""
        if (named := self.named_label(usable)) is not None:
            return named
        first, last = usable[0], usable[-1]
        if first == last or self.is_text(last) or not is_word(self.table.column(first, SAMPLE)[0]):
            if first != last and self.first_is_likelier(first, last):
                raise self.ask(first, last)
        elif self.is_text(first) and len(self.values(last)) != 2:
            repeats = len(self.values(first)) < len(self.table)
            if len(self.values(first)) <= 2 and not all(map(is_small, self.values(last))):
                return first
            if repeats and not any(map(self.is_text, usable[1:])):
                if len(self.values(last)) > 10 or not all(map(is_small, self.values(last))):
                    return first
                raise self.ask(first, last)
        return last

    def first_is_likelier(self, first: int, last: int) -> bool:
        """Whether the first column looks like classes while the last looks like a measurement."""
        table = self.table
        if not all(map(is_number, (*table.column(first, SAMPLE), *table.column(last, SAMPLE)))):
            return False
        ends = self.values(last)
        if len(ends) == 2 and ends != {0, 1}:
            return False
        if len(ends) == 2:  # ±1 before features that are all bits
            if {key(cell) for cell in table.column(first, slice(0, 1))} - {-1, 1}:
                return False
            bits = last > first + 2 and self.values(first + 1) | self.values(last - 1) <= {0, 1}
            return bits and self.values(first) == {-1, 1}
        starts, many = self.values(first), len(table) >= 20 or table.width > 100
        if not (2 <= len(starts) <= 30 and all(map(is_small, starts))):
            return False
        zeros = sum(name_of(cell) in ("0", "0.0") for cell in table.column(last))
        measured = not all(map(is_small, ends)) or many and len(ends) > min(len(table) / 2, 100)
        if measured and len(ends) > 1:
            return len(starts) < len(table)
        return many and zeros >= 0.9 * len(table)  # as the last pixel of a picture is

    def require_no_count(self, features: list[int]) -> None:
        """Without a header, a first column of 0, 1, 2, … may be an index or a feature."""
        table, start = self.table, [
            name_of(cell) for cell in self.table.column(features[0], SAMPLE)
        ]
        counts = [[str(first + n) for n in range(len(start))] for first in (0, 1)]
        if features[0] > 0 or len(features) < 2 or len(start) < 5 or start not in counts:
            return
        cells = [cell for column in features[1:3] for cell in table.column(column, SAMPLE)]
        if len(start) >= 10 and len(features) > 2 and not all(map(is_integer, cells)):
            raise BadInput(
                "column 1 counts the rows, so it may be an index; leave it out with --columns"
                f" {ranges(features[1:])}, or keep it with --columns {ranges(features)}"
            )
        table.notes.append("kept column 1 as a feature, though it counts the rows")

    def choose(self, label: Any, columns: Any) -> tuple[int, list[int]]:
        """The label column and the feature columns, as given or by default."""
        table, chosen = self.table, None
        if columns is not None:
            whole = isinstance(columns, str) and columns in (table.names or [])
            given = [columns] if whole else entries(columns)
            chosen = [column for entry in given for column in self.find(entry, "--columns")]
            if len(set(chosen)) < len(chosen):
                raise BadInput("--columns has a column twice; give each once")
        reasons = {n: self.reason_to_leave(n) for n in self.suspects()}
        usable = [n for n in range(table.width) if reasons.get(n) is None]
        if label is not None:
            target, *others = self.find(label, "--label")
            if others:
                raise BadInput("--label takes one column; give its name or number")
        elif table.label is not None:
            target = table.label
        else:
            if usable and chosen and usable[-1] not in chosen:
                usable = [column for column in usable if column not in chosen]
            remarks = [n for n, reason in reasons.items() if reason == "remarks"]
            if remarks and usable and self.named_label(usable) is None:
                if remarks[-1] == table.width - 1 and 1 < len(self.values(remarks[-1])) < len(
                    table
                ):
                    usable.append(remarks[-1])  # as in a copy of iris whose species is its Name
            target = self.label(usable or [table.width - 1])
        if chosen is None:
            return target, self.features(target, reasons)
        if target in chosen:
            raise BadInput(f"{table.title(target)} is the label; leave it out of --columns")
        return target, chosen

    def suspects(self) -> range:
        """The columns that might be left out. Without a header, only empty ones in front are."""
        width = self.table.width
        return range(
            width if self.keys else next((n for n in range(width) if not self.is_blank(n)), 0)
        )

    def features(self, target: int, reasons: dict[int, str | None]) -> list[int]:
        others = [column for column in range(self.table.width) if column != target]
        if target in self.gates([target]):
            reasons |= dict.fromkeys(self.gates(others), "another output")
        for column in others:
            if reason := reasons.get(column):
                self.table.notes.append(f"left out {self.table.title(column)}, as {reason}")
        features = [column for column in others if reasons.get(column) is None]
        if features and not self.keys and self.table.label is None:
            if isinstance(self.table, TextTable):
                self.require_no_count(features)
        return features


def is_small(value: Key) -> bool:
    """Whether a value could be the number of a class."""
    return not isinstance(value, str) and value.denominator == 1 and -1 <= value <= 100


def ranges(columns: list[int]) -> str:
    """Columns as --columns takes them, such as 1,3-5."""
    kept = set(columns)
    starts = [column + 1 for column in columns if column - 1 not in kept]
    ends = [column + 1 for column in columns if column + 1 not in kept]
    return ",".join(str(a) if a == b else f"{a}-{b}" for a, b in zip(starts, ends))
