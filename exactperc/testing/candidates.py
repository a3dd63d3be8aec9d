"""The models that might explain a subject, the plainest first."""
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import Any, Iterator

import numpy as np

from ..perceptron.history import MOST_EPOCHS
from . import slips
from .legality import amounts
from .measuring import Measures
from .model import Decay, MeasuredDecay, Model
from .results import AVERAGES, results
from .walk import walk_of

Changes = dict[str, Any]
TIES: list[Changes] = [{}, {"tie": "positive"}, {"tie": "negative"}, {"step": "error"}]
FIXED: list[Changes] = [{}, {"order": "restart"}, {"order": "stay"}]
SHUFFLES: list[Changes] = [
    {"generator": generator, "seed": seed}
    for seed in (0, 1, 42, 123)
    for generator in ("scikit-learn", "numpy")
]
UNITS = "updates", "visits", "updates per row"
TINY = [Fraction(1, 10**power) for power in range(12, 2, -1)]
MARGINS = [Fraction(text) for text in "1 1/2 1/10 1/100 1/5 1/4 1/20 2 5 10".split()]
MOST_VISITS = 20_000  # past which the rounding of an average could hide a fault
USUAL_EPOCHS = 5, 10, 20, 50, 100, 1000


def with_bias_step(step: Fraction) -> Changes:
    return {"bias_step": step} if step else {"bias": False}


class Candidates:
    def __init__(self, measures: Measures, limit: str | None) -> None:
        self.measures, self.base, self.limit = measures, measures.base, limit

    def rated(self, model: Model) -> Model:
        """With the rate that makes its answer to the pair of rows as large as the subject's."""
        seen, start = self.measures.pair, np.array(model.start(3).theta[:2], dtype=float)
        walk = walk_of(seen.case, model)
        walk.most_work = 500
        own = np.abs(results(walk.finish())[0].near[:2] - start).max()
        ratio = np.abs(seen.path[-1][:2] - start).max() / own if own else 1
        if not 1e-9 < ratio < 1e9 or abs(ratio - 1) <= self.measures.blur:
            return model
        return model.but(rate=self.measures.snapped(float(model.rule.rate) * ratio))

    def each(self, *choices: list[Changes], base: Model | None = None) -> Iterator[Model]:
        for chosen in product(*choices):
            changes = {name: value for part in chosen for name, value in part.items()}
            model = (base or self.base).but(**changes)
            same_step = not (model.decay or model.variant or changes.keys() & {"step", "keep"})
            yield model if same_step else self.rated(model)

    def plain(self) -> Iterator[Model]:
        yield from self.each(FIXED + SHUFFLES, TIES)
        for rate in set(filter(None, self.measures.other_rates)) - {self.base.rule.rate}:
            yield from (model.but(rate=rate) for model in self.each(FIXED, TIES[:3]))

    def thresholds(self, model: Model, usual: list[Fraction]) -> Iterator[Model]:
        for size in self.measures.margins + usual:
            yield model.but(threshold=size, tie="mistake")
            yield model.but(threshold=size, variant=slips.StrictMargin)

    def pair_amounts(self) -> list[float]:
        found = amounts(self.base, self.measures.pair)
        return sorted(found.alpha.tolist()) if found else [0, 0]

    def averaged(self) -> Iterator[Model]:
        stops: list[Changes] = [{"stop": "epochs", "epochs": MOST_EPOCHS}]
        if not self.limit:  # of T visits, the pair's rows count for about T and T − 1
            low, high = self.pair_amounts()
            guess = int(high / (high - low) / 2) if high - low > high / MOST_VISITS else 0
            caps = {guess, guess + 1, *USUAL_EPOCHS} - {0}
            stops = [{**stops[0], "cap": cap} for cap in sorted(caps)]
        kinds = [{"keep": "average", "averaging": kind} for kind in AVERAGES]
        ties = TIES[:3] + [{"threshold": size} for size in self.measures.margins]
        yield from self.each([{}, *SHUFFLES[:2]], [*stops, {}], kinds, ties)

    def decaying(self) -> Iterator[Model]:
        low, high = self.pair_amounts()
        decays = [Decay("epoch", c, None) for c in (0.9, 0.95, 0.98, 0.99, 0.995, 0.999)]
        for clock, power in product(("update", "visit", "epoch"), (1, 0.5)):
            measured = [(high / low) ** (1 / power) - 1] if high > low > 0 else []
            usual = [1, 0.5, 0.2, 0.1, 0.05, 0.01, 0.001]
            usual += [c / (1 + c) for c in usual if clock == "epoch"]  # 1 + ct, counted from 1
            decays += [Decay(clock, c, power) for c in (*usual, *measured)]  # type: ignore
        yield from self.each([{}, *SHUFFLES[:2]], [{"decay": decay} for decay in decays], TIES[:2])
        if self.measures.schedule.changes:
            yield from self.each([{}, *SHUFFLES], TIES, base=self.scheduled())

    def scheduled(self) -> Model:
        return replace(self.base, decay=MeasuredDecay(self.measures.schedule.factor))

    def sound(self, whole_steps: bool) -> Iterator[Model]:
        yield from self.plain()
        if self.limit:
            orders = FIXED[1:] if "epoch" in self.limit or "pass" in self.limit else FIXED
            yield from self.each(orders, [{"unit": unit} for unit in UNITS], TIES)
        yield from self.each([{"starts": s} for s in self.measures.other_starts], FIXED, TIES[:3])
        for model in self.each(FIXED):
            yield from self.thresholds(model, MARGINS)
        low, high = self.pair_amounts()
        for start, rate in product((slips.FirstRowStart, slips.FirstPointStart), {low, high} - {0}):
            model = self.base.but(variant=start, rate=self.measures.snapped(abs(rate)))
            yield from (model.but(**tie) for tie in TIES[:3])
        if not whole_steps and not 0 < 4 * low < high:  # the first two steps are of like size
            yield from self.averaged()
            yield from self.decaying()

    def batches(self) -> Iterator[Model]:
        variants = [{"variant": v} for v in (None, slips.MeanOfRows, slips.MeanOfMistakes)]
        yield from map(self.rated, self.each([{"form": "batch"}], variants, TIES))

    def faulty(self) -> Iterator[Model]:
        limit_slips = slips.LIMIT_SLIPS if self.limit else []
        steps = [with_bias_step(step) for step in self.measures.bias_steps if step != 1]
        yield from self.each(FIXED, [{"variant": slips.TieIgnored}])
        yield from self.each(steps, FIXED + SHUFFLES, TIES)
        yield from self.each([{"stop": "plateau"}], [{}, *steps], [{}, *SHUFFLES])
        yield from self.batches()
        yield from self.each(FIXED, [{"variant": v} for v in slips.STEP_SLIPS + limit_slips], TIES)
        yield from self.each(FIXED, [{"variant": slip} for slip in slips.SIGN_SLIPS])

    def pockets(self) -> Iterator[Model]:
        units: list[Changes] = [{}, *({"unit": "updates"} for _ in range(bool(self.limit)))]
        for model in self.each([*FIXED, *SHUFFLES[:2]], units, TIES):
            yield replace(model, rule=replace(model.rule, keep="pocket"))

    def free(self, cap: int | None, keeps: list[str], draws: bool) -> Iterator[Model]:
        """`cap` is a least value for a limit of the subject's own."""
        ways: list[Changes] = [{"free": "order"}] + [{"free": "draws"}] * draws
        base = self.base.but(cap=cap, threshold=max(self.measures.margins, default=0))
        halved = base.but(step="error")
        low, high = self.pair_amounts()
        for keep, way in product(keeps, ways):
            if keep == "pocket" and not self.limit:
                way = {**way, "cap": max(cap or 0, 20)}
            yield from (base.but(keep=keep, **way, **tie) for tie in TIES[:3])
            if low > 0 and abs(high / low - 2) < 1e-3:
                yield halved.but(keep=keep, rate=self.measures.snapped(low), **way)
        yield from (base.but(free="order", threshold=size) for size in MARGINS[:3])
        # A start for b spoils the measure of a margin.
        for starts, tie in product(self.measures.other_starts, TIES[:3]):
            yield base.but(free="order", starts=starts, threshold=0, **tie)
