"""Results as documents for people: `describe` makes blocks, and each format prints blocks."""
from importlib import import_module
from typing import Any

from ..checker.errors import BadInput
from .descriptions import describe

DOCUMENTS = ("text", "markdown", "latex", "html")


def export(subject: Any, format: str = "text", **options: Any) -> str:
    """A result as a document in the named format."""
    if format not in DOCUMENTS:
        raise BadInput(f"there is no format {format!r}; choose from {', '.join(DOCUMENTS)}")
    return import_module(f".{format}", __name__).document(describe(subject, **options))


def as_text(subject: Any, **options: Any) -> str:
    return export(subject, "text", **options)


def as_html(subject: Any, **options: Any) -> str:
    return export(subject, "html", **options)
