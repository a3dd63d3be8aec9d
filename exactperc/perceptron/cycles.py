"""Finding the first cycle in a long history: hashes of θ point to it, exact sums confirm it."""
import numpy as np
from gmpy2 import next_prime

from .history import History
from .rule import Rule
from .sums import row_sum


class CycleFinder:
    def __init__(self, matrix: np.ndarray, rule: Rule) -> None:
        self.matrix, self.rule = matrix, rule
        self.hashes = np.full(len(matrix), -1)  # r·z modulo a prime, so θ's hash is their sum
        self.prime, denominators = 2_000_000_011, np.abs(matrix[:, -1])
        self.uniform = (denominators == denominators[0]).all()
        while not (denominators[: 1 if self.uniform else None] % self.prime).all():
            self.prime = int(next_prime(self.prime))

    def row_hashes(self, indices: np.ndarray) -> np.ndarray:
        """Rows are hashed when first used."""
        used = np.flatnonzero(np.bincount(indices))
        if len(new := used[self.hashes[used] < 0]):
            rows = (self.matrix[new] % self.prime).astype(np.int64)
            r = np.array([pow(7, j + 99, self.prime) for j in range(rows.shape[1])])
            r[-1] *= self.rule.bias
            hashes = rows @ (r // rows.shape[1]) % self.prime  # small enough not to overflow
            if not self.uniform:
                hashes *= [pow(abs(int(q)), -1, self.prime) for q in self.matrix[new, -1]]
            self.hashes[new] = hashes % self.prime
        return self.hashes[indices]

    def find(self, history: History) -> tuple[int, int] | None:
        """The lead-in in updates, and how many recorded rows there are up to the cycle's end."""
        indices = np.frombuffer(history.indices, np.int32)
        # Entry k of each array describes the state after k updates.
        sums = np.zeros(len(indices) + 1, np.int64)
        np.cumsum(self.row_hashes(indices), out=sums[1:])
        if self.rule.form == "batch":
            ends = np.cumsum(np.bincount(np.frombuffer(history.epochs, np.int32)))
            sums = sums[ends]
        else:
            ends = range(len(sums))
        count = len(self.matrix)
        after = np.broadcast_to(self.rule.position_after(np.arange(count), count), count)
        keys = sums - sums // self.prime * self.prime
        if after.any():
            keys[1:] += (after * self.prime)[indices]

        def returns(earlier: int, later: int) -> bool:
            *w, b = row_sum(self.matrix, indices[ends[earlier] : ends[later]]).integers
            return not any(w) and not (b and self.rule.bias)

        last = len(keys) - 1
        for earlier in np.flatnonzero(keys[:-1] == keys[-1])[::-1]:
            if returns(earlier, last):
                period = last - earlier
                starts = np.flatnonzero(keys[:-period] == keys[period:])
                lead_in = next(k for k in starts if returns(k, k + period))
                return int(lead_in), int(ends[lead_in + period])
        return None

    def close(self, history: History) -> bool:
        """If the run has come back to a state, cut the history at the first time that it did."""
        found = self.rule.can_cycle and len(history.indices) > 0 and self.find(history)
        if found:
            history.outcome, (history.lead_in, end) = "cycle", found
            del history.indices[end:], history.epochs[end:]
        return bool(found)
