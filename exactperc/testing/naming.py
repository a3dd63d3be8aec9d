"""A model in words: its convention, and whatever is wrong with it."""
from dataclasses import replace
from fractions import Fraction
from typing import Iterator, NamedTuple

from ..checker.numbers import text
from ..perceptron.generators import WORD
from ..perceptron.rule import PRESETS, Rule
from .asked import Asked
from .measuring import ZERO
from .model import SINGLE, MeasuredDecay, Model
from .slips import (
    FirstPointStart,
    FirstRowStart,
    MeanOfMistakes,
    MeanOfRows,
    StrictMargin,
    TieIgnored,
)

ORDERS = {
    "cyclic": "cyclic order",
    "restart": "restart from the first row after each update",
    "stay": "stay on a row until it is right",
    "picks": "the given picks",
}
TIES = {
    "mistake": "a tie is a mistake",
    "positive": "a tie predicts positive",
    "negative": "a tie predicts negative",
}
VARIANTS = {
    FirstPointStart: "w starts as the first row's x",
    FirstRowStart: "w starts as the first row's y·x",
    StrictMargin: "a score at the threshold passes",
    MeanOfMistakes: "steps divided by the number of mistakes",
    MeanOfRows: "steps divided by the number of rows",
}
FEWEST = {"epochs": 2, "updates per row": 2, "updates": 10, "visits": 20}  # in a limit of its own


class Fault(NamedTuple):
    name: str
    advice: str


def short(number: Fraction) -> str:
    return text(number) if number.denominator < 10**7 else f"{float(number):.6g}"


def order_of(model: Model) -> str:
    rule = model.rule
    if model.free:
        return "an order that cannot be followed, such as a shuffle"
    if rule.shuffles:
        return "the listed shuffles"
    if rule.order == "random":
        return f"random order ({rule.generator} generator, seed {rule.seed})"
    return "batch form" if rule.form == "batch" else ORDERS[rule.order]


def rate_of(model: Model) -> str:
    rule, decay = model.rule, model.decay
    if model.free == "steps":
        return "steps of varying size (averaged, or a decaying rate)"
    if rule.schedule or rule.first_rates:
        return "the given rates"
    rate = f"rate {short(rule.rate)}" + " times (y − prediction)" * (rule.step == "error")
    if isinstance(decay, MeasuredDecay):
        return f"{rate} at first, and changing from epoch to epoch"
    if decay and decay.power is None:
        return f"{rate}, times {decay.c:g} at each {decay.clock}"
    if decay:
        root = "√" * (decay.power != 1)
        return f"{rate} over {root}(1 + {decay.c:.6g}(t − 1)) at {decay.clock} t"
    return rate


def preset_of(model: Model) -> str | None:
    """The first preset that makes the same updates, whatever its seed and limit."""

    def essence(rule: Rule) -> Rule:
        if rule.step == "error" and rule.fixed_rate:
            rule = replace(rule, step="label", rate=rule.fixed_rate)
        generator = rule.generator if rule.order == "random" else "own"
        stop = "clean" if rule.stop == "epochs" else rule.stop
        return replace(rule, seed=0, epochs=None, stop=stop, generator=generator, random_start=0)

    def starts_alike(preset: Rule) -> bool:
        if model.starts is None:
            return preset.random_start == model.rule.random_start
        return Model(preset).but(seed=abs(model.rule.seed) % WORD).start(3) == model.start(3)

    if model.free or model.decay or model.variant:
        return None
    alike = (name for name, preset in PRESETS.items() if essence(preset) == essence(model.rule))
    return next((name for name in alike if starts_alike(PRESETS[name])), None)


def features_of(model: Model, met_tie: bool) -> Iterator[str]:
    rule = model.rule
    yield order_of(model)
    if met_tie or not model.free:  # a run that cannot be followed may have met ties unseen
        yield TIES[rule.tie] if met_tie else "no tie met"
    yield rate_of(model)
    if model.starts:
        yield from [model.starts.name] * (model.variant not in (FirstPointStart, FirstRowStart))
    elif any(rule.start):
        yield f"start ({', '.join(map(short, rule.start))})"
    else:
        yield "random start" if rule.random_start else "zero start"
    if rule.threshold:
        yield f"margin threshold {short(rule.threshold)}"
    if not rule.bias or rule.bias_step != 1:
        yield f"bias step {short(rule.bias_step)} of the weights'" if rule.bias else "no bias"
    if model.variant in VARIANTS:
        yield VARIANTS[model.variant]
    if rule.keep != "last":
        yield "pocket" if rule.keep == "pocket" else f"averaged {model.averaging}"
    if rule.stop in ("plateau", "errors"):
        yield "stops on a loss plateau" if rule.stop == "plateau" else "stops at few errors"
    if model.cap and not model.free:
        yield f"at most {model.cap} {model.unit}"
    elif model.unit != "epochs":
        yield f"its limit counts {model.unit}"
    if model.bits == SINGLE:
        yield "single precision"


def convention_of(model: Model, met_tie: bool = True) -> str:
    preset = preset_of(model)
    return f"{preset}: " * bool(preset) + ", ".join(features_of(model, met_tie))


def faults_of(model: Model, asked: Asked) -> Iterator[Fault]:
    """What is wrong with the model, leaving out whatever was asked for."""
    rule, wanted = model.rule, asked.rule
    if model.variant is TieIgnored and model.starts is ZERO:
        yield Fault(
            "the weights never leave zero, as when a tie never updates",
            "At the zero start every score is 0, so test y(w·x + b) <= 0, not < 0.",
        )
    elif model.variant and model.variant.fault:
        yield Fault(model.variant.fault, model.variant.advice)
    if rule.stop == "plateau" != wanted.stop:
        yield Fault(
            "it stops on a loss plateau with rows still wrong",
            "The perceptron's loss does not fall steadily; stop on a clean pass (tol=None).",
        )
    if rule.form == "batch" != wanted.form:
        yield Fault(
            "all rows are scored before any update",
            "Each row must see the updates made before it. If a batch is meant, give --form batch.",
        )
    if not rule.bias and wanted.bias:
        yield Fault("the bias is never updated", "Add rate·y to b; or give --no-bias.")
    if rule.bias and rule.bias_step not in (1, wanted.bias_step):
        ratio = short(rule.bias_step)
        cause = " It adds y to b, not rate·y." * (rule.bias_step * rule.rate == 1)
        yield Fault(
            "the bias step differs from the weights' step",
            f"It is {ratio} times as large.{cause} If that is meant, give --bias-step {ratio}.",
        )
    is_asked = model.cap in (wanted.epochs, wanted.max_updates)
    if model.cap and model.cap < FEWEST[model.unit] and not is_asked:
        yield Fault(
            "it stops almost at once",
            f"Its limit on {model.unit} is {model.cap}; go on until a pass has no mistake.",
        )


def mended(model: Model, asked: Asked) -> Model:
    """The model without its faults: what the subject was presumably meant to do."""
    wanted = asked.rule
    kept = {name: getattr(wanted, name) for name in ("form", "bias", "bias_step")}
    if model.rule.stop == "plateau":
        kept["stop"] = wanted.stop
    if model.cap and model.cap < FEWEST[model.unit]:
        kept.update(cap=None, unit="epochs")
    return model.but(variant=None, **kept)
