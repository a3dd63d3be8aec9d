"""A small interior-point method, which tells the linear program what squares to try.

It minimises t over x in the cone with A·x = t·A·e and ⟨e, x⟩ = ⟨e, e⟩, where e is the identity.
Both sides have interior points, and if t reaches 0 the path ends at a solution of greatest rank.
"""
from typing import Any

import numpy as np
from scipy.linalg import cho_factor, cho_solve

from .clock import Clock

Array = Any


def longest_step(
    values: Array, changes: Array, blocks: list[tuple[slice, int]], count: int
) -> float:
    least = (changes[:count] / values[:count]).min()
    for part, size in blocks:
        root = np.linalg.inv(np.linalg.cholesky(values[part].reshape(size, size)))
        least = min(least, np.linalg.eigvalsh(root @ changes[part].reshape(size, size) @ root.T)[0])
    return min(1.0, -0.9 / least) if least < 0 else 1.0


def central_solution(
    equations: Array, count: int, sizes: list[int], clock: Clock
) -> tuple[Array, Array] | None:
    """Non-zero x with equations·x = 0: `count` numbers ≥ 0, then flattened matrices ⪰ 0.

    Its dual slack comes with it: where that is the larger of the two, x is really zero.
    """
    ends = count + 1 + np.cumsum([size * size for size in sizes])
    blocks = [(slice(end - size * size, end), size) for end, size in zip(ends, sizes)]
    e = np.concatenate([np.ones(count), *(np.eye(size).ravel() for size in sizes)])
    a = np.block([[-(equations @ e)[:, None], equations], [0, e / np.linalg.norm(e)]])
    x, z, count = np.append(1, e), np.append(1, e), count + 1
    b, cost, y, order = a @ x, np.eye(1, len(x))[0], np.zeros(len(a)), count + sum(sizes)

    def scaled(rows: Array, left: Array) -> Array:
        """Each row R as the symmetric part of left·R·Z⁻¹."""
        result = rows * (left * inverse)
        for part, size in blocks:
            both = left[part].reshape(size, size) @ rows[:, part].reshape(-1, size, size)
            both = both @ inverse[part].reshape(size, size)
            result[:, part] = (both + both.transpose(0, 2, 1)).reshape(len(rows), -1) / 2
        return result

    def direction(target: Array) -> tuple[Array, Array, Array, float, float]:
        residual = cost - z - a.T @ y
        dy = cho_solve(schur, b - a @ (target - scaled(residual[None], x)[0]))
        dz = residual - a.T @ dy
        dx = target - x - scaled(dz[None], x)[0]
        return dx, dy, dz, longest_step(x, dx, blocks, count), longest_step(z, dz, blocks, count)

    try:
        for _ in range(50):
            clock.left()
            gap = x @ z / order
            if gap < 1e-13 or gap < 1e-5 and x[0] > 1e4 * z[0]:
                break
            inverse = np.append(1 / z[:count], z[count:])
            for part, size in blocks:
                inverse[part] = np.linalg.inv(z[part].reshape(size, size)).ravel()
            schur = cho_factor(scaled(a, x) @ a.T)
            dx, dy, dz, primal, dual = direction(0 * x)
            centring = max(0.02, ((x + primal * dx) @ (z + dual * dz) / order / gap) ** 2)
            dx, dy, dz, primal, dual = direction(centring * gap * inverse - scaled(dz[None], dx)[0])
            x, y, z = x + primal * dx, y + dual * dy, z + dual * dz
    except (np.linalg.LinAlgError, ValueError):  # floats can take it no further
        pass
    return (x[1:], z[1:]) if x[0] < 1e-6 else None
