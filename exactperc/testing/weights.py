"""Finding θ in whatever a subject returns or keeps. This runs in the subject's process."""
from typing import Any, Iterable, Mapping, NamedTuple

import numpy as np

from .cases import UNUSABLE, Trouble

WEIGHTS = "coef w weights weight theta coefficients coefs weight_vector beta omega params".split()
BIASES = "intercept b bias w0 w_0 theta0 theta_0 offset bias_weight".split()
THRESHOLDS = "threshold", "theta"  # w·x − threshold


class Found(NamedTuple):
    numbers: list[float]
    flat: bool  # one vector, in which b may come first or last


def vector(value: Any) -> list[float] | None:
    """The numbers in a scalar, list or array. A float32 stays the value that it stores."""
    if value is None or isinstance(value, (str, bytes, bool)) or callable(value):
        return None
    try:
        return np.asarray(value, dtype=float).ravel().tolist()
    except (TypeError, ValueError):
        return None


def named(owner: Any, names: Iterable[str]) -> Iterable[Any]:
    """The values that `owner` has under these names, however cased or underscored."""
    is_mapping = isinstance(owner, Mapping)
    own = [name for name in (owner if is_mapping else dir(owner)) if isinstance(name, str)]
    for wanted in names:
        for name in sorted((n for n in own if n.strip("_").lower() == wanted), reverse=True):
            yield owner[name] if is_mapping else getattr(owner, name, None)


def first_number(owner: Any, names: Iterable[str]) -> float | None:
    found = (vector(value) for value in named(owner, names))
    return next((value[0] for value in found if value and len(value) == 1), None)


def from_attributes(owner: Any, X: np.ndarray, y: np.ndarray) -> Found | None:
    count, features = X.shape
    b = first_number(owner, BIASES)
    for value in named(owner, WEIGHTS):
        if isinstance(value, Mapping):  # by feature, as given to learn_one
            value = [value.get(column, 0) for column in range(features)]
        w = vector(value) or []
        if len(w) == features + 1:
            return Found(w, True)
        if len(w) == features:
            others = [name for name in THRESHOLDS if getattr(owner, name, None) is not value]
            return Found([*w, -(first_number(owner, others) or 0) if b is None else b], False)
    for value in named(owner, ["alpha", "alphas", "a"]):
        if b is not None and len(alpha := vector(value) or []) == count:
            return Found([*(np.array(alpha) * np.where(y > 0, 1, -1) @ X).tolist(), b], False)
    return None


def from_value(value: Any, X: np.ndarray, y: np.ndarray) -> Found | None:
    """(w, b) or (b, w), with anything after them; one vector; or an object that holds them."""
    features = X.shape[1]
    if not isinstance(value, (tuple, list, np.ndarray)):
        return from_attributes(value, X, y)
    parts = [vector(part) or [] for part in value[:2]] if getattr(value, "ndim", 1) else []
    sizes = [len(part) for part in parts]
    if isinstance(value, np.ndarray) or all(np.isscalar(part) for part in value):
        flat = vector(value) or []
        return Found(flat, True) if len(flat) == features + 1 else None
    if sizes == [features, 1] and not np.isscalar(value[0]):
        return Found(parts[0] + parts[1], False)
    if sizes == [1, features]:
        return Found(parts[1] + parts[0], False)
    return Found(parts[0], True) if sizes[0] == features + 1 else None


def weights(X: np.ndarray, y: np.ndarray, *holders: Any) -> Found:
    """θ from the first of `holders` that has it."""
    for holder in holders:
        if found := from_value(holder, X, y):
            return found
    raise Trouble(
        UNUSABLE,
        f"it gave {holders[0]!r:.80}; return (w, b) with {X.shape[1]} numbers in w, or keep them in"
        " attributes such as w and b",
    )
