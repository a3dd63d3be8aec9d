"""The classes among the labels, and which of them is positive."""
from collections import Counter
from fractions import Fraction
from itertools import compress
from typing import Any, NamedTuple, Sequence
from unicodedata import normalize

from ..checker.errors import BadInput
from ..checker.numbers import text
from .numbers import MISSING, NUMBER, TRUTH, plain, ratio
from .points import BadCell, is_sequence

Key = Fraction | str
ANY_CLASS = object()  # as `positive`: however many classes there are, the last in sort order


def name_of(label: Any) -> str:
    if isinstance(label, bytes):
        return label.decode("utf-8", "backslashreplace").strip()
    if type(label) in (int, Fraction):
        return text(label)
    return "" if label is None else str(label).strip()


def folded(name: str) -> str:
    return normalize("NFKC", name).casefold().strip()


def key(label: Any) -> Key:
    """Labels are the same if they are equal as numbers, or as text but for case and padding."""
    name = name_of(label)
    if NUMBER.fullmatch(plain(name)) or name.lower() in TRUTH:
        return Fraction(*ratio(name))
    return folded(name)


def listed(names: Sequence[str], most: int = 6) -> str:
    return ", ".join(f"{name[:40]!r}" for name in names[:most]) + ", …" * (len(names) > most)


class Choice(NamedTuple):
    signs: list[int]  # for each row, with 0 for one that is left out
    positive: str | None
    negative: str | None


class Classes:
    """`names` in sort order, and each row's place in them as `codes`."""

    def __init__(self, labels: Sequence[Any], named: Sequence[Any] = ()) -> None:
        """A label such as NA counts as missing, unless it is among the classes `named`."""
        missing = MISSING - {folded(name_of(name)) for name in named} | {""}
        keys: dict[Any, Key] = {}
        names: dict[Key, str] = {}
        for label in dict.fromkeys(labels):
            try:
                keys[label] = own = key(label)
                if own in missing or name_of(label).startswith("#") and str(own)[-1] in "!?":
                    raise BadInput("the label is missing; fill it in or remove the row")
            except BadInput as error:
                row = next(row for row, other in enumerate(labels) if other is label)
                raise BadCell(row, 0, str(error)) from None
            names.setdefault(own, name_of(label))
        self.keys = sorted(names, key=lambda own: (isinstance(own, str), own))
        self.names = [names[own] for own in self.keys]
        place = {own: code for code, own in enumerate(self.keys)}
        code = {label: place[own] for label, own in keys.items()}
        self.codes = [code[label] for label in labels]

    def code(self, label: Any) -> int:
        if (own := key(label)) not in self.keys:
            shown = name_of(label)[:40]
            raise BadInput(f"no row has the label {shown!r}; the labels are {listed(self.names)}")
        return self.keys.index(own)

    def sides(self, positive: Any = None, negative: Any = None) -> tuple[set[int], set[int]]:
        """One class named is set against the rest; of two unnamed, the later is positive."""
        every = set(range(len(self.names)))
        if positive is None and negative is None and len(every) > 2:
            raise BadInput(
                f"the labels have {len(every):,} classes ({listed(self.names)}); set one against"
                " the rest with --positive, or against another with --negative too"
            )
        if positive is None and negative is None and len({*map(type, self.keys)}) > 1:
            if any(map(str.isdigit, self.names[-1])):  # such as (1) or 1-, which may mean −1
                raise BadInput(
                    f"of the labels {listed(self.names)}, only one is a plain number; say which"
                    " is positive with --positive"
                )
        minus = set() if negative is None else {self.code(negative)}
        if positive is not None and positive is not ANY_CLASS:
            plus = {self.code(positive)}
        elif minus:
            plus = every - minus
        else:
            plus = set() if self.keys in ([0], [-1]) else {max(every)}
        if plus & minus:
            raise BadInput(f"{name_of(positive)!r} is both positive and negative; name two classes")
        return plus, minus or every - plus

    def choose(self, positive: Any = None, negative: Any = None) -> Choice:
        plus, minus = self.sides(positive, negative)
        sign = [(code in plus) - (code in minus) for code in range(len(self.names))]
        return Choice([sign[code] for code in self.codes], self.name(plus), self.name(minus))

    def lone_row(self) -> int | None:
        """The row of the only class that has just one, which may well be a slip."""
        single = [code for code, count in Counter(self.codes).items() if count == 1]
        return self.codes.index(single[0]) if len(single) == 1 else None

    def among(self, kept: Sequence[int]) -> "Classes":
        return Classes([self.names[code] for code in compress(self.codes, kept)], self.names)

    def name(self, codes: set[int]) -> str | None:
        return "the rest" if len(codes) > 1 else self.names[min(codes)] if codes else None


def cells_in(values: Any) -> list[Any]:
    """An array's entries. Python's own types would change what short floats and dates print as."""
    is_short = values.dtype.kind == "f" and values.dtype.itemsize < 8
    return list(values) if is_short or values.dtype.kind in "mM" else values.tolist()


def flat_labels(y: Any) -> list[Any]:
    """The labels in a list, a Series, or an array of one row or one column."""
    if hasattr(y, "__array__") or hasattr(y, "toarray"):
        from .arrays import plain_array

        y = y.iloc[:, 0] if hasattr(y, "columns") and y.shape[1] == 1 else y
        y = plain_array(y)
        y = y.ravel() if y.ndim == 2 and 1 in y.shape else y
    labels = cells_in(y) if hasattr(y, "dtype") else list(y)
    one_of_each_type = dict(zip(map(type, labels), labels)).values()
    if not labels or any(is_sequence(one) or not one.__hash__ for one in one_of_each_type):
        raise BadInput("y must be a flat list, with one label for each of at least one row")
    return labels
