"""Choosing the one model that explains everything that a subject was seen to do."""
from dataclasses import replace
from itertools import chain, compress, islice
from math import inf
from typing import Iterable, Iterator

import numpy as np

from .asked import Asked
from .candidates import TINY, Candidates
from .cases import Case, Seen
from .following import Match, caps, follow
from .legality import amounts, judge
from .measuring import Measures
from .model import SINGLE, Model
from .naming import faults_of
from .probes import HUGE_SIMPLEXES, LARGER, SHORT, SIMPLEXES, SLOW, SLOW_CUT, is_slow

SHORT_WORK = 1_000
MOST_CAPS = 60  # limits that are tried for one model
FAR = 15  # inputs explained in a row, which takes a model through the short ones
PAIR_WORK = 500  # the pair takes two updates; a model that runs away on it is no use


def explain(model: Model, seen: Seen) -> Match:
    return judge(model, seen) if model.free else follow(model, seen)


def is_followed(model: Model, seen: Seen, most_work: int) -> bool:
    return follow(model, seen, most_work).grade not in ("wrong", "unsure")


class Inference:
    def __init__(self, measures: Measures, limit: str | None, asked: Asked) -> None:
        self.measures, self.base = measures, measures.base
        self.asked, self.own_limit = asked, not limit
        self.candidates = Candidates(measures, limit)
        self.knows_start = bool(self.base.starts and self.base.starts.known)
        self.held_an_order = False  # then a new model must settle the answer that broke the last
        self.seen: list[Seen] = []
        self.furthest: tuple[float, Model] = 0, self.base

    def among(self, cases: Iterable[Case]) -> list[Seen]:
        wanted = {(case.X, case.y, self.own_limit or case.epochs) for case in cases}
        return [
            s for s in self.seen if (s.case.X, s.case.y, self.own_limit or s.case.epochs) in wanted
        ]

    def fitted(self, model: Model, order: list[Seen], newest: Seen | None) -> Model | None:
        """The model, with a limit of its own if it needs one, provided that it explains it all."""
        may_cap = self.own_limit and not (model.cap or model.free) and model.rule.keep == "last"
        unsure = 0
        for depth, seen in enumerate(order):
            grade = explain(model, seen).grade
            if grade in ("wrong", "unsure") and may_cap:
                turned = order[depth:] + order[:depth]  # the later ones refute a limit soonest
                for unit, cap in islice(caps(model, seen), MOST_CAPS):
                    if found := self.fitted(replace(model, unit=unit, cap=cap), turned, newest):
                        return found
            if grade == "wrong" or grade == "unsure" and seen is newest and self.held_an_order:
                if depth > self.furthest[0] and not (model.free or [*faults_of(model, self.asked)]):
                    self.furthest = depth, model
                return None
            unsure += grade == "unsure"
            if unsure > (0.9 * len(order) if model.free else 2 + depth / 2):
                return None
        return model

    def first(self, models: Iterable[Model], asked: Asked, newest: Seen | None) -> Model | None:
        tried, pair = set[Model](), self.measures.pair
        order = self.seen if newest is None else [*self.seen[:8], newest, *self.seen[8:]]
        for model in models:
            if (model := asked.imposed(model, self.own_limit)) not in tried:
                tried.add(model)
                if model.free or pair not in self.seen or is_followed(model, pair, PAIR_WORK):
                    if found := self.fitted(model, order, newest):
                        return found
        return None

    def amounts_on(self, cases: Iterable[Case]) -> Iterator[np.ndarray]:
        """For each of these marked inputs, every row's α as a multiple of the rate."""
        for seen in self.among(cases):
            if found := amounts(self.base, seen):
                yield found.alpha / float(self.base.rule.rate)

    def has_moved(self) -> bool:
        return any(any(seen.path[-1]) for seen in self.seen if seen.path)

    def has_whole_steps(self) -> bool:
        found = self.amounts_on([SLOW, SLOW_CUT, *SIMPLEXES])
        return all(abs(alpha - np.rint(alpha)).max() < 1e-5 for alpha in found)

    def has_shuffled_fading_steps(self) -> bool:
        """In one epoch the rows all count differently, and not by their places in the data."""
        every = self.amounts_on(SIMPLEXES if self.knows_start else HUGE_SIMPLEXES)
        found = [used for alpha in every if len(used := alpha[alpha > 1e-4]) > 2]
        distinct = all(np.diff(np.sort(alpha)).min() > 1e-4 for alpha in found)
        shuffled = any(len({*np.sign(np.diff(alpha))}) > 1 for alpha in found)
        return bool(found) and distinct and (shuffled or not self.knows_start)

    def has_shuffled_schedule(self) -> bool:
        """Its rate changes by the epoch, and its first epoch takes each row, in no known order."""
        schedule = self.measures.schedule
        if not (schedule.changes and schedule.takes_each_row and schedule.goes_on):
            return False
        return not self.knows_start or not any(
            all(is_followed(model, seen, SHORT_WORK) for seen in schedule.first_epochs)
            for model in self.candidates.plain()
        )

    def nearest(self) -> Model | None:
        """The model that a subject follows on most of the inputs that tell orders apart, if any.

        One shuffle agrees with another too often by chance, so a shuffle must have got far.
        """
        if not self.knows_start:
            return None
        short, (depth, furthest) = self.among(SHORT + LARGER), self.furthest
        models = [furthest] * (depth > FAR) + [*self.candidates.plain()]
        hits = {model: [is_followed(model, seen, SHORT_WORK) for seen in short] for model in models}
        telling = [
            len({(m.rule.order, m.rule.generator, m.rule.seed) for m in hits if hits[m][place]}) < 4
            for place in range(len(short))
        ]
        rivals = [m for m in models if m.rule.order != "random" or m is furthest and depth > FAR]
        scores = {model: sum(compress(hits[model], telling)) for model in rivals}
        best = max(scores, key=scores.__getitem__)
        return best if scores[best] > max(4, 0.6 * sum(telling)) else None

    def slow_counts(self) -> Iterator[np.ndarray]:
        """How often each row was updated, on the slow inputs of two rows where that can be read."""
        rate = float(self.base.rule.rate)
        for seen in self.seen:
            if (
                is_slow(seen.case)
                and (found := amounts(self.base, seen))
                and max(found.error) < rate / 4
            ):
                yield found.alpha / rate

    def own_cap(self) -> int | None:
        """No row is updated twice in an epoch, so a row's count is a least value for the limit."""
        counts = self.slow_counts() if self.own_limit else ()
        return round(max((float(alpha.max()) for alpha in counts), default=0)) or None

    def may_draw(self) -> bool:
        """Random draws leave some rows out of one epoch, and need a generous limit."""
        if self.own_limit:
            return (self.own_cap() or 25) >= 25
        return (
            not all(min(alpha) > 0.4 for alpha in self.amounts_on(SIMPLEXES))
            or not self.knows_start
        )

    def unordered(self) -> Iterator[Model]:
        """The models that leave the order open. A subject that mostly keeps to one gets none."""
        if not self.measures.moves:
            return
        cap, draws = self.own_cap(), self.may_draw()
        if any(alpha.sum() < 1.5 for alpha in self.slow_counts()):
            # Of two rows one is always wrong, so a pocket keeps its first θ; or else its last.
            yield from self.candidates.free(cap, ["pocket"], draws)
        if not self.nearest():
            yield from self.candidates.free(
                cap, ["last"] + ["pocket"] * (not self.own_limit), draws
            )
            if self.has_shuffled_fading_steps() and not self.shrinks():
                yield replace(self.base, free="steps")
        if self.has_shuffled_schedule() and not self.shrinks():
            yield replace(self.candidates.scheduled(), free="steps")

    def shrinks(self) -> bool:
        return bool(self.measures.shrinkage) or self.measures.schedule.rescales

    def ordered(self) -> Iterator[Model]:
        if self.knows_start:
            yield from self.candidates.sound(self.has_whole_steps())
            if self.asked.rule.form == "batch":
                yield from self.candidates.batches()

    def pockets(self) -> Iterator[Model]:
        sure = 2 * (self.own_cap() or 0)
        for model in self.candidates.pockets() if self.knows_start and self.measures.moves else ():
            yield replace(model, sure_visits=sure)

    def refinements(self, model: Model) -> Iterator[Model]:
        """What the designed inputs cannot show: a tiny threshold, and the like."""
        yield replace(model, bits=SINGLE)
        if not model.rule.threshold and not model.variant:
            yield from (model.but(threshold=size) for size in TINY)
        if model.free == "order" and self.may_draw():
            yield replace(model, free="draws")
        if model.free and self.own_limit:
            yield model.but(keep="pocket")

    def stages(self, held: Model | None) -> Iterator[tuple[Iterable[Model], Asked]]:
        """Slips come before pockets and open orders, which would explain some of them away."""
        anything, near = Asked({}), [*self.refinements(held)] if held else []
        yield chain(near, self.ordered()), self.asked
        if self.asked.fixed:
            yield chain(near, self.ordered()), anything
        if self.knows_start:
            yield self.candidates.faulty(), anything
        for asked in [self.asked, anything] if self.asked.fixed else [self.asked]:
            yield self.pockets(), asked
            if asked.allows_any_order:
                yield self.unordered(), asked

    def identify(self, held: Model | None, newest: Seen | None) -> tuple[Model | None, bool]:
        """A model, and whether it is as asked. `held` explained all but the newest answer."""
        self.held_an_order = bool(held and not held.free)
        if held and not held.free:
            self.furthest = inf, held
        for models, asked in self.stages(held):
            if found := self.first(models, asked, newest):
                return found, asked is self.asked
        return None, False
