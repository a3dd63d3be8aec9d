"""Calling a Python subject, whatever its interface. This runs in the subject's process."""
import inspect
from copy import deepcopy
from functools import partial
from itertools import islice
from typing import Any, Callable, Iterator, NamedTuple

import numpy as np

from .cases import NOT_LOADED, Trouble
from .weights import Found, weights

LIMITS = """epochs n_epochs num_epochs max_epochs n_epoch max_epoch epoch nb_epoch num_epoch
    passes n_passes max_passes num_passes max_iter n_iter n_iters max_iters num_iter num_iters
    iterations n_iterations num_iterations max_iterations iters max_updates max_steps t""".split()
RATES = "eta lr rate learning_rate l_rate eta0 alpha".split()
SEEDS = "random_state", "random_seed", "seed"
WIDTH_WORDS = "feature", "input", "dim"
METHODS = "fit", "learn_one", "partial_fit", "train", "learn_many"
STEPWISE = "learn_one", "partial_fit", "learn_many"
MOST_SHOWN = 200_000


class Interface(NamedTuple):
    """`routes` are the ways to train it, the main one first, each with the name of its limit."""

    routes: dict[str, str | None]
    resets: bool = False  # a second fit should start afresh


def parameters(function: Any, skip: int = 0) -> dict[str, Any]:
    """Each named parameter's default."""
    try:
        found = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        return {}
    return {p.name: p.default for p in found[skip:] if "VAR" not in p.kind.name}


def required(defaults: dict[str, Any]) -> list[str]:
    return [name for name, default in defaults.items() if default is inspect.Parameter.empty]


def limit_among(names: Any) -> str | None:
    return next((name for limit in LIMITS for name in names if name.lower() == limit), None)


def is_width(name: str) -> bool:
    return name in ("n", "d") or any(word in name.lower() for word in WIDTH_WORDS)


class Adapter:
    """A function; or an estimator, given as a class, an instance or a function that makes one."""

    def __init__(self, subject: Any, settings: dict[str, Any]) -> None:
        self.subject, self.settings = subject, settings
        kind = subject.func if isinstance(subject, partial) else subject
        self.is_instance = not inspect.isclass(kind) and any(hasattr(kind, m) for m in METHODS)
        self.is_function = not (inspect.isclass(kind) or self.is_instance)
        if self.is_function and not callable(subject):
            raise Trouble(NOT_LOADED, f"{subject!r:.60} is neither a function nor an estimator")
        if self.is_function and not inspect.signature(subject).parameters:
            self.subject, self.is_instance, self.is_function = subject(), True, False
        self.defaults = (
            dict(getattr(self.subject, "__dict__", {}))
            if self.is_instance
            else parameters(subject, 2 * self.is_function)
        )
        self.limit = limit_among(self.defaults.keys() - settings.keys())
        if self.is_function and not self.limit:
            unknown = [name for name in required(self.defaults) if name not in (*RATES, *settings)]
            self.limit = unknown[0] if unknown else None

    def arguments(self, defaults: dict[str, Any], features: int, epochs: int | None) -> dict:
        given: dict[str, Any] = {name: 1.0 for name in required(defaults) if name in RATES}
        given.update({name: features for name in required(defaults) if is_width(name)})
        given.update({name: 0 for name in SEEDS if defaults.get(name, 0) is None})
        limit = self.limit if defaults is self.defaults else limit_among(defaults)
        if limit and epochs:
            given[limit] = epochs
        return {**given, **self.settings} if defaults is self.defaults else given

    def estimator(self, features: int, epochs: int | None) -> Any:
        given = self.arguments(self.defaults, features, epochs)
        if not self.is_instance:
            return self.subject(**given)
        copy = deepcopy(self.subject)
        for name, value in given.items():
            setattr(copy, name, value)
        return copy

    def interface(self) -> Interface:
        if self.is_function:
            return Interface({"call": self.limit})
        model, routes = self.estimator(2, 1), dict[str, str | None]()
        for name in filter(partial(hasattr, model), METHODS):
            own = limit_among(parameters(getattr(model, name), 2))
            routes[name] = "epochs" if name in STEPWISE else own or self.limit
        if not routes:
            raise Trouble(NOT_LOADED, f"it has none of the methods {', '.join(METHODS)}")
        if "fit" in routes:
            routes.pop("train", None)
            if hasattr(model, "get_params"):
                routes["sparse"] = routes["fit"]
        # One that is told its width when it is made has its start from then, and may go on from it.
        sized = any(map(is_width, self.defaults)) and not hasattr(model, "get_params")
        return Interface(routes, not sized and not getattr(model, "warm_start", False))

    def shown(
        self, route: str, X: np.ndarray, y: np.ndarray, epochs: int | None, refit: bool
    ) -> Iterator[Found]:
        """Each θ that the subject lets us see."""
        features = X.shape[1]
        if self.is_function:
            result = self.subject(X, y, **self.arguments(self.defaults, features, epochs))
            states = islice(result, MOST_SHOWN) if inspect.isgenerator(result) else [result]
            yield from (weights(X, y, state) for state in states)
            return
        model = self.estimator(features, epochs)
        if route in STEPWISE:
            yield from stepwise(model, STEPS[route], X, y, epochs or 1)
            return
        method, points = getattr(model, "fit" if route == "sparse" else route), X
        if route == "sparse":
            from scipy.sparse import csr_matrix

            points = csr_matrix(X)
        given = self.arguments(parameters(method, 2), features, epochs)
        if refit:
            method(points.copy(), y.max() + y.min() - y, **given)
        result = method(points, y, **given)
        yield weights(X, y, *[result] * isinstance(result, tuple), model, result)


def learn_one(model: Any, X: np.ndarray, y: np.ndarray, row: int) -> None:
    model.learn_one(dict(enumerate(X[row].tolist())), bool(y[row] > 0))


def learn_many(model: Any, X: np.ndarray, y: np.ndarray, row: int) -> None:
    import pandas

    model.learn_many(pandas.DataFrame(X[row : row + 1]), pandas.Series(y[row : row + 1] > 0))


def partial_fit(model: Any, X: np.ndarray, y: np.ndarray, row: int) -> None:
    given = {"classes": np.unique(y)} if "classes" in parameters(model.partial_fit) else {}
    model.partial_fit(X[row : row + 1], y[row : row + 1], **given)


STEPS = {step.__name__: step for step in (learn_one, learn_many, partial_fit)}


def stepwise(
    model: Any, step: Callable[..., None], X: np.ndarray, y: np.ndarray, epochs: int
) -> Iterator[Found]:
    """Give it the rows in turn, one a call, until an epoch changes nothing."""
    last = None
    for _ in range(epochs):
        changed = False
        for row in range(len(y)):
            step(model, X, y, row)
            if (found := weights(X, y, model)) != last:
                last, changed = found, True
                yield found
        if not changed:
            return
