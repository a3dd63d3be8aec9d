"""What a cell or a column's name looks like, for telling headers from data."""
import re
from typing import Any

from ..labels import folded, name_of
from ..numbers import MISSING, NUMBER, TRUTH, plain
from .marks import is_written_number

LABEL_NAMES = {"label", "labels", "target", "targets", "class label", "标签", "標籤"}
# These may also name a feature, as class does for the Titanic's passengers.
CLASS_NAMES = {"class", "classes", "y", "species", "diagnosis", "outcome", "output", "类别", "分类"}
GATE = re.compile(r"n?and|[nx]?or|xnor")
NOT_FINITE = re.compile(r"[-+]?inf(inity)?|#[a-z/0]+[!?]|###+")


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
    return bool(re.fullmatch(r"[-+]?[0-9]+(\.0*(e\+?0+)?)?", plain(name_of(cell))))


def column_key(name: str) -> str:
    return folded(name).replace("_", " ")


def names_label(name: str) -> bool:
    return column_key(name) in LABEL_NAMES | CLASS_NAMES
