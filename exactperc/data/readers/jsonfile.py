"""JSON and JSON Lines: rows, records, columns, or X beside y. Numbers stay text."""
import json
import re
from itertools import islice, takewhile
from typing import Any

from ...checker.errors import BadInput
from ...checker.records import unique_keys
from ..labels import listed
from .delimited import COMMENT, meaningful
from .layout import arranged
from .options import Options
from .table import TextTable, joined

START = re.compile(r'\s*(\{|\[\s*([-\[\]{"0-9]|true|false|null|NaN|$))')
DECODER = json.JSONDecoder(
    parse_float=str, parse_int=str, parse_constant=str, object_pairs_hook=unique_keys
)
SPACE = re.compile(r"\s*")
POINTS, LABELS = ("x", "data", "features", "points", "inputs"), ("y", "target", "labels", "label")
FORMS = 'give a list of rows or of records, or {"X": [...], "y": [...]}'


def is_json(lines: list[str]) -> bool:
    return bool(START.match("".join(line[:100] for line in islice(meaningful(lines), 3))))


def parsed(lines: list[str]) -> Any:
    """The one value in the text, or a list of the values that follow one another."""
    text = "\n".join("" if COMMENT.match(line) else line for line in lines).rstrip()
    values, position = [], 0
    try:
        while position < len(text):
            start = getattr(SPACE.match(text, position), "end")()
            value, position = DECODER.raw_decode(text, start)
            values.append(value)
    except RecursionError:
        raise BadInput(f"the JSON is nested too deeply; {FORMS}") from None
    except ValueError as error:
        cause = str(error)
        if isinstance(error, json.JSONDecodeError) and text[error.pos : error.pos + 1] in (
            "]",
            "}",
        ):
            cause += ", as after a trailing comma"
        raise BadInput(f"it is not valid JSON ({cause}); correct it") from None
    return values[0] if len(values) == 1 else values


def flat(row: Any, number: int) -> list[Any]:
    """The cells of a row such as [3, 3, 1] or [[3, 3], 1]."""
    parts = row if type(row) is list else [row]
    cells = [cell for part in parts for cell in (part if type(part) is list else [part])]
    if {list, dict} & {*map(type, cells)}:
        raise BadInput(f"row {number} is nested too deeply; {FORMS}")
    return cells


def table_of(rows: list[Any], names: list[str] | None, labelled: bool = False) -> TextTable:
    cells = [flat(row, number) for number, row in enumerate(rows, start=1)]
    width = len(names) if names else len(cells[0]) if cells else 0
    for number, row in enumerate(cells, start=1):
        if len(row) != width:
            raise BadInput(f"row {number} has {len(row)} cells, not {width}; correct it")
    label = width - 1 if labelled else None
    return TextTable(width, names, range(1, len(rows) + 1), label=label, rows=[*map(joined, cells)])


def from_records(records: list[dict[str, Any]]) -> TextTable:
    """Fields are matched by name, and a list in one spreads over several columns."""
    first = records[0]
    sizes = {key: len(flat(value, 1)) for key, value in first.items()}
    for number, record in enumerate(records, start=1):
        odd = record.keys() ^ first.keys() or {
            key for key, size in sizes.items() if len(flat(record[key], number)) != size
        }
        if odd:
            raise BadInput(f"rows 1 and {number} differ in {listed(sorted(odd))}; make them alike")
    names = [
        key if size == 1 else f"{key}{n + 1}" for key, size in sizes.items() for n in range(size)
    ]
    table = table_of([[record[key] for key in first] for record in records], names)
    singles = [key for key, value in first.items() if type(value) is not list]
    if not singles:
        raise BadInput(f"none of {listed(list(first))} holds labels; {FORMS}")
    if len(singles) == 1 < len(first):
        table.label = sum(sizes[key] for key in takewhile(singles[0].__ne__, first))
    return table


def from_columns(columns: dict[str, Any]) -> TextTable:
    values = list(columns.values())
    if values and all(type(column) is dict for column in values):  # as pandas writes frames
        if all(map(str.isdigit, columns)) and not all(map(str.isdigit, values[0])):
            return from_records(values)
        if all(column.keys() == values[0].keys() for column in values):
            values = [[column[key] for key in values[0]] for column in values]
    if not values or any(type(column) is not list for column in values):
        raise BadInput(f"the JSON object has the keys {listed(list(columns))}; {FORMS}")
    if len({*map(len, values)}) > 1:
        raise BadInput(f"the lists {listed(list(columns))} differ in length; make them alike")
    records = [dict(zip(columns, row)) for row in zip(*values)]
    return from_records(records) if records else table_of([], None)


def from_object(found: dict[str, Any], options: Options) -> TextTable:
    lists = {key.lower(): value for key, value in found.items() if type(value) is list}
    points, labels = (
        next((lists[k] for k in keys if k in lists), None) for keys in (POINTS, LABELS)
    )
    if points and type(points[0]) is list and labels is not None:
        if len(points) != len(labels):
            raise BadInput(
                f"there are {len(points)} points but {len(labels)} labels; give one each"
            )
        if any(type(label) is list and len(label) != 1 for label in labels):
            raise BadInput(f"each point needs one label; {FORMS}")
        return table_of([*map(list, zip(points, labels))], None, labelled=True)
    if points and type(points[0]) is list and "columns" in lists:
        return table_of(points, [str(name) for name in flat(lists["columns"], 1)])
    if len(lists) == 1 and (only := [*lists.values()][0]) and type(only[0]) in (list, dict):
        is_record = any(key.lower() in LABELS for key in found)
        return from_records([found]) if is_record else from_list(only, options)
    if type(inner := found.get("data")) is dict and not inner.keys().isdisjoint(("x", "X")):
        return from_object({key: v for key, v in inner.items() if key != "data"}, options)
    return from_columns(found)


def from_list(rows: list[Any], options: Options) -> TextTable:
    if rows and all(type(row) is dict for row in rows):
        return from_records(rows)
    if any(type(row) is not list for row in rows):
        raise BadInput(f"the JSON list is not a table; {FORMS}")
    table = table_of(rows, None)
    if any(type(part) is list for part in rows[0]):
        return table
    if blank := [n for n, row in zip(table.lines, table.rows) if not row.strip("\0")]:
        raise BadInput(f"row {blank[0]} has no values; fill it in or remove it")
    table = arranged(list(table.lines), table.rows, options, "row")
    table.decimal = None
    return table


def json_table(lines: list[str], options: Options) -> TextTable:
    found = parsed(lines)
    has_rows = type(found) is list and found and type(found[0]) is list
    options.allow("this JSON", "skip_lines", "encoding", *["header"] * bool(has_rows))
    return from_object(found, options) if type(found) is dict else from_list(found, options)
