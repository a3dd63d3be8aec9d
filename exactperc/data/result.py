"""What every result can do: print, convert to SymPy, and save its evidence."""
import copyreg
import json
import re
from fractions import Fraction
from os import PathLike
from typing import Any, Iterator

from ..checker.errors import BadInput
from ..checker.files import document
from ..checker.numbers import MAX_DIGITS
from ..checker.records import to_json
from .dataset import Dataset
from .saving import writing

# Python 3.10 pickles a Fraction as text, which fails past 4,300 digits. Later ones do this.
copyreg.pickle(Fraction, lambda number: (Fraction, number.as_integer_ratio()))


class Shown:
    """The display hooks: the only way from a result up to `render`."""

    def __repr__(self) -> str:
        from ..render import as_text

        return as_text(self)

    def _repr_html_(self) -> str:
        from ..render import as_html

        return as_html(self)


class Result(Shown):
    data: Dataset

    def summary(self) -> dict[str, Any]:
        """The result's figures by name, as exact values."""
        raise NotImplementedError

    def documents(self) -> Iterator[dict[str, Any]]:
        """The JSON objects that store the evidence, one for each line of its file."""
        yield document(getattr(self, "certificate"))

    def to_json(self) -> dict[str, Any]:
        return {**to_json(self.summary()), "data": self.data.summary()}

    def to_sympy(self) -> dict[str, Any]:
        return sympy_of(self.summary())

    def save(self, path: str | PathLike) -> None:
        with writing(path, [self.data.source]) as file:
            for line in map(json.dumps, self.documents()):
                if len(line) > MAX_DIGITS and longest_string(line) > MAX_DIGITS:
                    raise BadInput(
                        f"{path} would hold a number past the limit of {MAX_DIGITS:,} digits,"
                        " and could not be read back; round the data"
                    )
                file.write(line + "\n")


def longest_string(line: str) -> int:
    return max(string.end() - string.start() - 2 for string in re.finditer('"[^"]*"', line))


def sympy_of(value: Any) -> Any:
    """Fractions become Rationals and vectors become column matrices. No text is parsed."""
    import sympy

    if isinstance(value, Fraction):
        return sympy.Rational(value.numerator, value.denominator)
    if isinstance(value, dict):
        return {name: sympy_of(entry) for name, entry in value.items()}
    if isinstance(value, (tuple, list)):
        entries = [sympy_of(entry) for entry in value]
        is_vector = all(isinstance(entry, Fraction) for entry in value)
        return sympy.ImmutableMatrix(entries) if is_vector else entries
    return value
