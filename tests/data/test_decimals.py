"""Whole arrays at once must give just what the plain loop gives."""
import io
from fractions import Fraction
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactperc as ep
from exactperc.data import decimals
from exactperc.data.numbers import END, ratio

DECIMAL = st.from_regex(
    r" ?[-+]?[0-9]{1,10}(\.[0-9]{0,26})?([eE][-+]?[0-9]{1,2})? ?", fullmatch=True
)
SHORT = st.from_regex(r"-?[0-9]{0,3}\.?[0-9]{1,3}", fullmatch=True)
ODD = st.sampled_from(["1/3", "−2", "1e-400", "9" * 19, "1" + "0" * 19, str(2**62), "true", "x"])


def values(found):
    parts = zip(*(part.tolist() for part in found))
    return [None if odd else (-1) ** minus * n / Fraction(10) ** p for minus, n, p, odd in parts]


@given(st.lists(DECIMAL | SHORT | ODD | st.text("0159+-.eE /é", max_size=6), min_size=1))
def test_a_scanned_cell_is_odd_or_has_its_value(cells):
    for cell, value in zip(cells, values(decimals.scan(END.join(cells) + END))):
        assert value is None or value == Fraction(*ratio(cell))


def test_usual_cells_are_not_odd():
    cells = ["-9.999999999999999999e-01", "0.00012345678901234567", "+5", " .5 ", "3.", "1E3"]
    assert values(decimals.scan(END.join(cells) + END)) == [Fraction(cell) for cell in cells]


@pytest.mark.parametrize("kind, bits", [(np.float64, np.uint64), (np.float32, np.uint32)])
def test_shortest_decimals_are_those_that_print(kind, bits):
    random = np.random.default_rng(0)
    with np.errstate(all="ignore"):
        edges = np.r_[10.0 ** np.arange(-320, 308), 2.0 ** np.arange(-1074, 1024)].astype(kind)
        parts = [
            *(edges, np.nextafter(edges, kind(0)), np.nextafter(edges, kind(np.inf))),
            random.integers(0, np.iinfo(bits).max, 4000, dtype=bits).view(kind),
            *(random.normal(size=4000).astype(width).astype(kind) for width in "dfe"),
            random.integers(0, 2**62, 2000).astype(kind),
        ]
    floats = np.concatenate(parts)
    floats = floats[np.isfinite(floats)]
    assert values(decimals.shortest(floats)) == [Fraction(str(x)) for x in floats]


def outcome(text, in_blocks):
    with patch("exactperc.data.readers.table.worth_numpy", lambda cells: in_blocks):
        with patch("exactperc.data.arrays.BLOCK_CELLS", 4):
            try:
                return ep.load(io.StringIO(text)).rows.cells
            except ep.BadInput as error:
                return str(error)


@pytest.mark.parametrize("cell", [SHORT, DECIMAL, SHORT | ODD], ids=["short", "long", "odd"])
@given(st.data())
def test_both_paths_give_identical_rows(cell, data):
    rows = data.draw(st.lists(st.tuples(cell, st.sampled_from("en"), cell), min_size=1, max_size=8))
    text = "a,label,b\n" + "\n".join(map(",".join, rows))
    assert outcome(text, True) == outcome(text, False)


@pytest.mark.parametrize("scale", [1, 1e-12, 1e20])
@pytest.mark.parametrize("places", [0, 3, 20])
def test_an_array_equals_the_file_it_prints_as(scale, places):
    random = np.random.default_rng(1)
    X, y = (random.normal(size=(300, 4)) * 9).round(places) * scale, random.integers(0, 2, 300)
    rows = [[*map(repr, x), str(label)] for x, label in zip(X.tolist(), y)]
    plain = ep.Dataset([row[:-1] for row in rows], y).rows.cells
    assert ep.Dataset(X, y).rows.cells == ep.Dataset(X.tolist(), y).rows.cells == plain
    assert ep.load(io.StringIO("\n".join(map(",".join, rows)))).rows.cells == plain


def test_one_tiny_number_does_not_lengthen_every_row():
    X = np.ones((1000, 2))
    X[5, 0] = 1e-300
    data = ep.Dataset(X, [1] * 1000)
    assert list(data.rows[0]) == [1, 1, 1] and data.X[5] == (Fraction(1, 10**300), 1)
