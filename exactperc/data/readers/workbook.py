"""Excel workbooks. They store floats, which mean what a float in an array does."""
import io
import re
import warnings
from decimal import Decimal
from typing import Any, NamedTuple
from zipfile import ZipFile

import openpyxl

from ...checker.errors import BadInput
from ..labels import folded, listed
from ..points import require_size
from .cells import cells_of, is_number
from .layout import arranged
from .options import Options
from .sources import decoding
from .table import END, TextTable, joined

MAX_ROWS, MAX_SHEET_CELLS = 2**20, 20_000_000  # empty cells count, since each costs time
UNCOMPUTED = re.compile(rb'<c r="(\w+)"(?: s="\d+")?><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>')


class Sheet(NamedTuple):
    title: str
    rows: list[tuple[Any, ...]]

    def data_rows(self) -> int:
        given = ([c for c in row[:100] if c is not None] for row in self.rows[:200])
        return sum(len(cells) > 1 and any(map(is_number, cells)) for cells in given)


def sheets_in(members: dict[str, bytes], wanted: str | int | None) -> list[Sheet]:
    """The sheet that is wanted, or all visible ones."""
    stored = io.BytesIO()  # openpyxl gets only what was unpacked within the limits
    with ZipFile(stored, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    sheets = openpyxl.load_workbook(stored, read_only=True, data_only=True).worksheets
    chosen = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    if wanted is not None:
        chosen = [sheet for sheet in sheets if folded(sheet.title) == folded(str(wanted))]
        chosen = chosen or [s for n, s in enumerate(sheets, start=1) if str(n) == str(wanted)]
        if not chosen:
            titles = listed([sheet.title for sheet in sheets])
            raise BadInput(f"there is no sheet {wanted!r}; give --sheet one of {titles}")
    found, cells = [], 0
    for sheet in chosen:
        sheet.reset_dimensions()  # the size that a file states may be wrong
        found.append(Sheet(sheet.title, []))
        for row in sheet.iter_rows(values_only=True):
            found[-1].rows.append(row)
            count = len(found[-1].rows)
            if (cells := cells + len(row)) > MAX_SHEET_CELLS or count > MAX_ROWS:
                raise BadInput(
                    f"the sheets are past the limit of {MAX_ROWS:,} rows and"
                    f" {MAX_SHEET_CELLS:,} cells; save the table as CSV"
                )
    return found


def text_of(value: Any, options: Options) -> Any:
    if type(value) is not float:
        return value
    if value.is_integer() and abs(value) < 2**53:
        return int(value)
    text = str(Decimal(value)).lower() if options.floats == "binary" else repr(value)
    # An exponent keeps the stored 1.234 from being read as text with a thousands mark.
    return text + "e0" if "." in text and "e" not in text else text


def workbook_table(members: dict[str, bytes], options: Options) -> TextTable:
    options.allow("a workbook", "header", "skip_lines", "decimal", "sheet", "floats")
    with decoding("workbook"), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions, which hold no data
        sheets = sheets_in(members, options.sheet)
    for name, content in members.items():
        if "worksheets/" in name and (cell := UNCOMPUTED.search(content)):
            raise BadInput(
                f"the formula in {cell[1].decode()} has no stored value; open the workbook in a"
                " spreadsheet and save it"
            )
    tables = [sheet for sheet in sheets if sheet.data_rows() > 1]
    tables = tables or [sheet for sheet in sheets if sheet.data_rows()] or sheets[:1]
    if len(tables) != 1:
        titles = listed([sheet.title for sheet in tables])
        raise BadInput(f"{len(tables)} sheets hold data ({titles}); choose one with --sheet")
    skipped, rows = options.skipped(len(tables[0].rows)), {}
    for number, row in enumerate(tables[0].rows, start=1):
        if number not in skipped and row.count(None) < len(row):
            cells = cells_of(joined(text_of(value, options) for value in row))
            if any(cells) and not cells[0].startswith("# "):
                rows[number] = cells
    width = max(map(len, rows.values()), default=0)
    require_size(len(rows), width)
    padded = [END.join(cells) + END * (width - len(cells)) for cells in rows.values()]
    return arranged(list(rows), padded, options, "row")
