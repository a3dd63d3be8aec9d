"""Exact-arithmetic proof checking for the perceptron.

Floats may search for an answer; only `exactperc.checker` accepts one. The public names are
imported on first use, so that the checker runs where NumPy is not installed.
"""
from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

_HOMES = {
    "BadInput": "checker.errors",
    "Dataset": "data.dataset",
    "Rejected": "checker.errors",
    "Rule": "perceptron.rule",
    "Trace": "perceptron.trace",
    "Undecided": "checker.errors",
    "boolean": "data.boolean",
    "check": "data.checking",
    "export": "render",
    "hulls": "geometry.hulls",
    "load": "data.loading",
    "margin": "geometry.margin",
    "moves": "perceptron.moves",
    "novikoff": "perceptron.novikoff",
    "plot": "render.pictures",
    "prove": "claims.proving",
    "reachable": "perceptron.reachable",
    "report": "render.report",
    "run": "perceptron.run",
    "separate": "geometry.separability",
    "separate_classes": "geometry.pairs",
    "threshold": "geometry.threshold",
}
__all__ = sorted(_HOMES)

if TYPE_CHECKING:
    from .checker.errors import BadInput, Rejected, Undecided
    from .claims.proving import prove
    from .data.boolean import boolean
    from .data.checking import check
    from .data.dataset import Dataset
    from .data.loading import load
    from .geometry.hulls import hulls
    from .geometry.margin import margin
    from .geometry.pairs import separate_classes
    from .geometry.separability import separate
    from .geometry.threshold import threshold
    from .perceptron.moves import moves
    from .perceptron.novikoff import novikoff
    from .perceptron.reachable import reachable
    from .perceptron.rule import Rule
    from .perceptron.run import run
    from .perceptron.trace import Trace
    from .render import export
    from .render.pictures import plot
    from .render.report import report


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module(f".{_HOMES[name]}", __name__), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
