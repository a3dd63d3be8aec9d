import subprocess
import sys
from dataclasses import replace

import pytest

from exactperc.claims import catalogue
from exactperc.claims.proving import prove
from exactperc.render import export
from exactperc.render.claims_formulas import math

TRUE, FALSE = 'show = "x*x >= 0"', 'show = "x > 0"'
VACUOUS, OPEN = 'assume = "x*x < 0"\nshow = "x > 0"', 'show = "x/x == 1"'
EXPECTED = '\nexpect = "refuted"'


@pytest.fixture
def claims(tmp_path):
    def write(*bodies):
        text = "".join(f'[[claim]]\nscalars = ["x"]\n{body}\n' for body in bodies)
        (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
        return tmp_path / "mine.toml"

    return write


def test_the_catalogue_replays_with_no_heavy_library(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "exactperc", "prove"]
    ran = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=tmp_path)
    assert ran.returncode == 0 and "Convex hulls" in ran.stdout and "all as expected" in ran.stdout
    imported = {line.split("|")[-1].strip() for line in ran.stderr.splitlines()}
    assert "tomli" in imported and not imported & {"numpy", "scipy", "sympy"}


def test_json(cli):
    ran = cli("prove", "hull-sufficiency", "dropped-squares", "--json")
    theorem, slip = ran.json["claims"]
    assert ran.status == 0 and (theorem["verdict"], theorem["scope"]) == ("proved", "general")
    assert len(theorem["assumes"]) == 1 and slip["counterexample"]["values"]["p"] == "[2]"


def test_a_spoilt_catalogue_fails(cli, monkeypatch):
    claim = catalogue.named("cauchy-schwarz")
    spoilt = replace(claim, written={"proof": {**claim.written["proof"], "steps": []}})
    monkeypatch.setitem(catalogue.topic("inner-products"), claim.id, spoilt)
    ran = cli("prove", "novikoff-combine")
    assert ran.status == 1 and "undecided, but expected proved" in ran.out


@pytest.mark.parametrize(
    "bodies, status",
    [
        ([TRUE, FALSE + EXPECTED], 0),
        ([TRUE, FALSE], 1),
        ([VACUOUS], 1),
        ([TRUE + EXPECTED], 1),
        ([OPEN, FALSE], 1),
        ([TRUE, OPEN], 3),
        (['show = "x >"'], 2),
    ],
)
def test_exit_status(cli, claims, bodies, status):
    assert cli("prove", claims(*bodies), "--proofs").status == status


def test_an_unknown_id(cli):
    ran = cli("prove", "cauchy-schwartz")
    assert ran.status == 2 and "did you mean cauchy-schwarz" in ran.err


def test_a_counterexample_is_worked_through(cli):
    out = " ".join(cli("prove", "novikoff-normalisation").out.split())
    assert "Counterexample" in out and "34 ≤ 26 fails" in out


def test_the_input_is_never_overwritten(cli, claims):
    path = claims(TRUE)
    before = path.read_text()
    assert cli("prove", path, "-o", path).status == 2 and path.read_text() == before


def test_every_proof_can_be_shown():
    results = prove()
    assert export(results, "latex", proofs=True).count(r"\section*") == len(results)


@pytest.mark.parametrize(
    "format, markup",
    [("latex", r"\input{x}"), ("markdown", "<b>"), ("html", "<b>"), ("text", "\x1b")],
)
def test_users_text_stays_text(claims, format, markup):
    words = r'"\\input{x} <b> \u001b[2J"'
    results = prove(
        claims("\n".join([*(f"{k} = {words}" for k in ("id", "says", "granted")), FALSE]))
    )
    for printed in export(results, format), export(results, format, proofs=True):
        assert "input" in printed and markup not in printed


@pytest.mark.parametrize(
    "source, shown",
    [
        ("a - (b - c) - -d", "a − (b − c) − (−d)"),
        ("a/(b*c) + a/b*c + (a*b)**2", "a/(b·c) + (a/b)·c + (a·b)²"),
        ("(-a)**2 == -a**2", "(−a)² = −a²"),
        ("not (p > 0 or q > 0) and r < 0.5", "¬(p > 0 ∨ q > 0) ∧ r < 1/2"),
        ("sqrt(dot(theta0, theta0)) * dot(u, v)", "‖θ₀‖·⟨u, v⟩"),
        ("a/0.5", "a/(1/2)"),
    ],
)
def test_formulas_keep_their_meaning(source, shown):
    assert math(source).text == shown
