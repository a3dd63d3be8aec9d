"""Numbers that were printed, and how much the printing may have lost."""
import re
from decimal import Decimal

DECIMAL = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?")


def read_numbers(line: str) -> list[Decimal]:
    """The numbers of a line that holds nothing else but spaces and commas."""
    cells = line.replace(",", " ").split()
    found = [Decimal(cell) for cell in cells] if all(map(DECIMAL.fullmatch, cells)) else []
    return found if all(number.adjusted() < 300 for number in found) else []


def places_of(number: Decimal) -> int:
    return -int(number.as_tuple().exponent)


def digits_of(number: Decimal) -> int:
    return len(number.as_tuple().digits)


def slack_of(number: Decimal, places: int, digits: int) -> float:
    """Half a unit in the last place that was printed, or that was left off for being 0.

    The printer is known to keep either this many decimal places or this many digits.
    """
    kept = min(places, digits - 1 - number.adjusted()) if number else places
    return 0.5 * 10.0 ** -max(places_of(number), kept)
