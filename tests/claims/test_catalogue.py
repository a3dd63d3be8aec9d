"""The catalogue replays, resists tampering, and speaks of the code that is shipped."""
import random
import re
from dataclasses import replace
from fractions import Fraction

import pytest

import exactperc as ep
from exactperc.checker.errors import BadInput, Rejected
from exactperc.checker.formulas import TRUE
from exactperc.checker.language import Reader
from exactperc.checker.statements import Setting
from exactperc.checker.theorems import Library, verify_example
from exactperc.claims import catalogue
from exactperc.claims.proving import Theorems, prove
from exactperc.claims.search.clock import Clock
from exactperc.claims.search.examples import Examples
from exactperc.geometry.hulls import hulls
from exactperc.perceptron.moves import moves

THEOREMS = Theorems()
RESULTS = {claim.id: THEOREMS.replay(claim) for claim in catalogue.claims()}
PROVED = [result for result in RESULTS.values() if result.verdict == "proved"]
each_theorem = pytest.mark.parametrize("result", PROVED, ids=lambda result: result.id)


def accepts(statement, evidence):
    library = Library()
    library.accepted = dict(THEOREMS.accepted)
    try:
        return bool(library.accept("mutant", statement, evidence))
    except (Rejected, BadInput):
        return False


def test_every_claim_has_its_verdict_and_every_false_one_a_repair():
    assert len(RESULTS) == len(catalogue.claims()) and prove().as_expected
    for result in RESULTS.values():
        assert result.claim.says
        if result.verdict == "refuted":
            assert RESULTS[f"{result.id}-corrected"].verdict == "proved"
            assert "notes" in result.claim.source


def test_it_agrees_with_the_outside_list(shared):
    rows = re.findall(r"^\| `([\w-]+)` .*?\*\*(\w+)\*\*", (shared / "claims.md").read_text(), re.M)
    wanted = {name: "proved" if label == "TRUE" else "refuted" for name, label in rows}
    assert len(wanted) == 80 and {name: RESULTS[name].verdict for name in wanted} == wanted


def test_the_main_theorems_are_general_and_name_what_they_assume():
    for name in (
        "novikoff-margin novikoff-progress novikoff-growth novikoff-combine cauchy-schwarz"
        " novikoff-any-start-corrected batch-converges-corrected dual-matches-primal loss-convex"
        " xor-not-representable hull-necessity pivot-point bias-translation"
    ).split():
        assert (RESULTS[name].scope, RESULTS[name].assumes) == ("general", ())
    assert "compactness" in RESULTS["hull-sufficiency"].assumes[0]
    assert RESULTS["example-result"].scope == RESULTS["rate-must-suit"].scope == "instance"


def broken(step):
    """Changes to a step, each of which spoils it."""
    for place, term in enumerate(step.sum or ()):
        for changed in [], [("2", *term)], [("-1", *term)]:
            yield replace(step, sum=(*step.sum[:place], *changed, *step.sum[place + 1 :]))
    for place in range(len(step.cases or ())):
        yield replace(step, cases=step.cases[:place] + step.cases[place + 1 :])


@each_theorem
def test_a_mutated_proof_is_rejected(result):
    statement, evidence, steps = result.claim.statement, result.evidence, result.evidence.steps
    assert accepts(statement, evidence)
    changes = [(n, [new]) for n, step in enumerate(steps) for new in broken(step)]
    changes += [(n, []) for n, step in enumerate(steps) if not step.use]
    for place, new in random.Random(0).sample(changes, min(len(changes), 10)):
        mutant = replace(evidence, steps=(*steps[:place], *new, *steps[place + 1 :]))
        assert not accepts(statement, mutant), (place, new)


def weakenings(statement):
    """The statement without one hypothesis, or with a strict one made weak."""
    for part in "assume", "guard":
        given = getattr(statement, part)
        for place, source in enumerate(given):
            for changed in {(), (re.sub("([<>]) ", r"\1= ", source),)} - {(source,)}:
                yield replace(statement, **{part: (*given[:place], *changed, *given[place + 1 :])})


@each_theorem
def test_a_proof_serves_no_false_statement(result):
    statement = result.claim.statement
    opposite = replace(statement, show=(f"not all([{', '.join(statement.show)}])",))
    assert not accepts(opposite, result.evidence)
    for weaker in weakenings(statement):
        if accepts(weaker, result.evidence):  # then that hypothesis was not needed
            assert not Examples(weaker, {}, ()).find("false", Clock(20), 0), weaker


def listing(numbers):
    return f"[{', '.join(map(str, numbers))}]"


def reached(name, *example):
    """The state to which these values lead, within a theorem's hypotheses; its conclusion holds."""
    setting = Setting(RESULTS[name].claim.statement, Reader(), {})
    texts = [
        {key: listing(v) if isinstance(v, (list, tuple)) else str(v) for key, v in point.items()}
        for point in example
    ]
    state = verify_example(setting, tuple(texts))
    assert setting.holds(setting.statement.show, state).true == TRUE
    return lambda source: numbers(setting.reader.read(source, setting.scope(state)))


def numbers(value):
    return tuple(map(numbers, value)) if type(value) is tuple else value.rational()


def separable(seed):
    chance = random.Random(seed)
    points = [[Fraction(chance.randint(-9, 9), 2) for _ in range(3)] for _ in range(12)]
    points = [x for x in points if abs(x[0] + x[1] - 1) >= 1]
    return ep.Dataset(points, [1 if x[0] + x[1] > 1 else -1 for x in points])


each_data_set = pytest.mark.parametrize("data", [ep.load("example-2.1"), *map(separable, range(3))])


def novikoff_parameters(data):
    best = ep.margin(data)
    u = listing([*best.certificate.w, best.certificate.b])
    roots = {"gamma": f"sqrt({best.gamma_squared})", "R": f"sqrt({best.radius_squared})"}
    return {"u": f"{u}/norm({u})", **roots}


@each_data_set
@pytest.mark.parametrize("order", ["cyclic", "restart", "stay", "random"])
def test_real_traces_are_runs_of_novikoffs_loop(data, order):
    trace, fixed = ep.run(data, order=order, rate="2/3"), novikoff_parameters(data)
    picks = [{"z": data.rows.z(step.row - 1).fractions()} for step in trace]
    for name in "novikoff-progress", "novikoff-growth", "novikoff-combine":
        value = reached(name, {**fixed, "eta": "2/3"}, *picks)
        assert (value("theta"), value("k")) == ((*trace.w, trace.b), trace.updates)
    right_by_now = picks[0]
    with pytest.raises(Rejected):
        reached("novikoff-combine", {**fixed, "eta": "2/3"}, *picks, right_by_now)


@each_data_set
def test_real_batch_and_dual_traces_are_runs_of_their_loops(data):
    trace, picks = ep.run(data, form="batch"), []
    for step in trace:
        picks += [{"z": data.rows.z(row - 1).fractions(), "apply": 0} for row in step.rows]
        picks += [{"z": 0, "apply": 1}]
    fixed = {**novikoff_parameters(data), "mu": 1, "N": len(data)}
    value = reached("batch-converges-corrected", fixed, *picks)
    assert (value("theta"), value("steps")) == ((*trace.w, trace.b), trace.updates)
    trace, rows = ep.run(data, form="dual"), data.rows
    picks = [{"x": rows.point(step.row - 1), "y": rows.label(step.row - 1)} for step in trace]
    value = reached("dual-matches-primal", {"p": rows.point(0), "eta": 1, "c": 1}, *picks)
    assert value("f") == trace.scores([rows.point(0)])[0]


@each_data_set
def test_a_certified_closest_pair_is_what_the_hull_theorem_assumes(data):
    pair, rows = hulls(data).certificate, data.rows
    sides = {y: [rows.point(i) for i in range(len(rows)) if rows.label(i) == y] for y in (1, -1)}
    for s in sides[1]:
        for r in sides[-1]:
            reached("hull-sufficiency", {"p": pair.p, "q": pair.q, "s": s, "r": r})


def test_the_pivot_and_the_shift_are_those_of_the_code():
    move = moves([2, -1, 3], [1, 7], 1)
    at = {"b": 3, "y": 1}
    assert reached("pivot-point", {"w": [2, -1], "x": [1, 7], **at})("P") == move.pivot
    assert reached("bias-translation", {"v": move.v, "s": [0, 0], **at})("shift") == move.shift
