"""What every reader returns: cells in rows and columns, and where each came from."""
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any, Iterable, Iterator, NamedTuple, Sequence

from ...checker.errors import BadInput
from ...checker.rows import Rows
from ..labels import name_of
from ..numbers import END, Floats
from ..points import cell_reader, integer_rows, require_size, signed_rows, worth_numpy

SAMPLE = 30  # rows that show what kind a column is


def joined(cells: Iterable[Any]) -> str:
    return END.join(name_of(cell).replace(END, "\ufffd") for cell in cells)


@dataclass
class Table:
    width: int
    names: Sequence[str] | None
    lines: Sequence[int]  # the number that each row has in its source
    unit: str = "row"  # and what the source calls it
    label: int | None = None  # the label column, where the format fixes it
    aliases: dict[str, str] = field(default_factory=dict)  # other names for the labels
    notes: list[str] = field(default_factory=list)  # what was left out

    def __post_init__(self) -> None:
        if not self.lines or not self.width:
            raise BadInput("there are no rows of data; give one point a row, with its label last")
        require_size(len(self.lines), self.width)

    def __len__(self) -> int:
        return len(self.lines)

    def column(self, index: int) -> Sequence[Any]:
        raise NotImplementedError

    def top(self, index: int) -> Sequence[Any]:
        """The first SAMPLE cells of a column."""
        raise NotImplementedError

    def points(self, columns: list[int]) -> Any:
        """These columns, in a form that `Dataset` takes."""
        raise NotImplementedError

    def name(self, index: int) -> str:
        """A column's name, or else its number."""
        return (self.names[index] if self.names else "") or str(index + 1)

    def title(self, index: int) -> str:
        name = self.names and self.names[index]
        return f"column {index + 1}" + (f" ({name[:40]})" if name else "")

    def place(self, row: int, column: int) -> str:
        return f"{self.unit} {self.lines[row]}, {self.title(column)}"


@dataclass
class TextTable(Table):
    """Each row is one string, which takes a tenth of the memory of a string for each cell."""

    rows: list[str] = field(default_factory=list)
    decimal: str | None = None  # "auto" where the cells must show it; None for plain numbers

    def __iter__(self) -> Iterator[list[str]]:
        return ([cell.strip() for cell in row.split(END)] for row in self.rows)

    @cached_property
    def head(self) -> list[list[str]]:
        return list(islice(self, SAMPLE))

    def top(self, index: int) -> list[str]:
        return [cells[index] for cells in self.head]

    def column(self, index: int) -> list[str]:
        if 2 * index < self.width:
            return [row.split(END, index + 1)[index] for row in self.rows]
        back = self.width - index
        return [row.rsplit(END, back)[-back] for row in self.rows]

    def points(self, columns: list[int]) -> "TextPoints":
        from .marks import with_points

        return TextPoints(with_points(self, columns), self.width, columns)


class TextPoints(NamedTuple):
    rows: list[str]
    width: int
    chosen: list[int]

    def point(self, index: int) -> list[str]:
        cells = self.rows[index].split(END)
        return [cells[column] for column in self.chosen]

    def signed_rows(self, signs: list[int], floats: Floats) -> Rows:
        count, features = len(self.rows), len(self.chosen)
        if not worth_numpy(count * features):
            points = map(self.point, range(count))
            return signed_rows(integer_rows(points, cell_reader(floats)), signs)
        from ..arrays import BLOCK_CELLS, DecimalRows, np
        from ..decimals import Decimals, scan

        step = BLOCK_CELLS // self.width + 1
        cells = (np.arange(step)[:, None] * self.width + self.chosen).ravel()

        def read(part: slice) -> Decimals:
            rows = self.rows[part]
            return scan(END.join([*rows, ""]), cells[: len(rows) * features]).reshape(
                (-1, features)
            )

        return DecimalRows(read, self.point, signs, features, step).rows()
