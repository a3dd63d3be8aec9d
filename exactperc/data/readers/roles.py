"""Which column holds the labels, and which hold the features."""
from typing import Any, Container

from ...checker.errors import BadInput
from ..labels import Key, name_of
from .cells import CLASS_NAMES, LABEL_NAMES, OUTPUT, is_integer, is_number
from .columns import MANY, Columns, ranges
from .table import TextTable


def are_codes(values: set[Key]) -> bool:
    """Whether the values could number some classes."""
    return all(not isinstance(x, str) and x.denominator == 1 and -1 <= x <= MANY for x in values)


class Roles(Columns):
    def choose(self, label: Any, columns: Any) -> tuple[int, list[int]]:
        """The label column and the feature columns, as given or by default."""
        chosen = None if columns is None else self.find_all(columns)
        aside, target = self.set_aside(), self.table.label
        if label is not None:
            target, *others = self.find(label, "--label")
            if others:
                raise BadInput("--label takes one column; give its name or number")
        elif target is None:
            target = self.label(self.candidates(aside, chosen or []))
        if chosen is None:
            return target, self.features(target, aside)
        if target in chosen:
            raise BadInput(
                f"{self.table.title(target)} is the label; leave it out of --columns, or name"
                " another with --label"
            )
        return target, chosen

    def candidates(self, aside: dict[int, str], features: list[int]) -> list[int]:
        last = self.table.width - 1
        usable = [column for column in range(last + 1) if column not in aside]
        if aside.get(last) == "remarks" and not self.named(usable, LABEL_NAMES | CLASS_NAMES):
            if not usable or self.values(usable[-1]) not in ({0, 1}, {-1, 1}):
                if not any(map(self.is_text, usable[-1:])):
                    usable.append(last)  # as in the copy of iris whose species is its Name
        if usable and usable[-1] not in features:
            usable = [column for column in usable if column not in features]
        return usable or [last]

    def named(self, columns: list[int], names: Container[str]) -> list[int]:
        return [column for column in columns if self.keys and self.keys[column] in names]

    def outputs(self, column: int, among: list[int]) -> list[int]:
        """The outputs of a truth table, if `column` is one."""
        names = set(filter(OUTPUT.fullmatch, self.keys))
        return self.named(among, names) if self.named([column], names) else []

    def doubt(self, *columns: int) -> BadInput:
        titles = " or ".join(self.table.title(column) for column in columns[:6])
        return BadInput(f"the label may be {titles}; choose one with --label")

    def label(self, usable: list[int]) -> int:
        """The column that the header names, or else the last, unless that is plainly wrong."""
        if (named := self.named_label(usable)) is not None:
            return named
        first, last = usable[0], usable[-1]
        if first == last or self.is_text(last):
            return last
        if not self.is_text(first):
            if self.first_is_likelier(first, last):
                raise self.doubt(first, last)
            return last
        starts, ends = self.values(first), self.values(last)
        if len(starts) > 2 and len(starts) >= min(len(self.table), MANY):
            return last  # the text names the rows
        if not are_codes(ends) or len(ends) > 2 * len(starts) + 6:
            return first
        raise self.doubt(first, last)

    def named_label(self, usable: list[int]) -> int | None:
        coordinates = {"y"} if "x" in self.keys else set()
        sure, last = self.named(usable, LABEL_NAMES), usable[-1]
        found = sure or self.named(usable, CLASS_NAMES - coordinates) or self.outputs(last, usable)
        if len(found) > 1:
            raise self.doubt(*found)
        if found and not sure and found != [last]:
            own, ends = self.values(found[0]), self.values(last)
            if len(ends) == 2 < len(own) or self.is_text(last) and len(ends) > 1:
                if self.is_text(found[0]) or are_codes(own) and len(own) <= 10:
                    raise self.doubt(found[0], last)
                return None
        return found[0] if found else None

    def first_is_likelier(self, first: int, last: int) -> bool:
        """Whether the first column looks like classes while the last looks like a feature."""
        count = len(self.table)
        if not (all(map(is_integer, self.top(first))) and all(map(is_number, self.top(last)))):
            return False
        if len(ends := self.values(last)) == 2:  # then only ±1 in front of bits is likelier
            bits = last > first + 2 and ends == {0, 1} == self.values(first + 1)
            return bits and self.values(first) == {-1, 1}
        starts, large = self.values(first), count >= 20 or self.table.width > 100
        if not (2 <= len(starts) <= 30 and are_codes(starts)):
            return False
        if len(ends) > 1 and (not are_codes(ends) or large and len(ends) > min(count / 2, 50)):
            return len(starts) < count
        zeros = sum(name_of(cell) in ("0", "0.0") for cell in self.table.column(last))
        is_pixel = zeros >= 0.9 * count and (len(ends) > 1 or self.table.width > 10)
        return large and is_pixel  # the last of a picture is nearly always 0

    def features(self, target: int, aside: dict[int, str]) -> list[int]:
        table = self.table
        others = [column for column in range(table.width) if column != target]
        aside = aside | dict.fromkeys(self.outputs(target, others), "another output")
        table.notes += [f"left out {table.title(n)}, as {aside[n]}" for n in others if aside.get(n)]
        features = [column for column in others if column not in aside]
        if isinstance(table, TextTable) and not self.keys and table.label is None:
            self.question_index(features)
        return features

    def question_index(self, features: list[int]) -> None:
        """Without a header, a first column of 0, 1, 2, … may be an index or a feature."""
        count = len(self.table)
        if features[:1] != [0] or len(features) < 2 or count < 5 or not self.counts_rows():
            return
        measured = not all(is_integer(cell) for n in features[1:3] for cell in self.top(n))
        if measured and count >= 10 and len(features) > 2:
            raise BadInput(
                "column 1 counts the rows, so it may be an index; leave it out with --columns"
                f" {ranges(features[1:])}, or keep it with --columns {ranges(features)}"
            )
        self.table.notes.append("kept column 1 as a feature, though it counts the rows")
