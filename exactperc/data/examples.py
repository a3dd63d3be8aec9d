"""The built-in data sets."""
import os
import re

from ..checker.errors import BadInput
from .boolean import FAMILIES, GATES, Inputs, boolean
from .boolean_formulas import looks_like_formula
from .dataset import Dataset

NAMES = ("example-2.1", *GATES, "parity:N", "majority:N", "table:0110", "formula:a&b")
PREFIXES = tuple(f"{prefix}:" for prefix in (*FAMILIES, "table", "formula"))


def example(name: str) -> Dataset | None:
    """The data set with this name, if there is one. A Boolean function may end in `:pm1`.

    A file comes before a bare table or formula. One that has a built-in's name is ambiguous.
    """
    function = name.removeprefix("builtin:").removesuffix(":pm1")
    inputs: Inputs = "pm1" if name.endswith(":pm1") else "01"
    is_named = function == "example-2.1" or function in GATES or function.startswith(PREFIXES)
    if os.path.exists(name) and not os.path.isdir(name):
        if is_named:
            raise BadInput(f"{name} is a file and also built in; write ./{name} or builtin:{name}")
        return None
    if function == "example-2.1" and inputs == "01":
        return Dataset([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    if is_named or re.fullmatch("[01]{2,}", function) or looks_like_formula(function):
        return boolean(function, inputs)
    return None
