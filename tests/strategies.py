"""Data sets for property tests, of the kinds on which floats go wrong."""
from fractions import Fraction

from hypothesis import strategies as st

import exactperc as ep

TIES = st.integers(-2, 2)
DECIMALS = st.integers(-30, 30).map(lambda n: Fraction(n, 10))
MIXED = st.builds(Fraction, st.integers(-50, 50), st.integers(1, 10**9))
FLOATS = st.floats(-4, 4).map(lambda x: x / 3) | st.sampled_from([0.1 + 0.2, -0.3, 1 / 3, 0.0])
EXTREME = st.builds(
    lambda digit, power: digit * Fraction(10) ** power, TIES, st.sampled_from([-400, -20, 0, 400])
)


def around(size):
    return st.builds(lambda k, small: k * size + small, st.integers(-1, 1), st.integers(-3, 3))


KINDS = {
    "ties": TIES,
    "decimals": DECIMALS,
    "mixed denominators": MIXED,
    "17 digits": FLOATS,
    "around 2^26": around(2**26),
    "around 2^53": around(2**53),
    "around 2^63": around(2**63),
    "past floats": EXTREME,
}


@st.composite
def datasets(draw, numbers=TIES, most_rows=7, most_features=3):
    features = draw(st.integers(1, most_features))
    point = st.lists(numbers, min_size=features, max_size=features)
    row = st.tuples(point, st.sampled_from([1, -1]))
    return ep.Dataset(*zip(*draw(st.lists(row, min_size=1, max_size=most_rows))))


def signed(data, bias=True):
    """The rows z = y·(x, 1), as Fractions."""
    return [[y * entry for entry in (*x, int(bias))] for x, y in zip(data.X, data.y)]


def dot(left, right):
    return sum(a * b for a, b in zip(left, right, strict=True))
