"""Separability as a linear program, for SciPy's HiGHS. Its answer is only a proposal."""
import numpy as np
from scipy.optimize import linprog


def propose(rows: np.ndarray) -> tuple[np.ndarray, list[int]]:
    """Maximise t with every z·θ ≥ t and |θⱼ| ≤ 1. Returns θ, and the rows with a multiplier.

    The program is always feasible and bounded. If t > 0, θ separates. If t = 0, the multipliers
    have Σ λ·z = 0, and at a vertex at most d + 2 of them are positive.
    """
    count, width = rows.shape
    solution = linprog(
        c=np.append(np.zeros(width), -1),
        A_ub=np.hstack([-rows, np.ones((count, 1))]),
        b_ub=np.zeros(count),
        bounds=[*[(-1, 1)] * width, (None, None)],
        method="highs-ds",
        options={"presolve": False, "maxiter": 1000 + 50 * (count + width)},
    )
    if solution.status != 0:
        return np.zeros(width), []
    return solution.x[:-1], np.flatnonzero(solution.ineqlin.marginals < 0).tolist()
