"""The compiled loops. They work in floats, and stop at any sign that rounding could have changed.

`state` is θ up to scale or, given a Gram matrix, every row's score. Each of its entries is within
`drift` of the truth and at most `peak` in size. Whole numbers below 2^53 have no drift at all.
"""
from typing import Any, Callable

import numpy as np
from numba import njit

from ..checker import rule
from ..geometry.integers import EPSILON, TINY

CYCLIC, RESTART, STAY, RANDOM, BATCH = range(5)
PAUSED, CONVERGED, UNSURE, FULL = range(4)
UNKNOWN, CORRECT, MISTAKE = range(3)
EXACT = 2.0**53
CURSOR = np.dtype(
    [
        ("epoch", "i8"),
        ("position", "i8"),  # in this epoch's order; -1 before the order is drawn
        ("mistakes", "i8"),  # in this epoch
        ("generator", "i8"),
        ("settled", "i8"),  # exact arithmetic's word on the row at `position`
        ("recorded", "i8"),
        ("whole", "i8"),  # whether rows, steps and state are exactly held whole numbers
        ("drift", "f8"),
        ("row_size", "f8"),  # a bound on any row's Σ|entry|
        ("step_size", "f8"),  # a bound on any entry of a step
        ("step_error", "f8"),
    ]
)


def compiled(function: Callable[..., Any]) -> Any:
    # The error bounds hold for sums in any order, with or without fused multiply-adds.
    options = {"fastmath": {"reassoc", "contract", "nsz"}, "nogil": True, "error_model": "numpy"}
    try:
        return njit(cache=True, **options)(function)
    except RuntimeError:  # nowhere to write the cache
        return njit(**options)(function)


shuffle = compiled(rule.shuffle)


@compiled
def dot(rows: np.ndarray, index: int, state: np.ndarray) -> float:
    total = 0.0
    for j in range(len(state)):
        total += rows[index, j] * state[j]
    return total


@compiled
def dot_of_sizes(rows: np.ndarray, index: int, state: np.ndarray) -> float:
    total = 0.0
    for j in range(len(state)):
        total += abs(rows[index, j] * state[j])
    return total


@compiled
def add_row(rows: np.ndarray, index: int, state: np.ndarray) -> None:
    for j in range(len(state)):
        state[j] += rows[index, j]


@compiled
def add_scaled_row(rows: np.ndarray, index: int, factors: np.ndarray, state: np.ndarray) -> None:
    for j in range(len(state)):
        state[j] += rows[index, j] * factors[j]


@compiled
def largest(state: np.ndarray) -> float:
    size = 0.0
    for j in range(len(state)):
        size = max(size, abs(state[j]))
    return size


@compiled
def scan(
    rows: np.ndarray,
    factors: np.ndarray,
    gram: np.ndarray,
    state: np.ndarray,
    tie_is_mistake: np.ndarray,
    order: np.ndarray,
    mode: int,
    cursor: np.ndarray,
    last_epoch: int,
    indices: np.ndarray,
    epochs: np.ndarray,
) -> int:
    """Go on from `cursor`, recording each row to be added, and say why that stopped."""
    at, count, by_gram = cursor[0], len(rows), len(gram) > 0
    epoch, position, mistakes, recorded = at.epoch, at.position, at.mistakes, at.recorded
    drift, whole, settled, step_size = at.drift, at.whole != 0, at.settled, at.step_size
    rounding = 0.0 if by_gram else (len(state) + 8) * EPSILON
    row_size, floor = (1.0 if by_gram else at.row_size), TINY * 2.0**80
    peak, added, status = largest(state), 0, PAUSED
    while epoch <= last_epoch:
        if position < 0:
            position = 0
            if mode == RANDOM:
                at.generator = shuffle(order, at.generator)
        doubt = (rounding * peak + drift) * row_size + floor
        score, index = 0.0, 0
        if by_gram and mode != RANDOM:
            while position < count and state[np.uint64(position)] > doubt:
                position += 1
            index = min(position, count - 1)
            score = state[index]
        else:
            while position < count:
                index = order[np.uint64(position)]
                score = state[index] if by_gram else dot(rows, index, state)
                if score <= doubt:
                    break
                position += 1
        first, last = recorded, recorded  # the records to be added now
        if position < count:
            mistake = score < 0
            if settled != UNKNOWN:
                mistake = settled == MISTAKE
            elif score >= -doubt:
                sizes = 0.0 if by_gram else dot_of_sizes(rows, index, state)
                if whole and drift == 0 and sizes < EXACT:
                    mistake = score < 0 or (score == 0 and tie_is_mistake[index])
                elif abs(score) <= rounding * sizes + drift * row_size + floor:
                    status = UNSURE
                    break
            if mistake and recorded == len(indices):
                status = FULL
                break
            settled = UNKNOWN
            if mistake:
                indices[recorded], epochs[recorded] = index, epoch
                recorded, mistakes = recorded + 1, mistakes + 1
                last = first if mode == BATCH else recorded
            if mistake and mode == RESTART:
                position = count
            elif not (mistake and mode == STAY):
                position += 1
        elif mistakes == 0:
            status = CONVERGED
            break
        else:
            first = recorded - mistakes if mode == BATCH else first
            epoch, position, mistakes = epoch + 1, -1, 0
        for record in range(first, last):
            if by_gram:
                add_row(gram, indices[record], state)
            else:
                add_scaled_row(rows, indices[record], factors, state)
            added, peak = added + 1, peak + step_size
            if not (whole and peak < EXACT):
                drift += EPSILON * peak + at.step_error
            if added % 256 == 0:
                peak = largest(state)
    at.epoch, at.position, at.mistakes, at.recorded = epoch, position, mistakes, recorded
    at.drift, at.settled = drift, settled
    return status


@compiled
def last_unsure_growth(
    steps: np.ndarray, indices: np.ndarray, state: np.ndarray, start: float, growth: float
) -> int:
    """The last K at which floats do not show ‖θ‖² ≤ start + K·growth, or 0.

    While that holds, each addition errs by a few roundings of the bound's square root.
    """
    unsure, as_row = 0, state.reshape(1, len(state))
    for added in range(1, len(indices) + 1):
        add_row(steps, indices[added - 1], state)
        tolerance = 8 * EPSILON * (added + len(state) + 8)
        if not dot(as_row, 0, state) <= (start + added * growth) * (1 - tolerance):
            unsure = added
    return unsure
