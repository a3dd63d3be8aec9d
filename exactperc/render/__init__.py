"""Results as documents for people: `describe` makes blocks, and each format prints blocks."""
from typing import Any

from . import html, text
from .descriptions import describe


def as_text(subject: Any, **options: Any) -> str:
    return text.document(describe(subject, **options))


def as_html(subject: Any, **options: Any) -> str:
    return html.fragment(describe(subject, **options))
