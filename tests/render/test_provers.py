"""z3 and Coq judge the exports, and refuse them when one of our numbers is wrong."""
import shutil
import subprocess
from dataclasses import replace
from fractions import Fraction

import pytest
import z3

import exactperc as ep
from exactperc.checker.files import KINDS, record_of
from exactperc.geometry.hulls import hulls
from exactperc.geometry.threshold import threshold
from exactperc.render import coq, export, smtlib
from tests.checker.mutations import mutations, stored

THIRDS = ep.Dataset([["1/3", "-0.5"], [2, "1e45"], [-1, "0.25"], [-2, -3]], [1, 1, -1, -1])
STAR = ep.Dataset([(0, 1), (6, 1), (3, 4), (0, 3), (6, 3), (3, 0)], [1, 1, 1, -1, -1, -1])
RESULTS = {
    "plane": lambda: ep.separate(THIRDS),
    "plane with ties": lambda: ep.run("and", tie="positive").certificate,
    "conflict": lambda: ep.separate("parity:3"),
    "conflict with ties": lambda: threshold("xor"),
    "conflict without a bias": lambda: ep.separate("example-2.1", bias=False),
    "margin": lambda: ep.margin(THIRDS),
    "novikoff": lambda: ep.novikoff("example-2.1"),
    "closest pair": lambda: hulls(THIRDS),
    "intersection": lambda: hulls(STAR),
}
FORGERIES = {
    "plane": {"b": -(10**60)},
    "plane with ties": {"tie": "mistake"},
    "conflict with ties": {"weights": {1: 2, 2: 1, 3: 1, 4: 1}, "point": None},
    "conflict without a bias": {"bias": True},
    "novikoff": {"multipliers": {1: Fraction(13, 4), 3: Fraction(5, 4)}},
    "margin": {"gamma_squared": 1},
    "closest pair": {"weights": {1: 1, 4: 1}},
    "intersection": {"positive_sides": ((1, 0, -1),)},
}
needs_coq = pytest.mark.skipif(not shutil.which("coqc"), reason="coqc is not installed")


def certificate(name):
    result = RESULTS[name]()
    return getattr(result, "certificate", result)


def z3_says(script):
    solver = z3.Solver()
    solver.from_string(script)
    return str(solver.check())


def coq_accepts(script, folder):
    (folder / "Export.v").write_text(script, encoding="ascii")
    return subprocess.run(["coqc", "Export.v"], cwd=folder, capture_output=True).returncode == 0


@pytest.mark.parametrize("name", RESULTS)
def test_z3_confirms(name):
    assert z3_says(export(RESULTS[name](), "smtlib")) == "unsat"


@pytest.mark.parametrize("name", FORGERIES)
def test_z3_refuses_a_forgery(name):
    assert z3_says(smtlib.script(replace(certificate(name), **FORGERIES[name]))) == "sat"


@pytest.mark.parametrize("name", ["plane", "conflict", "margin", "closest pair"])
def test_z3_agrees_with_the_checker_on_every_small_change(name):
    (document,) = stored(RESULTS[name]())
    for mutant in mutations(document, skip=("data", "version", "bias")):
        verdict = z3_says(smtlib.script(record_of(mutant)))
        assert verdict == ("unsat" if ep.check(mutant) else "sat"), mutant


@needs_coq
@pytest.mark.parametrize("name", RESULTS)
def test_coq_confirms(name, tmp_path):
    assert coq_accepts(export(RESULTS[name](), "coq"), tmp_path)


@needs_coq
@pytest.mark.parametrize("name", FORGERIES)
def test_coq_refuses_a_forgery(name, tmp_path):
    assert not coq_accepts(coq.script(replace(certificate(name), **FORGERIES[name])), tmp_path)


def test_nothing_is_assumed_in_coq():
    assert not {"Axiom", "Admitted.", "admit.", "Parameter"} & {
        *export(hulls("xor"), "coq").split()
    }


@pytest.mark.parametrize("arguments", ["reachable and", "run xor --degree 2"])
def test_a_result_with_no_certificate_is_refused(cli, arguments):
    assert cli(*arguments.split(), "--format", "coq").status == 2


def test_every_kind_of_certificate_has_both_exports():
    assert smtlib.KINDS.keys() == coq.KINDS.keys() == KINDS.keys()
