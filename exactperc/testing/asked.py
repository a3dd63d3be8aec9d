"""What the user requires of a subject. A preset fixes everything; an option alone, only itself."""
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

from ..checker.errors import BadInput
from ..perceptron.rule import Rule, implied, make_rule
from .model import Model

OF_THE_LOOP = {"order", "generator", "seed", "stop", "tol", "patience", "epochs", "max_updates"}


@dataclass(frozen=True)
class Asked:
    options: dict[str, Any]  # as for `make_rule`
    stepwise: bool = False  # the tester runs the loop, so the subject has no order and no stop

    @cached_property
    def rule(self) -> Rule:
        rule = make_rule(**self.options)
        if rule.has_kernel:
            raise BadInput("a run with a kernel has no w to compare; leave out degree and offset")
        sizes: list[Any] = [
            rule.rate,
            rule.bias_step,
            rule.threshold or 1,
            *filter(None, rule.start),
        ]
        if not all(1e-30 < abs(size) < 1e30 for size in sizes):
            raise BadInput("for code in floats, the rule's numbers must be from 1e-30 to 1e30")
        return replace(rule, form="primal") if rule.form == "dual" else rule

    @cached_property
    def fixed(self) -> set[str]:
        """The fields of Rule that a subject must have just so."""
        given = {name: value for name, value in self.options.items() if value is not None}
        if "rule" in given:
            names = {field.name for field in fields(Rule)}
            names -= {"seed"} if isinstance(given["rule"], str) else set()
        else:
            names = {*implied(Rule(), given), *["order"] * ("picks" in given)}
        if "seed" in given and self.rule.order == "random":
            names |= {"generator"}
        return (names | given.keys() - {"rule"}) - (OF_THE_LOOP if self.stepwise else set())

    def fixes(self, name: str) -> bool:
        return name in self.fixed

    @property
    def allows_any_order(self) -> bool:
        if self.rule.form == "batch":
            return False
        return not self.fixes("order") or self.rule.order == "random" and not self.fixes("seed")

    def imposed_rule(self, own: Rule) -> Rule:
        """The limit is left out, since that belongs to each input, or else to the model."""
        rule = self.rule
        changes = {name: getattr(rule, name) for name in self.fixed - {"epochs"}}
        if own.stop == "epochs" and rule.stop == "clean":  # the same, but for an average
            changes.pop("stop", None)
        if changes.get("stop") == "epochs":
            changes["epochs"] = rule.epochs
        if changes.get("form") == "batch":
            changes["order"] = "cyclic"
        elif own.form == "batch" and changes.get("order", "cyclic") != "cyclic":
            changes["form"] = "primal"
        return replace(own, **changes)

    def imposed(self, model: Model, own_limit: bool) -> Model:
        if not self.fixed:
            return model
        rule, changes = self.rule, dict[str, Any]()
        if self.fixes("rate") and model.decay:
            changes.update(decay=None, free=model.free and "order")
        if self.fixes("start") and not self.has_drawn_start(model):
            changes["starts"] = None
        if self.fixes("tie") and self.fixes("start") and rule.form != "batch":
            changes["variant"] = None
        if rule.max_updates and self.fixes("max_updates") and own_limit:
            changes.update(unit="updates", cap=rule.max_updates)
        elif rule.epochs and self.fixes("epochs") and own_limit:
            changes.update(unit="epochs", cap=rule.epochs)
        return replace(model, rule=self.imposed_rule(model.rule), **changes)

    def has_drawn_start(self, model: Model) -> bool:
        """With no seed given, any start that is not made of round numbers may be a random one."""
        if not self.rule.random_start or self.fixes("seed") or not model.starts:
            return False
        return not model.starts.known or model.starts.at(3).theta[0].denominator > 1000
