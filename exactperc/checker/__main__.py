"""`python -m exactperc.checker FILE`: the checker alone, with no other package installed."""
import sys

from .errors import BadInput
from .files import check, objects

try:
    (path,) = sys.argv[1:]
    with open(path, encoding="utf-8-sig") as lines:
        valid, reason = check(objects(lines))
except (BadInput, OSError, ValueError) as error:
    print(f"error: {error}\nusage: python -m exactperc.checker FILE", file=sys.stderr)
    sys.exit(2)
print(f"{'valid' if valid else 'rejected'}: {reason}")
sys.exit(0 if valid else 1)
