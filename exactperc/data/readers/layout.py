"""Which rows are titles, which is the header, and which are data.

A row is data if anything in it says so. Only a row with no sign of data is taken for anything
else, so a mistyped first row gives an error and is never dropped.
"""
import re
from collections import Counter
from functools import cached_property

from ...checker.errors import BadInput
from ..labels import folded
from ..points import require_size
from .cells import is_gap, is_integer, is_number, is_word, names_label
from .options import Options
from .table import END, TextTable

TOP = 100  # rows, within which the data must start
FILLER = re.compile(r"[-–—=:\s]*|\[.*\]|\([^0-9].*\)")  # rules and units, as in a second header


def cells_of(row: str) -> list[str]:
    """The cells, less the empty ones at the end."""
    return [cell.strip() for cell in row.rstrip(END + " \t").split(END)]


def filled(cells: list[str]) -> int:
    return sum(not FILLER.fullmatch(cell) for cell in cells)


class Layout:
    def __init__(self, numbers: list[int], rows: list[str], unit: str, spaced: bool) -> None:
        self.numbers, self.rows, self.unit, self.spaced = numbers, rows, unit, spaced
        sample = [row.rstrip(END + " \t") for row in rows[:TOP]]
        numeric = [row for row in sample if any(map(is_number, row.split(END, 9)[:9]))] or sample
        self.width = Counter(row.count(END) + 1 for row in numeric).most_common(1)[0][0]
        require_size(1, max(row.count(END) + 1 for row in sample))

    def place(self, index: int) -> str:
        return f"{self.unit} {self.numbers[index]}"

    def skipping(self, index: int) -> str:
        return f"pass over it with --skip-lines {self.numbers[index]}"

    @cached_property
    def last_cells(self) -> Counter[str]:
        found = Counter(row.rstrip(END + " \t").rpartition(END)[2] for row in self.rows)
        return merged(found)

    @cached_property
    def first_cells(self) -> Counter[str]:
        return merged(Counter(row.lstrip(END).partition(END)[0] for row in self.rows))

    def recurs(self, cell: str, counts: Counter[str]) -> bool:
        return counts[same(cell)] > 1

    def is_data(self, index: int) -> bool:
        """Whether the row has any sign of being data."""
        cells = cells_of(self.rows[index])
        given = [cell for cell in cells if cell]
        if len(cells) < self.width or self.spaced and len(cells) > self.width:
            # It is a title such as "Report 2022", or a row with too few cells or odd delimiters.
            numbers = sum(map(is_number, re.split(r"[\s,;|]+", " ".join(given))))
            if self.spaced or len(given) == 1:
                return numbers >= max(self.width - 1, 2) or not is_word(given[0])
        if any(map(is_number, given)):
            return True
        if names_label(given[-1]) and len(given) > 2 or given[0].lower() in ("x", "x1"):
            return False
        return (
            all(map(is_gap, given[:-1] or given))
            or self.recurs(given[-1], self.last_cells)
            or self.recurs(given[0], self.first_cells)
        )

    def is_header(self, index: int) -> bool:
        """Whether a row with signs of data is a header after all, as 0,1,2,3 may be."""
        *features, last = cells = cells_of(self.rows[index])
        below = [cells_of(row) for row in self.rows[index + 1 : index + 11]]
        if len(cells) != self.width or not features or not below:
            return False
        rare = not self.recurs(last, self.last_cells)
        if rare and (names_label(last) or names_label(cells[0]) and is_word(cells[0])):
            return names_label(last) or not self.recurs(cells[0], self.first_cells)
        classes = len(self.last_cells) - index - rare
        stranger = rare and classes >= 2  # its label would be a class of one, beside two others
        numbered = features[1:] if features[0] == "" else features
        counts = [
            first
            for first in (0, 1)
            if numbered == [str(first + n) for n in range(len(numbered))]
            and (last in (str(first + len(numbered)), "0") or is_word(last))
        ]
        if counts and not is_word(last) and last != "0":
            if features[0] == "" or stranger and self.width >= (5 if counts[0] else 3):
                return True
        if counts:
            fractional = len(below) >= 8 and not any(is_integer(row[0]) for row in below)
            doubt = stranger or fractional or len(numbered) >= 5 or features[0] == ""
        else:
            repeats = len(self.rows) - index > 3 * classes
            doubt = stranger and is_word(last) and repeats and classes <= 10
        if doubt:
            raise BadInput(
                f"{self.place(index)} ({', '.join(cells):.50}) may be a header, or data with the"
                f" label {last[:40]!r}; settle it with --header or --no-header"
            )
        return False

    def start(self, header: bool | None) -> tuple[int | None, int]:
        """The index of the header, if there is one, and of the first row of data."""
        top = range(min(TOP, len(self.rows)))
        if header is False:
            return None, 0
        if header:
            wide = (i for i in top if len(cells_of(self.rows[i])) >= self.width)
            return (named := next(wide, 0)), named + 1
        first = next((index for index in top if self.is_data(index)), len(top))
        for index in range(first, min(first + 10, len(top) - 1)):  # details such as Rows,150
            cells = cells_of(self.rows[index])
            if len(cells) == self.width and not self.is_data(index):
                first = next((i for i in top[index:] if self.is_data(i)), len(top))
            if len(cells) >= self.width or not re.match(r"[^\W\d]|[0-9]{4}\s\w\w\w", cells[0]):
                break
        counts = [filled(cells_of(row)) for row in self.rows[:first]]
        wide = (i for i in range(first) if len(cells_of(self.rows[i])) >= self.width - self.unnamed)
        fitting = [i for i in wide if not self.spaced or self.rows[i].count(END) < self.width]
        if not fitting or max(counts[i] for i in fitting) < min(2, self.width - 1):
            if first < len(top) and self.is_header(first):
                return first, first + 1
            if first and counts[-1] > 1 and not self.spaced:
                raise self.ragged(first - 1, len(cells_of(self.rows[first - 1])))
            return None, first
        named = max(fitting, key=counts.__getitem__)
        for index in range(named + 1, first):
            if counts[index] >= min(counts[named], self.width):
                raise BadInput(
                    f"{self.place(named)} and {self.place(index)} both have no numbers; if one is"
                    " no part of the table, pass over it with --skip-lines and its number"
                )
        return named, first

    @cached_property
    def unnamed(self) -> bool:
        """Whether the rows start with names of their own, for which R's header has no cell."""
        starts = [row.partition(END)[0].strip() for row in self.rows[1:TOP]]
        counting = starts == [str(n + 1) for n in range(len(starts))]
        return self.width > 2 and len(starts) > 2 and counting

    def ragged(self, index: int, count: int) -> BadInput:
        return BadInput(
            f"{self.place(index)} has {count} cell{'s' * (count != 1)} where the table has"
            f" {self.width}; correct it, or {self.skipping(index)}"
        )

    def even_rows(self, first: int) -> list[str]:
        """The rows from `first` on, each with exactly the table's number of cells."""
        rows = self.rows[first:]
        for index, row in enumerate(rows):
            if (extra := row.count(END) + 1 - self.width) != 0:
                rows[index], *beyond = row.rsplit(END, max(extra, 0))
                if extra < 0 or any(map(str.strip, beyond)):
                    count = self.width + extra if extra < 0 else len(cells_of(row))
                    raise self.ragged(first + index, count)
        return rows

    def class_names(self) -> list[str]:
        """The names in scikit-learn's first line, as in 150,4,setosa,versicolor,virginica."""
        cells = cells_of(self.rows[0])
        count, features, names = cells[0], cells[1:2], cells[2:]
        codes = {str(code) for code in range(len(names))}
        if not (count.isdigit() and features == [str(self.width - 1)] and len(names) > 1):
            return []
        numbered = all(row.rpartition(END)[2].strip() in codes for row in self.rows[1:])
        numeric = len(self.rows) > 1 and all(map(is_number, cells_of(self.rows[1])))
        whole = count == str(len(self.rows) - 1) or len(self.rows) > 10
        return names if numbered and numeric and whole and all(map(is_word, names)) else []


def same(cell: str) -> str:
    return re.sub(r"^\+(?=[0-9])|(?<=[0-9])[.,]0*$", "", folded(cell))


def merged(counts: Counter[str]) -> Counter[str]:
    if len(counts) > 1000:  # these are no labels, and are not worth tidying
        return counts
    tidy: Counter[str] = Counter()
    for cell, count in counts.items():
        tidy[same(cell)] += count
    return tidy


def arranged(
    numbers: list[int],
    rows: list[str],
    options: Options,
    unit: str,
    spaced: bool = False,
    comment: str = "",
) -> TextTable:
    """The table in these rows, none of which is blank. `comment` is the line above them."""
    if not rows:
        return TextTable(0, None, [])
    layout = Layout(numbers, rows, unit, spaced)
    classes = layout.class_names() if options.header is None else []
    named, first = (None, 1) if classes else layout.start(options.header)
    names = None if named is None else cells_of(rows[named])
    if names and len(names) < layout.width:
        names = ["", *names]
    elif names:
        layout.width = len(names)
    elif options.header is None and len(cells := cells_of(comment)) == layout.width:
        names = cells if any(map(names_label, cells)) and all(map(is_word, cells)) else None
    table = TextTable(layout.width, names, numbers[first:], unit, rows=layout.even_rows(first))
    table.decimal = options.decimal or "auto"
    table.aliases = {folded(name): str(code) for code, name in enumerate(classes)}
    if others := [str(numbers[index]) for index in range(first) if index != named]:
        table.notes.append(f"took {unit}{'s' * (len(others) > 1)} {', '.join(others)} for a title")
    return table
