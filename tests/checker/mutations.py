"""Every small change of a stored JSON value."""
import json
from fractions import Fraction


def stored(result):
    return json.loads(json.dumps(list(result.documents())))


def mutations(value, skip=()):
    """Copies of `value` with one number or flag changed, outside the fields in `skip`."""
    if isinstance(value, dict):
        for key in value.keys() - set(skip):
            yield from ({**value, key: mutant} for mutant in mutations(value[key], skip))
    elif isinstance(value, list):
        for place, entry in enumerate(value):
            yield from ([*value[:place], m, *value[place + 1 :]] for m in mutations(entry, skip))
    elif isinstance(value, bool):
        yield not value
    elif isinstance(value, int):
        yield from {value + 1, value - 1, -value} - {value}
    elif isinstance(value, str) and value[-1].isdigit():
        number = Fraction(value)
        yield from map(str, {number + 1, number - Fraction(1, 10**30), -number, 0} - {number})
