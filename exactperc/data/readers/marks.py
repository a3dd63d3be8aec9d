"""Decimal commas and thousands marks. The table as a whole shows which way to read 1,200."""
import re
from typing import Iterator

from ...checker.errors import BadInput
from .table import END, TextTable

SPACES = " \xa0\u2009\u202f'’"


def written_with(mark: str, other: str) -> re.Pattern[str]:
    grouped = f"[1-9][0-9]{{0,2}}(?P<mark>[{other}{SPACES}])[0-9]{{3}}(?:(?P=mark)[0-9]{{3}})*"
    return re.compile(rf"[-+−]?(?:{grouped}|[0-9]*)(?:[{mark}][0-9]+)?(?:[eE][-+]?[0-9]+)?")


FORMS = {"point": written_with(".", ","), "comma": written_with(",", ".")}
PLAIN = {
    "point": str.maketrans("", "", "," + SPACES),
    "comma": str.maketrans(",", ".", "." + SPACES),
}
SIMPLE = re.compile(f"[.{SPACES}]")


def is_written_number(cell: str) -> bool:
    return cell[-1:].isdigit() and any(form.fullmatch(cell) for form in FORMS.values())


def readings(table: TextTable, columns: list[int], mark: str) -> Iterator[tuple[str, list[str]]]:
    """Each number that has this mark, with the conventions that could have written it."""
    for index, row in enumerate(table.rows):
        if mark in row:
            cells = row.split(END)
            for column in columns:
                if mark in (cell := cells[column].strip()):
                    fitting = [name for name, form in FORMS.items() if form.fullmatch(cell)]
                    # The e0 is on numbers that a workbook stores, which say nothing of its text.
                    if fitting and not cell.endswith("e0"):
                        yield f"{table.place(index, column)} has {cell[:40]!r}", fitting


def convention(table: TextTable, columns: list[int]) -> str | None:
    """The decimal mark, or None if no number has a comma."""
    cure = "settle it with --decimal point or --decimal comma"
    if (first := next(readings(table, columns, ","), None)) is None:
        return None
    witnesses: dict[str, str] = {}
    for mark in ",.":
        for witness, fitting in readings(table, columns, mark):
            if len(fitting) == 1:
                witnesses.setdefault(fitting[0], witness)
                if mark == "," or len(witnesses) > 1:
                    break
    if len(witnesses) > 1:
        raise BadInput(f"{' but '.join(witnesses.values())}: the decimal marks differ; {cure}")
    if not witnesses:
        raise BadInput(f"{first[0]}, where the comma may mark decimals or thousands; {cure}")
    return next(iter(witnesses))


def with_points(table: TextTable, columns: list[int]) -> list[str]:
    """The rows with decimal points, and no thousands marks. Other cells stay, to fail later."""
    given = {".": "point", ",": "comma"}.get(table.decimal or "", table.decimal)
    name = convention(table, columns) if given == "auto" else given
    if name is None:
        return table.rows

    def cell(text: str) -> str:
        stored = text.endswith("e0") and "." in text
        fits = not stored and FORMS[name or ""].fullmatch(text.strip())
        return text.translate(PLAIN[name or ""]) if fits else text

    return [
        row.replace(",", ".")
        if name == "comma" and not SIMPLE.search(row)
        else END.join(map(cell, row.split(END)))
        for row in table.rows
    ]
