"""Reading claim files, and saving what was found."""
import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactperc.checker.errors import BadInput
from exactperc.claims.files import KEYS
from exactperc.claims.notation import standard
from exactperc.claims.proving import prove
from exactperc.claims.saving import inline
from exactperc.render import export

ROOT = Path(__file__).parents[2]
SQUARE = '[[claim]]\nid = "square"\nscalars = ["x"]\nshow = "x*x >= 0"\n'


@pytest.fixture
def no_search(monkeypatch):
    return lambda: monkeypatch.delattr("exactperc.claims.search.deciding.evidence_for")


@pytest.mark.parametrize(
    "typed, meant",
    [
        ("a^2 + b ≤ c²³", "a**2 + b <= c**23"),
        ("a = b ∧ a != c", "a == b and a != c"),
        ("||u - v|| <= |a| + 2|b|", "norm(u - v) <= abs(a) + 2*abs(b)"),
        ("||a|-|b|| + |max(|a|, 1)|", "abs(abs(a)-abs(b)) + abs(max(abs(a), 1))"),
        ("|||u|| - ||v||| + ||u/||u|| - v||", "abs(norm(u) - norm(v)) + norm(u/norm(u) - v)"),
        ("2x + 3 (y) > 1e-3 or 2 > x2", "2*x + 3*(y) > 1e-3 or 2 > x2"),
        ("1 if lambda > 0 else 2", "1 if λ > 0 else 2"),
        ("a > 0 => b >= 0 => c < -1", "implies(a > 0, implies(b >= 0, c < -1))"),
        ("a > 0 implies b > 0 <=> c > 0", "iff(implies(a > 0, b > 0), c > 0)"),
        ("p and implies (q, r)", "p and implies (q, r)"),
        ("ℓ₁·⟨w, x⟩ ≤ ϵ⁻¹", "l1*dot(w, x) <= ε**-1"),
        ("t ∈ {0, 1} and y in [-1, +1]", "t in [0, 1] and y in [-1, +1]"),
        ("sum(x for x in [1, 2]) = 1/(2C) + x^2y", "sum(x for x in [1, 2]) == 1/(2*C) + x**2*y"),
    ],
)
def test_everyday_notation(typed, meant):
    assert standard(typed) == meant


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "no claim"),
        ("[[claim]\n", "line 1"),
        ("x = " + "[" * 100_000, "cannot read"),
        ("version = 2\n" + SQUARE, "this release reads"),
        (SQUARE + 'assumes = ["x > 0"]', "claim square: .* did you mean assume"),
        (SQUARE * 2, "claim square: the id is used twice"),
        (SQUARE.replace("x*x", "y"), "claim square: in 'y >= 0': y has no meaning"),
        (SQUARE.replace("x*x", "x*"), "claim square: .* not a formula"),
        (SQUARE.replace(" >= 0", ""), "claim square: a statement is needed"),
        (SQUARE.replace("x*x", "(x+x*x+1)**9999"), "claim square: .* exponent"),
        (SQUARE.replace('"square"', '"catalogue:cauchy-schwarz"'), "claim 1: an id"),
        (SQUARE + "assume = [1]", "claim square: assume must be text"),
        (SQUARE + "let.y = 1e999999999\nassume = 'y > 0'", "claim square: .* exponent"),
        (SQUARE + "loop.start = {x = 0}", "claim square: a loop must"),
        (SQUARE + "runs.r = {}", "claim square: runs need data"),
        (SQUARE + "data = 'xor'\nruns.r = {epochs = 1}", "claim square: r has the unknown key"),
        (SQUARE + "data = 'xor'\nruns.r = {picks = [9]}", "claim square: .* row 9"),
        (SQUARE + "data = 'missing.csv'", "claim square: .*missing.csv"),
        (SQUARE + "hints.steps = ['y > 0']", "claim square: .* y has no meaning"),
        (SQUARE + "assume = 'x in [0, 1]'", "claim square: .* two ways; .* interval"),
        (SQUARE + "assume = 'x > 2 => x in (0, x)'", "claim square: .* two ways; .* interval"),
        (SQUARE + "assume = '1/2x > 0'", "claim square: .* two ways"),
        (SQUARE + "assume = '1/x²(x + 1) > 0'", "claim square: .* two ways"),
        (SQUARE + "assume = 'x^1/2 > 0'", "claim square: .* two ways"),
        (SQUARE + "assume = 'x > 0 <=> x > 1 <=> x > 2'", "claim square: .* two ways"),
        (SQUARE + "assume = '2ˣ > 0'", "claim square: .* only digits can be raised"),
        (SQUARE + "[claim.let]\nassume = 'x > 0'", "claim square: assume has slipped into let"),
        (SQUARE + "[claim.hints.example]\nasume = 'x > 0'", "claim square: asume has slipped"),
        (SQUARE + "[claim.proof]\nassume = 'x > 0'", "claim square: proof has the unknown key"),
        (SQUARE + "vectors = ['square']", "claim square: .* rename the variable"),
        ('[[claim]]\nid = "empty"', "claim empty: a claim needs something to show"),
    ],
    ids=lambda value: value[-25:],
)
def test_a_mistake_names_its_file_and_claim(written, text, message):
    with pytest.raises(BadInput, match=message) as error:
        prove(written(text))
    assert "claims.toml" in str(error.value)


def test_a_counterexample_shows_sets_as_sets_and_works_through_connectives(decide):
    shown = export(decide("not iff(t > 0, t > 2)", ["t in {0, 1}"], scalars="t"))
    assert "t ∈ {0, 1}" in shown and "¬(0 > 0 ⇔ 0 > 2)" in shown


WORDS = "x show start update pick steps use cases sum at verdict proved example kind y file xor r"
words = st.sampled_from([*WORDS.split(), "x > 0", ""])
values = st.recursive(
    words | st.integers(-1, 2) | st.booleans(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(words, inner, max_size=3),
    max_leaves=5,
)


@given(st.dictionaries(st.sampled_from(KEYS), values, max_size=2))
def test_any_table_is_judged_or_refused(tmp_path, changes):
    claim = {"scalars": ["x"], "show": "x > 0", **changes}
    (tmp_path / "any.toml").write_text(f"claim = [{inline(claim)}]")
    with suppress(BadInput):
        assert export(prove(tmp_path / "any.toml", seconds=0.2), proofs=True)


def test_the_first_version_of_the_format_replays(no_search):
    no_search()
    results = prove(ROOT / "tests/samples/claims-1.toml")
    assert results.as_expected and len(results) == 5


def test_saved_claims_replay_without_search_from_another_folder(written, tmp_path, no_search):
    written("1,1\n-1,-1\n", "two.csv")
    says = 'a "quote", \\, \x7f, \n and 😀'
    text = f"{SQUARE}says = {json.dumps(says, ensure_ascii=False)}\n".replace("\x7f", "\\u007f")
    text += "[[claim]]\ndata = 'two.csv'\nlet.h = 0.5\nshow = 'separable and gamma_squared == h'\n"
    found = prove(written(text))
    (tmp_path / "elsewhere").mkdir()
    found.save(tmp_path / "elsewhere/saved.toml")
    with pytest.raises(BadInput, match="is an input"):
        found.save(tmp_path / "two.csv")
    no_search()
    assert prove(tmp_path / "elsewhere/saved.toml").to_json() == found.to_json()
    assert [(r.verdict, r.claim.says) for r in found] == [("proved", says), ("refuted", "")]


def test_a_stored_proof_does_not_outlive_its_statement(written, tmp_path):
    prove(written(SQUARE)).save(saved := tmp_path / "saved.toml")
    result = prove(written(saved.read_text().replace('"x*x >= 0"', '"x*x > 0"')))[0]
    assert result.verdict == "refuted" and "rejected the stored proof" in result.note


def test_a_hint_may_use_earlier_claims_and_the_catalogue(written):
    text = SQUARE + 'granted = "a gift"\n'
    text += SQUARE.replace('"square"', '"early"') + 'hints.use = ["later(x)"]\n'
    text += '[[claim]]\nid = "later"\nvectors = "u v"\nshow = "dot(u, v)^2 <= (u@u)*(v@v)"\n'
    text += 'hints.use = ["cauchy-schwarz(u, v)"]\n'
    results = prove(written(text))
    assert [result.verdict for result in results] == ["proved", "undecided", "proved"]
    assert results["square"].assumes == ("a gift",) and results["later"].assumes == ()


def test_a_users_id_cannot_stand_in_for_the_catalogues(written):
    text = SQUARE.replace('"square"', '"cauchy-schwarz"')
    text += '[[claim]]\nvectors = ["u", "v"]\nshow = "norm(u + v) <= norm(u) + norm(v)"\n'
    assert prove(written(text)).as_expected
