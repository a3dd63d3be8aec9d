"""The search with no hints, and z3's opinion of its verdicts."""
import random
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest
import z3

from exactperc.checker.theorems import Evidence
from exactperc.claims.files import read
from exactperc.claims.proving import Theorems, prove
from exactperc.claims.search.branching import COSTLY, Prover
from exactperc.claims.search.clock import Clock
from exactperc.claims.search.examples import Examples

UNHINTED = read(Path(__file__).with_name("unhinted.toml"))


@pytest.mark.parametrize("claim", UNHINTED, ids=lambda claim: claim.id)
def test_decided_without_hints(claim):
    assert Theorems().decide(claim, 20).verdict == claim.id.split("-")[0]


def test_a_counterexample_takes_as_many_dimensions_as_it_needs(decide):
    names = "a b c d e"
    pairs = [(u, v) for u in names.split() for v in names.split() if u <= v]
    result = decide("False", [f"dot({u}, {v}) == {int(u == v)}" for u, v in pairs], names)
    assert result.verdict == "refuted" and result.counterexample[0]["e"].count(",") == 4


@pytest.mark.parametrize("show", ["x/x == 1", "sqrt(x)**2 == x", "0/x == 0"])
def test_an_undefined_conclusion_is_neither_proved_nor_refuted(decide, show):
    result = decide(show, scalars="x")
    assert result.verdict == "undecided" and "add a hypothesis" in result.note
    assert decide(show, ["x > 0"], scalars="x").verdict == "proved"


def test_a_function_outside_the_logic_leaves_its_claim_undecided(decide):
    assert "exp is outside the logic" in decide("exp(x) >= 1 + x", scalars="x").note


def test_high_powers_and_long_sums_stay_within_bounds(decide):
    names = [f"s{n}" for n in range(30)]
    show = f"({'+'.join(names)})**2 >= {'+'.join(name + '**2' for name in names)}"
    assert "proved" in repr(decide(show, [f"{name} > 0" for name in names], "", " ".join(names)))
    show = "(a*b*c*d*e*f*g*h)**8 + (a + b)**2 >= a*b"
    assert decide(show, scalars="a b c d e f g h").verdict == "proved"


def test_running_out_of_time_is_no_refutation(decide):
    show = "norm(u - w)*norm(v) <= norm(u - v)*norm(w) + norm(v - w)*norm(u)"
    result = decide(show, vectors="u v w", seconds=0.3)
    assert (result.verdict, result.scope, result.counterexample) == ("undecided", None, None)


def test_without_an_instance_of_its_hypotheses_nothing_is_proved(decide):
    result = decide("x > 0", ["x**3 == 2", "x > 1"], scalars="x", seconds=0.7)
    assert result.verdict == "undecided" and "may be vacuous" in result.note


def test_a_lying_search_changes_no_verdict(decide, monkeypatch):
    for verdict in "proved", "refuted", "vacuous":
        lie = Evidence(verdict, ({"x": "1"},))
        monkeypatch.setattr("exactperc.claims.search.deciding.evidence_for", lambda *_: lie)
        assert decide("x > 0", scalars="x").verdict == "undecided"


LOOP = """[[claim]]
vectors = ["w", "z"]
scalars = ["k"]
loop.start = {w = 0, k = 0}
loop.pick = ["z"]
loop.guard = ["norm(z) <= 1", "%s"]
loop.update = {w = "w + z", k = "k + 1"}
show = "%s"
"""


@pytest.mark.parametrize(
    "guard, show, verdict",
    [
        ("dot(w, z) <= 0", "norm(w)**2 <= k", "proved"),
        ("True", "norm(w)**2 <= k", "refuted"),
        ("dot(w, z) <= 0", "k < 3", "refuted"),
        ("dot(w, z) < 0", "k == 0", "vacuous"),
    ],
)
def test_loops(written, guard, show, verdict):
    assert prove(written(LOOP % (guard, show)))[0].verdict == verdict


class Paired:
    """A random claim, as text and as z3's formula in a given dimension."""

    def __init__(self, seed, dimension):
        self.random, self.facts = random.Random(seed), []
        self.scalars = {name: z3.Real(name) for name in "ab"}
        self.vectors = {n: z3.RealVector(n, dimension) for n in "uv"}
        self.assume = [self.formula() for _ in range(self.random.randint(0, 2))]
        self.show = self.formula()

    def vector(self):
        u, v, a = *self.vectors.values(), self.scalars["a"]
        mixed = [("u - v", [p - q for p, q in zip(u, v)]), ("a*u", [a * p for p in u])]
        return self.random.choice([("u", u), ("v", v), *mixed])

    def term(self, depth):
        (s, u), (t, v) = self.vector(), self.vector()
        if depth == 0:
            inner = f"dot({s}, {t})", z3.Sum([p * q for p, q in zip(u, v)])
            numbers = [(str(n), z3.RealVal(n)) for n in (0, 1)]
            return self.random.choice([*self.scalars.items(), *numbers, inner, inner])
        (p, x), (q, y), length = self.term(depth - 1), self.term(0), z3.FreshReal()
        options = [
            (f"({p} + {q})", x + y),
            (f"({p} * {q})", x * y),
            (f"({p})**2", x * x),
            (f"abs({p})", z3.If(x < 0, -x, x)),
            (f"min({p}, {q})", z3.If(x < y, x, y)),
            (f"sign({p})", z3.ToReal(z3.If(x > 0, 1, z3.If(x < 0, -1, 0)))),
            (f"({p} / (1 + abs({q})))", x / (1 + z3.If(y < 0, -y, y))),
            (f"norm({s})", length),
        ]
        if (chosen := self.random.choice(options))[1] is length:
            self.facts += [length >= 0, length * length == z3.Sum([p * p for p in u])]
        return chosen

    def formula(self):
        if self.random.random() < 0.3:
            (p, x), (q, y) = self.formula(), self.formula()
            joined = [(f"({p} or {q})", z3.Or(x, y)), (f"({p} and not {q})", z3.And(x, z3.Not(y)))]
            return self.random.choice([*joined, (f"implies({p}, {q})", z3.Implies(x, y))])
        (p, x), (q, y) = self.term(self.random.randint(1, 2)), self.term(self.random.randint(0, 1))
        signs = {">=": x >= y, ">": x > y, "<=": x <= y, "==": x == y, "!=": x != y}
        sign = self.random.choice([*signs, ">=", ">="])
        return f"({p} {sign} {q})", signs[sign]

    def z3_says(self, with_conclusion):
        solver = z3.Tactic("qfnra-nlsat").solver()
        solver.set("timeout", 1000)
        solver.add(*self.facts, *(formula for _, formula in self.assume))
        return solver.check(z3.Not(self.show[1]) if with_conclusion else z3.BoolVal(True))


def test_z3_never_contradicts_a_verdict(decide):
    """Two vectors span at most a plane, so two dimensions settle the claim for all."""
    confirmed = Counter()
    for seed in range(120):
        claim = Paired(seed, 2)
        assume = [text for text, _ in claim.assume]
        verdict = decide(claim.show[0], assume, "u v", "a b", seconds=1).verdict
        opinion = claim.z3_says(with_conclusion=verdict != "vacuous")
        if verdict != "undecided" and opinion != z3.unknown:
            assert opinion == (z3.sat if verdict == "refuted" else z3.unsat), (seed, verdict)
            assert verdict != "proved" or claim.z3_says(with_conclusion=False) != z3.unsat
            confirmed[verdict] += 1
    assert len(confirmed) == 3 and sum(confirmed.values()) > 90, confirmed


def test_a_wrong_constant_is_found_on_the_first_turn(written):
    (claim,) = read(
        written(
            "[[claim]]\nvectors = 'w u a'\nscalars = 'b t'\n"
            "assume = ['0 < t < 2.01', 'dot(a, w) < b', 'dot(a, u) >= b']\n"
            "show = 'norm(w + t*(b - dot(a, w))/dot(a, a)*a - u) <= norm(w - u)'"
        )
    )
    search = Examples(claim.statement, {}, ()).witnesses("false", 0)
    assert any(2 < Fraction(point["t"]) < 2.01 for point in search.sampled(Clock(20)))


def test_a_proof_of_high_degree_is_looked_for_once(decide, monkeypatch):
    degrees, shortened = [], Prover.shortened

    def watched(self, proof, level):
        degrees.append(self.products(tuple(proof.used)).lowest)
        return shortened(self, proof, level)

    monkeypatch.setattr(Prover, "shortened", watched)
    assume = ["C > 0", "dot(z, z) <= R^2", "l = 1 - dot(w, z)", "l >= 0", "dot(u, z) >= 1"]
    show = "||w - u||^2 - ||w + l/(dot(z, z) + 1/(2C))*z - u||^2 >= l^2/(R^2 + 1/(2C))"
    assert decide(show, assume, "w u z", "C l R", seconds=20).verdict == "proved"
    assert max(degrees, default=0) < COSTLY
