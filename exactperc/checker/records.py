"""Records whose fields have exactly their declared types, in memory and in JSON."""
import json
from dataclasses import MISSING, dataclass, fields
from fractions import Fraction
from types import UnionType
from typing import Any, Literal, get_args, get_origin

from .errors import BadInput, Rejected, require
from .numbers import exact, text
from .rows import Rows


@dataclass(frozen=True, repr=False)
class Record:
    def __post_init__(self) -> None:
        for field in fields(self):
            value = conform(field.type, getattr(self, field.name), field.name)
            object.__setattr__(self, field.name, value)

    def __repr__(self) -> str:
        shown = {name: value for name, value in vars(self).items() if name != "data"}
        return f"{type(self).__name__}({json.dumps(to_json(shown), default=repr)})"


def conform(kind: Any, value: Any, where: str) -> Any:
    """`value`, which may come from JSON, as the type `kind`."""
    origin, arguments = get_origin(kind), get_args(kind)
    if kind is Fraction:
        return exact(value, where)
    if kind is Any or type(value) is kind or (type(value) is str and value in arguments):
        return value
    if origin is UnionType:  # X | None
        return None if value is None else conform(arguments[0], value, where)
    if origin is tuple and type(value) in (list, tuple):
        return tuple(conform(arguments[0], entry, where) for entry in value)
    if origin is dict and type(value) is dict:  # keyed by row number
        numbers = [exact(key, f"a row of {where}") for key in value]
        require(all(n.denominator == 1 for n in numbers), f"{where} must name whole rows")
        require(len(set(numbers)) == len(value), f"{where} names a row twice")
        return {int(n): conform(arguments[1], v, where) for n, v in zip(numbers, value.values())}
    if kind is Rows and type(value) is dict and value.keys() == {"x", "y"}:
        points = conform(tuple[list, ...], value["x"], "x")
        return Rows.from_json(points, conform(tuple[int, ...], value["y"], "y"))
    if origin is None and issubclass(kind, Record) and type(value) is dict:
        needed = {field.name for field in fields(kind) if field.default is MISSING}
        unknown = value.keys() - {field.name for field in fields(kind)}
        require(not unknown, f"{where} has unknown fields: {sorted(unknown)}")
        require(needed <= value.keys(), f"{where} lacks {sorted(needed - value.keys())}")
        return kind(**value)
    wanted = " or ".join(arguments) if origin is Literal else f"of type {kind.__name__}"
    raise Rejected(f"{where} must be {wanted}, not {to_json(value)!r:.60}")


def to_json(value: Any) -> Any:
    """Exact numbers become strings; counts stay integers."""
    if isinstance(value, Fraction):
        return text(value)
    if isinstance(value, (tuple, list)):
        return [to_json(entry) for entry in value]
    if isinstance(value, (dict, Record)):
        items = value.items() if isinstance(value, dict) else vars(value).items()
        return {str(key): to_json(entry) for key, entry in items}
    return value.to_json() if isinstance(value, Rows) else value


def unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError("an object has the same key twice")
    return found


# NaN and other floats are parsed, but `conform` accepts them nowhere.
DECODER = json.JSONDecoder(object_pairs_hook=unique_keys)


def parse_object(source: str, where: str) -> dict[str, Any]:
    try:
        value = DECODER.decode(source)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{where} is not usable JSON ({error}); save it again with -o") from None
    if type(value) is not dict:
        raise BadInput(f"{where} is not a JSON object; give a file that was saved with -o")
    return value
