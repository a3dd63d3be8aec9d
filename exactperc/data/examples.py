"""The built-in data sets."""
from itertools import product

from ..checker.errors import BadInput
from .dataset import Dataset

MAX_INPUTS = 16
GATES = {"xor": "0110", "and": "0001", "or": "0111", "nand": "1110"}
NAMES = ("example-2.1", *GATES, "parity:N")


def example(name: str) -> Dataset | None:
    """The data set with this name, if there is one."""
    if name == "example-2.1":
        return Dataset([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    if name in GATES:
        return Dataset(list(product((0, 1), repeat=2)), [2 * int(bit) - 1 for bit in GATES[name]])
    if name.startswith("parity:"):
        if name[7:] not in map(str, range(1, MAX_INPUTS + 1)):
            raise BadInput(f"{name}: the number of inputs must be from 1 to {MAX_INPUTS}")
        points = list(product((0, 1), repeat=int(name[7:])))
        return Dataset(points, [2 * (sum(point) % 2) - 1 for point in points])
    return None
