"""Testing other people's perceptrons against the exact one.

The names are imported on first use, so that a subject's own process starts quickly.
"""
from importlib import import_module
from typing import TYPE_CHECKING, Any

_HOMES = {
    "Command": "runners",
    "Finding": "finding",
    "assert_perceptron": "checks",
    "compare": "comparing",
    "examine": "checks",
    "float_safe": "strategies",
    "inseparable": "strategies",
    "parametrize_with_checks": "checks",
    "separable": "strategies",
    "tie_forcing": "strategies",
    "vectors": "suite",
}
__all__ = sorted(_HOMES)

if TYPE_CHECKING:
    from .checks import assert_perceptron, examine, parametrize_with_checks  # noqa: F401
    from .comparing import compare  # noqa: F401
    from .finding import Finding  # noqa: F401
    from .runners import Command  # noqa: F401
    from .strategies import float_safe, inseparable, separable, tie_forcing  # noqa: F401
    from .suite import vectors  # noqa: F401


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)
