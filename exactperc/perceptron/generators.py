"""The random numbers of other libraries, so that their shuffled runs can be followed exactly."""
from fractions import Fraction
from functools import lru_cache
from typing import Any, Callable, Iterator, Sequence

from ..data.numbers import numbers

WORD = 2**32


def numpy_state(seed: int) -> Any:
    from numpy.random import RandomState

    return RandomState(seed)


def numpy_orders(seed: int, count: int) -> Iterator[Sequence[int]]:
    """A fresh RandomState(seed).permutation for each epoch."""
    state = numpy_state(seed)
    while True:
        yield state.permutation(count).tolist()


def xorshift(state: int) -> int:
    state ^= (state << 13) % WORD
    state ^= state >> 17
    return state ^ (state << 5) % WORD


def scikit_learn_orders(seed: int, count: int) -> Iterator[Sequence[int]]:
    """The second draw from RandomState(seed) settles one shuffle, which every epoch repeats."""
    source = numpy_state(seed)
    source.randint(1, 2**31 - 1)
    state, moves = int(source.randint(2**31 - 1)) or 1, list(range(count))
    for place in range(count - 1):
        state = xorshift(state)
        other = place + state % 2**31 % (count - place)
        moves[place], moves[other] = moves[other], moves[place]
    order = moves
    while True:
        yield order
        order = [order[place] for place in moves]


ORDERS: dict[str, Callable[[int, int], Iterator[Sequence[int]]]] = {
    "numpy": numpy_orders,
    "scikit-learn": scikit_learn_orders,
}


@lru_cache(64)
def normal_start(seed: int, spread: Fraction, features: int) -> tuple[Fraction, ...]:
    """w from RandomState(seed).normal, each float read as its shortest decimal; b is 0."""
    draws = numpy_state(seed).normal(0, float(spread), features)
    return numbers([*draws.tolist(), 0], "the random start")
