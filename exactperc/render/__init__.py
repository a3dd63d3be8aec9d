"""Results as documents for people: `describe` makes blocks, and each format prints blocks.

The scripts for other provers are made from certificates instead, and hold nothing but numbers.
"""
from importlib import import_module
from os import PathLike
from typing import Any

from ..checker.certificates import Certificate
from ..checker.errors import BadInput
from .descriptions import describe

DOCUMENTS, PROVERS = ("text", "markdown", "latex", "html"), ("smtlib", "coq")


def certificate_of(subject: Any) -> Certificate:
    if getattr(getattr(subject, "rule", None), "has_kernel", False):
        raise BadInput("a run with a kernel cannot be exported to a prover; choose a document")
    if not isinstance(found := getattr(subject, "certificate", subject), Certificate):
        raise BadInput("only a certificate about data can go to a prover; choose a document")
    return found


def export(subject: Any, format: str = "text", **options: Any) -> str:
    """A result, trace, certificate or saved file as text, markdown, latex, html, smtlib or coq.

    Files and bare certificates go to the checker first, and raise Rejected if it refuses them.
    """
    if format not in (names := DOCUMENTS + PROVERS):
        raise BadInput(f"there is no format {format!r}; choose from {', '.join(names)}")
    if isinstance(subject, (str, PathLike, dict, Certificate)):
        from .saved import verified

        subject = verified(subject)
        options = {} if isinstance(subject, Certificate) else options  # only traces take any
    writer = import_module(f".{format}", __name__)
    if format in PROVERS:
        return writer.script(certificate_of(subject))
    return writer.document(describe(subject, **options))


def as_text(subject: Any, **options: Any) -> str:
    return export(subject, "text", **options)


def as_html(subject: Any, **options: Any) -> str:
    return export(subject, "html", **options)
