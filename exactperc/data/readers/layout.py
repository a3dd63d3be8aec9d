"""From rows of cells to a table: its header, and rows that all have its width."""
from ..labels import folded
from .cells import cells_of, is_number, is_word, names_label
from .headings import Headings
from .options import Options
from .table import END, TextTable


def class_names(rows: list[str], width: int) -> list[str]:
    """The names in scikit-learn's first line, as in 150,4,setosa,versicolor,virginica."""
    cells = cells_of(rows[0])
    count, features, names = cells[0], cells[1:2], cells[2:]
    if not (count.isdigit() and features == [str(width - 1)] and len(names) > 1 < len(rows)):
        return []
    codes = {str(code) for code in range(len(names))}
    numbered = all(row.rpartition(END)[2].strip() in codes for row in rows[1:])
    numeric = all(map(is_number, cells_of(rows[1])))
    return names if numbered and numeric and all(map(is_word, names)) else []


def even_rows(headings: Headings, first: int) -> list[str]:
    """The rows from `first` on. Only empty cells may lie past the table's width."""
    rows, width = headings.rows[first:], headings.width
    for index, row in enumerate(rows):
        if extra := row.count(END) + 1 - width:
            rows[index], *beyond = row.rsplit(END, max(extra, 0))
            if extra < 0 or any(map(str.strip, beyond)):
                raise headings.ragged(first + index)
    return rows


def arranged(
    numbers: list[int],
    rows: list[str],
    options: Options,
    unit: str,
    spaced: bool = False,
    comment: str = "",
    labelled: bool = True,
) -> TextTable:
    """The table in these rows, none of which is blank. `comment` is the line above them.

    A header that has numbers is told from data by the labels, so only if the table is `labelled`.
    """
    if not rows:
        return TextTable(0, None, [])  # which refuses to be empty
    headings = Headings(numbers, rows, unit, spaced)
    classes = class_names(rows, headings.width) if labelled and options.header is None else []
    named, first = (None, 1) if classes else headings.start(options.header, labelled)
    names = None if named is None else cells_of(rows[named])
    if named is not None and names:
        if len(names) < headings.width and not headings.has_row_names:
            raise headings.ragged(named)
        names = [""] * (headings.width - len(names)) + names
        headings.width = len(names)
    elif options.header is None and len(cells := cells_of(comment)) == headings.width:
        names = cells if any(map(names_label, cells)) and all(map(is_word, cells)) else None
    table = TextTable(headings.width, names, numbers[first:], unit, rows=even_rows(headings, first))
    table.decimal = options.decimal or "auto"
    table.aliases = {folded(name): str(code) for code, name in enumerate(classes)}
    if not classes and (others := [str(numbers[i]) for i in range(first) if i != named]):
        plural = "s" * (len(others) > 1)
        table.notes.append(f"passed over the heading{plural} in {unit}{plural} {', '.join(others)}")
    if named is not None and options.header is None and all(map(is_number, names or [])):
        table.notes.append(f"took the numbers in {unit} {numbers[named]} for a header")
    if names is None and unit == "line" and rows[first].count(END) == headings.width:
        table.notes.append(f"left out column {headings.width + 1}, as empty")
    return table
