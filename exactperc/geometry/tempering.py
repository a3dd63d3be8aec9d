"""A milder copy of data that is too extreme for floats, to propose the margin's rows from.

Past some point a larger offset, or a wider gap between two columns' scales, hardly changes which
rows decide the margin. If the guess is wrong it is still a good start for the longer floats.
"""
import numpy as np

from ..data.arrays import magnitude

FAR = 10**4  # spreads from the origin
WIDEST_GAP, WIDEST_RANGE = 14, 28  # in bits, between the columns' sizes


def brought_closer(matrix: np.ndarray) -> np.ndarray:
    """A far offset c forces w·c ≈ 0 and frees b, whatever its length."""
    centre = matrix[0, :-1].astype(object) // int(matrix[0, -1])
    if (offset := magnitude(centre)) <= FAR:
        return matrix
    sample = matrix[:: len(matrix) // 64 + 1].astype(object)
    spread = magnitude(sample[:, :-1] // sample[:, -1:] - centre) + 1
    if offset <= FAR * spread:
        return matrix
    shift = np.append(centre - centre * FAR * spread // offset, 0)
    return matrix - np.outer(matrix[:, -1].astype(object), shift)


def evened_out(matrix: np.ndarray) -> np.ndarray:
    """The columns keep their order of size, the bias's included, but lie closer together."""
    largest = np.maximum(matrix.max(axis=0), -matrix.min(axis=0)).tolist()
    sizes = np.array([(entry or largest[-1]).bit_length() for entry in largest])
    if np.ptp(sizes) <= WIDEST_RANGE:
        return matrix
    levels, places = np.unique(sizes, return_inverse=True)
    wanted = np.cumsum(np.diff(levels, prepend=levels[0]).clip(max=WIDEST_GAP))
    shifts = (wanted * WIDEST_RANGE // max(WIDEST_RANGE, wanted[-1]))[places] - sizes
    return matrix.astype(object) << (shifts - shifts.min()).astype(object)


def tempered(matrix: np.ndarray, bias: bool) -> np.ndarray | None:
    """The milder copy, or None if the data needs none."""
    copy = evened_out(brought_closer(matrix) if bias else matrix)
    return None if copy is matrix else copy
