"""Which rows are titles, which is the header, and where the data starts.

A row is data if anything in it says so. Only a row with no sign of data is taken for a title, so a
mistyped first row gives an error and is never dropped.
"""
import re
from collections import Counter
from functools import cached_property
from typing import Iterable

from ...checker.errors import BadInput
from ..labels import folded
from ..points import require_size
from .cells import cells_of, is_gap, is_integer, is_number, is_word, names_label
from .table import END

TOP = 100  # rows, within which the data must start
MISTYPED = re.compile(r"[0-9][.,]|[.,][0-9]|^\W*[0-9]")  # as a number may be, but hardly a name
FILLER = re.compile(r"[-–—=:\s]*|\[.*\]|\([^0-9].*\)")  # rules and units, as in a second header
PROSE = re.compile(r"[^\W\d]|[0-9]{4}\s\w\w\w")  # how a title starts


def same(cell: str) -> str:
    return re.sub(r"^\+(?=[0-9])|(?<=[0-9])[.,]0*$", "", folded(cell))


def tally(cells: Iterable[str]) -> Counter[str]:
    """How often each label comes, however it is spelled."""
    if len(counts := Counter(cells)) > 1000:  # these are no labels, and are not worth tidying
        return counts
    tidy: Counter[str] = Counter()
    for cell, count in counts.items():
        tidy[same(cell)] += count
    return tidy


class Headings:
    def __init__(self, numbers: list[int], rows: list[str], unit: str, spaced: bool) -> None:
        self.numbers, self.rows, self.unit, self.spaced = numbers, rows, unit, spaced
        sample = [row.rstrip(END + " \t") for row in rows[:TOP]]
        require_size(1, max(row.count(END) + 1 for row in sample))
        numeric = [row for row in sample if any(map(is_number, row.split(END, 9)[:9]))] or sample
        widths = Counter(row.count(END) + 1 for row in numeric)
        self.width = max(widths, key=lambda width: (widths[width], width))

    def cells(self, index: int) -> list[str]:
        return cells_of(self.rows[index])

    def ragged(self, index: int) -> BadInput:
        count, number = self.rows[index].count(END) + 1, self.numbers[index]
        count = count if count < self.width else len(self.cells(index))
        return BadInput(
            f"{self.unit} {number} has {count} cell{'s' * (count != 1)} where the table has"
            f" {self.width}; correct it, or pass over it with --skip-lines {number}"
        )

    @cached_property
    def last_cells(self) -> Counter[str]:
        rows = (row.rstrip(END + " \t") for row in self.rows)
        return tally(row[row.rfind(END) + 1 :] for row in rows)

    @cached_property
    def first_cells(self) -> Counter[str]:
        return tally(row.lstrip(END).partition(END)[0] for row in self.rows)

    @cached_property
    def has_row_names(self) -> bool:
        """Whether the rows start with 1, 2, 3, …, for which R's header has no cell."""
        starts = [row.partition(END)[0].strip() for row in self.rows[1:TOP]]
        return self.width > 2 < len(starts) and starts == [str(n + 1) for n in range(len(starts))]

    def is_data(self, index: int) -> bool:
        """Whether the row has any sign of being data."""
        given = [cell for cell in self.cells(index) if cell] or [""]
        if len(self.cells(index)) != self.width and (self.spaced or len(given) == 1):
            # It is a title such as "Report 2022", or a row with too few cells or odd delimiters.
            numbers = sum(map(is_number, re.split(r"[\s,;|]+", " ".join(given))))
            if numbers >= max(self.width - 1, 2) or not is_word(given[0]):
                return True
            return numbers > 0 and self.first_cells[same(given[0])] > 1
        if any(map(is_number, given)):
            return True
        if names_label(given[-1]) and len(given) > 2 or re.fullmatch("[xX]_?[0-9]?", given[0]):
            return False
        one_class_below = len(self.last_cells) - index == 2 and is_word(self.cells(-1)[-1])
        mistyped = len(given) == self.width == 2 or all(map(MISTYPED.search, given[:-1]))
        return (
            all(map(is_gap, given[:-1] or given))
            or self.last_cells[same(given[-1])] > 1
            or self.first_cells[same(given[0])] > 1
            or (one_class_below and mistyped and not names_label(given[-1]))
        )

    def is_named(self, index: int, end: int) -> bool:
        """Whether a row has, at this end, a word such as label that cannot be a class."""
        if not names_label(name := self.cells(index)[end]):
            return False
        counts = self.last_cells if end else self.first_cells
        beside_two = len(counts) - index > 2 and same(name) != "y"
        return counts[same(name)] == 1 and (beside_two or is_number(self.cells(-1)[end]))

    def is_header(self, index: int) -> bool:
        """Whether a row with numbers is a header after all, as 0,1,2,3 may be."""
        *features, last = cells = self.cells(index)
        below = [cells_of(row) for row in self.rows[index + 1 : index + 9]]
        if len(cells) != self.width or not features or not below:
            return False
        if self.is_named(index, -1) or self.is_named(index, 0):
            return True
        indexed = features[0] == ""
        numbered, first = features[indexed:], int(features[indexed:][:1] == ["1"])
        counts = numbered == [str(first + n) for n in range(len(numbered))] and bool(numbered)
        counts_on = counts and last == str(first + len(numbered))
        if not (counts_on or is_word(last) or counts and last == "0"):
            return False
        rare = self.last_cells[same(last)] == 1
        classes = len(self.last_cells) - index - rare
        stranger = rare and classes >= 2  # its label would be a class of one, beside two others
        if counts_on and stranger and len(numbered) >= (4 if first else 2):
            return True
        if counts and indexed and len(below) > 1 and all(is_integer(row[0]) for row in below):
            if [row[0] for row in below] == [str(n) for n in range(len(below))] or rare:
                return True
        if counts:
            fractional = len(below) == 8 and not any(is_integer(row[0]) for row in below)
            doubt = stranger and len(self.rows) - index > classes + 1 or fractional
            doubt |= len(numbered) >= 5 and (counts_on or not first)
        else:
            doubt = stranger and classes <= 10 and len(self.rows) - index > 3 * classes
        if doubt:
            raise BadInput(
                f"{self.unit} {self.numbers[index]} ({', '.join(cells):.50}) may be a header, or"
                f" data with the label {last[:40]!r}; settle it with --header or --no-header"
            )
        return False

    def first_data(self, top: range) -> int:
        """The first row with signs of data, not counting such as Rows,150 above a header."""
        first = next(filter(self.is_data, top), len(top))
        for index in top[first : first + 10]:
            if len(cells := self.cells(index)) == self.width:
                after = next(filter(self.is_data, top[index:]), len(top))
                return after if after > index else first
            if not PROSE.match(cells[0]):
                break
        return first

    def start(self, header: bool | None, labelled: bool) -> tuple[int | None, int]:
        """The index of the header, if there is one, and of the first row of data."""
        top, least = range(min(TOP, len(self.rows))), self.width - self.has_row_names
        if header is False:
            return None, 0
        if header:
            named = next((index for index in top if len(self.cells(index)) >= least), 0)
            return named, named + 1
        first = self.first_data(top)
        filled = [sum(not FILLER.fullmatch(cell) for cell in self.cells(i)) for i in range(first)]
        fitting = [
            index
            for index in range(first)
            if least <= len(cells := self.cells(index))
            and (len(cells) <= self.width or not self.spaced)
            and sum(map(bool, cells)) >= min(2, self.width - 1)
        ]
        if not fitting:
            if labelled and first < len(top) and self.is_header(first):
                return first, first + 1
            if first and filled[-1] > 1 and not self.spaced:
                raise self.ragged(first - 1)
            return None, first
        named = max(fitting, key=filled.__getitem__)
        for index in range(named + 1, first):
            if filled[index] >= min(filled[named], self.width):
                raise BadInput(
                    f"{self.unit}s {self.numbers[named]} and {self.numbers[index]} both have no"
                    " numbers; if one is no part of the table, pass over it with --skip-lines"
                )
        return named, first
