"""The designed inputs with their exact traces, for a project in any language to test against."""
from dataclasses import replace
from typing import Any, Iterator

from ..checker.errors import BadInput
from ..checker.records import to_json
from . import slips
from .asked import Asked
from .cases import Case
from .model import SINGLE, Model
from .naming import convention_of, faults_of
from .probes import PROBES
from .walk import Walk, walk_of

VECTORS = {"format": "exactperc-vectors", "version": 1}
RULE_FIELDS = "form", "order", "tie", "threshold", "rate", "step", "bias", "bias_step"


def steps_of(walk: Walk) -> Iterator[dict[str, Any]]:
    for before, state in zip(walk.states, walk.states[1:]):
        *w, b = state.theta.fractions()
        scores = [before.theta.dot(walk.rows.z(index)) for index in state.indices]
        rows = [index + 1 for index in state.indices]
        yield {"epoch": state.epoch, "rows": rows, "scores": scores, "w": w, "b": b}


def caught(case: Case, model: Model, right: Walk, asked: Asked) -> list[str]:
    """The known faults that end with other weights on this input."""
    kinds = [slips.TieIgnored, *slips.STEP_SLIPS, *slips.LIMIT_SLIPS, *slips.SIGN_SLIPS]
    rivals = [replace(model, variant=kind) for kind in kinds]
    rivals += [model.but(form="batch", order="cyclic"), model.but(bias=False)]
    rivals += [model.but(stop="plateau"), model.but(bias_step="1/100")]
    names = (
        fault.name
        for rival in rivals
        if rival.rule.bias or not any(rival.rule.start[case.features :])
        for fault in faults_of(rival, asked)
        if short_walk(case, rival).theta.fractions() != right.theta.fractions()
    )
    return list(dict.fromkeys(names))


def short_walk(case: Case, model: Model) -> Walk:
    walk = walk_of(case, model)
    walk.most_work = 3_000
    return walk.finish()


def vector(case: Case, model: Model, asked: Asked) -> dict[str, Any] | None:
    if (walk := walk_of(case, model).finish()).unfinished:
        return None
    *w, b = walk.theta.fractions()
    found = {
        "catches": caught(case, model, walk, asked),
        "float_safe": not walk_of(case, replace(model, bits=SINGLE)).finish().doubts,
        "x": case.X,
        "y": case.y,
        "max_epochs": case.epochs,
        "start": walk.states[0].theta.fractions(),
        "converged": walk.converged,
        "epochs": walk.epoch,
        "updates": walk.count,
        "w": w,
        "b": b,
    }
    if model.rule.order == "random":
        sweeps = zip(range(walk.epoch), model.rule.sweeps(len(case.y)))
        found["orders"] = [[index + 1 for index in sweep] for _, sweep in sweeps]
    return {**found, "steps": [*steps_of(walk)]}


def vectors(**options: Any) -> dict[str, Any]:
    """The suite as a JSON object, for the textbook's rule or the one that the options make."""
    rule = (asked := Asked(options)).rule
    if rule.picks or rule.keep != "last" or rule.schedule or rule.first_rates or rule.max_updates:
        raise BadInput("vectors need one rate, an order and the last weights; leave out the rest")
    model, found = Model(rule), []
    for name, note, case in PROBES:
        case = replace(case, epochs=options.get("epochs") or case.epochs)
        if len(rule.start) in (0, case.features + rule.bias) and (
            own := vector(case, model, asked)
        ):
            found.append({"name": name, "note": note, **own})
    if not found:
        raise BadInput("no input of the suite fits this start; give one for 1 to 3 features")
    names = RULE_FIELDS + (("stop", "tol", "patience") if rule.stop != "clean" else ())
    stated = {name: getattr(rule, name) for name in names}
    return to_json(
        {**VECTORS, "convention": convention_of(model), "rule": stated, "vectors": found}
    )
