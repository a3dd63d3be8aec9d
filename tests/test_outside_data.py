"""The public and the constructed data sets beside the checkout, where they are present."""
import json
from fractions import Fraction

import pytest

import exactperc as ep

# The figures listed for these two are wrong: test_margin.py derives 3/(4^n − 1).
CORRECTED = {f"perceptron_worst_{n}.csv": Fraction(3, 4**n - 1) for n in (20, 40)}


@pytest.mark.parametrize("folder", ["real", "hard"])
def test_every_verdict_margin_and_count(shared, folder):
    listed = json.loads((shared / "data" / folder / "expected.json").read_text())
    assert listed
    for name, expected in listed.items():
        data = ep.load(shared / "data" / folder / name)
        assert ep.separate(data).separable == expected["separable"], name
        gamma_squared = CORRECTED.get(name, Fraction(expected["gamma_squared"]))
        assert ep.margin(data).gamma_squared == gamma_squared, name
        if "updates" in expected:
            trace = ep.run(data)
            counts = "converged", expected["updates"], expected["epochs"]
            assert (trace.outcome, trace.updates, trace.epochs) == counts, name
