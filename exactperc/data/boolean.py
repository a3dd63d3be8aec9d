"""Boolean functions as data: one row for each input, labelled +1 where the function is true."""
import re
from itertools import product
from typing import Any, Callable, Iterable, Literal

from ..checker.errors import BadInput
from .boolean_formulas import MAX_INPUTS, truth_table
from .dataset import Dataset

Inputs = Literal["01", "pm1"]
CODINGS = {"01": (0, 1), "pm1": (-1, 1)}
GATES = {"xor": "0110", "xnor": "1001", "and": "0001", "nand": "1110", "or": "0111", "nor": "1000"}
# These depend only on how many of their inputs are true.
FAMILIES: dict[str, Callable[[int, int], bool]] = {
    "parity": lambda ones, count: ones % 2 == 1,
    "majority": lambda ones, count: 2 * ones > count,
}


def family_table(family: str, count: str) -> str:
    if count not in map(str, range(1, MAX_INPUTS + 1)):
        raise BadInput(
            f"{family}:{count[:20]}: the number of inputs must be from 1 to {MAX_INPUTS}"
        )
    is_true, size = FAMILIES[family], int(count)
    return "".join("01"[is_true(row.bit_count(), size)] for row in range(2**size))


def table_of(function: str) -> tuple[str, list[str] | None]:
    """The truth table, and the names of the variables if they have any."""
    prefix, colon, rest = function.partition(":")
    if function in GATES:
        return GATES[function], None
    if prefix in FAMILIES:
        return family_table(prefix, rest), None
    if (colon and prefix == "table") or function.isdigit():
        return function.removeprefix("table:"), None
    return truth_table(function.removeprefix("formula:"))


def boolean(function: str | Iterable[Any], inputs: Inputs = "01") -> Dataset:
    """A truth table such as "0110", a formula such as "a & ~b", a gate, or "parity:3".

    Rows count upwards in binary, from all false. Inputs are coded 0 and 1, or −1 and +1 for "pm1".
    """
    if inputs not in CODINGS:
        raise BadInput(f"inputs must be '01' or 'pm1', not {inputs!r}")
    if not isinstance(function, str):
        bits = function if isinstance(function, Iterable) else [None]
        function = "table:" + "".join("1" if bit == 1 else "0" if bit == 0 else "?" for bit in bits)
    table, names = table_of(function)
    count = len(table).bit_length() - 1
    if not re.fullmatch("[01]+", table) or len(table) != 2**count or not 1 <= count <= MAX_INPUTS:
        raise BadInput(
            f"{table[:40]!r} is no truth table; give 2, 4, 8, … or {2**MAX_INPUTS:,} bits, each 0"
            " or 1, such as 0110"
        )
    points = list(product(CODINGS[inputs], repeat=count))
    return Dataset(points, [2 * int(bit) - 1 for bit in table], columns=names)
