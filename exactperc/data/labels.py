"""Which class is positive."""
from fractions import Fraction
from typing import Any, NamedTuple, Sequence

from ..checker.errors import BadInput
from .numbers import ratio

Key = Fraction | str


class Classes(NamedTuple):
    signs: list[int]
    positive: str | None
    negative: str | None


def key(label: Any) -> Key:
    """Labels are the same if they are equal as numbers, or as text but for case and padding."""
    try:
        return Fraction(*ratio(label))
    except BadInput:
        return str(label).strip().casefold()


def classes(labels: Sequence[Any], positive: Any = None) -> Classes:
    """Of two labels the later in sort order is positive. With `positive`, the rest are negative."""
    keys = {label: key(label) for label in dict.fromkeys(labels)}
    names: dict[Key, str] = {}
    for label, own in keys.items():
        if label is None or own in ("", "nan", "<na>"):
            raise BadInput(f"row {labels.index(label) + 1} has no label; fill it in or remove it")
        names.setdefault(own, str(label).strip())
    listed = ", ".join(map(repr, list(names.values())[:6])) + ", …" * (len(names) > 6)
    if positive is not None:
        chosen: Key | None = key(positive)
        if chosen not in names:
            raise BadInput(f"no row has the label {positive!r}; the labels are {listed}")
    elif len(names) > 2:
        raise BadInput(
            f"the labels have {len(names)} classes ({listed}); choose one with --positive"
        )
    elif len(names) == 1 and next(iter(names)) in (0, -1, "false"):
        chosen = None
    else:
        chosen = max(names, key=lambda own: (isinstance(own, str), own))
    sign = {label: 1 if own == chosen else -1 for label, own in keys.items()}
    rest = [name for own, name in names.items() if own != chosen]
    negative = "the rest" if len(rest) > 1 else rest[0] if rest else None
    return Classes(
        [sign[label] for label in labels], None if chosen is None else names[chosen], negative
    )
