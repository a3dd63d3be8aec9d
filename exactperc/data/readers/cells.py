"""What a cell or a column's name looks like, for telling headers from data."""
import re
from typing import Any

from ...checker.errors import BadInput
from ..labels import folded, name_of
from ..numbers import MISSING, NUMBER, TRUTH, parse_ratio, plain
from .marks import is_written_number
from .table import END

LABEL_NAMES = {"label", "labels", "target", "targets", "class label", "标签", "標籤"}
# These may also name a feature, as class does for the Titanic's passengers.
CLASS_NAMES = {"class", "classes", "y", "species", "diagnosis", "outcome", "output", "类别", "分类"}
OUTPUT = re.compile("n?and|[nx]?or|xnor|y[0-9]+")  # one of several, in a truth table
NOT_FINITE = re.compile(r"[-+]?inf(inity)?|#[a-z/0]+[!?]|###+")


def cells_of(row: str) -> list[str]:
    """The cells, less the empty ones at the end."""
    return [cell.strip() for cell in row.rstrip(END + " \t").split(END)]


def is_number(cell: Any) -> bool:
    text = plain(name_of(cell))[:2000]
    return bool(NUMBER.fullmatch(text)) or text.lower() in TRUTH or is_written_number(text)


def is_gap(cell: Any) -> bool:
    """Whether the cell stands where a number could not be given."""
    word = folded(name_of(cell))
    return word in MISSING or bool(NOT_FINITE.fullmatch(word))


def is_word(cell: Any) -> bool:
    return not (is_number(cell) or is_gap(cell))


def is_integer(cell: Any) -> bool:
    try:
        top, bottom = parse_ratio(name_of(cell))
    except BadInput:
        return False
    return top % bottom == 0


def column_key(name: str) -> str:
    return folded(name).replace("_", " ")


def names_label(name: str) -> bool:
    return column_key(name) in LABEL_NAMES | CLASS_NAMES
