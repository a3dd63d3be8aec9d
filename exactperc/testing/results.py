"""What a finished walk hands back: its last weights, one of several averages, or its pocket."""
from fractions import Fraction
from math import inf
from typing import Callable

import numpy as np

from ..checker.numbers import Vector
from .cases import Seen
from .walk import State, Walk


def gaps(first: int, times: list[int], end: int) -> list[int]:
    return [later - earlier for earlier, later in zip([first, *times], [*times, end])]


# How much each θ counts, θ₀ first, given each update's time and the time at the end.
AVERAGES: dict[str, Callable[[list[int], int], list[int]]] = {
    "after each visit": lambda times, end: gaps(1, times, end + 1),
    "at the start and after each visit": lambda times, end: gaps(0, times, end + 1),
    "before each visit": lambda times, end: gaps(0, times, end),
    "after each right answer": lambda times, end: [gap - 1 for gap in gaps(0, times, end + 1)],
    "after each update": lambda times, end: [0] + [1] * len(times),
    "at the start and after each update": lambda times, end: [1] + [1] * len(times),
    "after each epoch": lambda times, end: gaps(1, times, end + 1),
    "after each visit, undivided": lambda times, end: gaps(1, times, end + 1),
}


def average(walk: Walk) -> State:
    kind, last, idle = walk.model.averaging, walk.states[-1], 0
    if walk.converged and walk.limit < 10**9:
        idle = walk.stopper.last_pass(walk.epoch, int(walk.limit)) - walk.epoch
    if kind == "after each epoch":
        times, end = [state.epoch for state in walk.states[1:]], walk.epoch + idle
    else:
        times, end = [state.visits for state in walk.states[1:]], walk.visits + idle * len(
            walk.rows
        )
    shares = AVERAGES[kind](times, end)
    if not any(shares):
        return last
    divisor = 1 if kind.endswith("undivided") else sum(shares)
    mean = Vector([0] * len(last.near), 1)
    for share, state in zip(shares, walk.states):
        mean = mean.plus(Fraction(share, divisor), state.theta)
    errors = [
        (error + 2 * end * walk.roundoff * size) * sum(shares) / divisor
        for error, size in zip(last.errors, last.sizes)
    ]
    return last._replace(theta=mean, near=[*map(float, mean.fractions())], errors=errors)


def pocketed(walk: Walk) -> list[State]:
    """Each θ that a pocket may hold, the best first. Pockets differ on ties and on when to look.

    One whose limit is hidden is taken to allow at least 20 updates in 5 epochs.
    """
    signed = np.c_[walk.case.floats, np.ones(len(walk.rows))] * np.c_[list(walk.case.y)]
    scores = np.array([state.near for state in walk.states]) @ signed.T
    doubt = np.array([state.errors for state in walk.states]) @ np.abs(signed.T)
    fewest, most = (scores < -doubt).sum(axis=1), (scores <= doubt).sum(axis=1)
    epochs = [state.epoch for state in walk.states]
    looked = [0 < a < b for a, b in zip(epochs, [*epochs[1:], epochs[-1] + walk.converged])]
    best = np.minimum.accumulate(np.where(looked, most, len(signed)))
    reached = sum(
        walk.limit < inf
        or state.visits <= walk.model.sure_visits
        or state.updates <= 20
        and state.epoch <= 5
        for state in walk.states
    )
    best[:reached] = best[reached - 1]
    return [walk.states[k] for k in np.argsort(most, kind="stable") if fewest[k] <= best[k]]


def results(walk: Walk) -> list[State]:
    """What the subject may return, the most usual first."""
    if walk.rule.keep == "pocket":
        return pocketed(walk)
    return [average(walk) if walk.rule.keep == "average" else walk.states[-1]]


def first_stray(walk: Walk, seen: Seen) -> int | None:
    """The place of the first θ shown on the way that the walk does not pass in its turn."""
    if walk.rule.keep == "average":
        return None
    reached = 0
    for place, shown in enumerate(seen.path[:-1]):
        while not walk.states[reached].is_near(shown, seen.slack_at(place)):
            if (reached := reached + 1) == len(walk.states):
                return place
    return None
