"""The parts of a document. Their strings are plain text, which each format escapes."""
from typing import NamedTuple, Sequence


class Paragraph(NamedTuple):
    text: str


class Facts(NamedTuple):
    """Names, each with its value."""

    pairs: Sequence[tuple[str, str]]


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


Block = Paragraph | Facts | Table
