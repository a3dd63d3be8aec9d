"""The parts of a document. Their strings are plain text, which each format escapes."""
from dataclasses import dataclass
from typing import Callable, NamedTuple, Sequence


@dataclass(frozen=True)
class Math:
    """Mathematics: inline within a text, or displayed when it stands as a block of its own.

    Without `latex`, the LaTeX is derived from the text, as for Math("‖θₖ‖² ≤ 2/9"). A given `latex`
    is printed as it is, so it must never hold users' text unescaped.
    """

    text: str
    latex: str | None = None


Text = str | Math | Sequence[str | Math]  # such as ["Then ", Math("b > 0"), "."]


class Heading(NamedTuple):
    text: Text
    level: int = 1  # 1 to 3


class Paragraph(NamedTuple):
    text: Text


class Facts(NamedTuple):
    """Names, each with its value."""

    pairs: Sequence[tuple[Text, Text]]


class Table(NamedTuple):
    header: Sequence[Text]
    rows: Sequence[Sequence[Text]]
    align: str = ""  # "l" or "r" for each column; those left out go to the right

    @property
    def sides(self) -> str:
        return self.align.ljust(len(self.header), "r")


class Code(NamedTuple):
    """Lines that keep their spacing."""

    text: str
    language: str = ""


Block = Heading | Paragraph | Math | Facts | Table | Code


def prose(sentences: str) -> Paragraph:
    """Our own words, with mathematics between dollars. Never give it users' text."""
    pieces = sentences.split("$")
    return Paragraph([Math(piece) if place % 2 else piece for place, piece in enumerate(pieces)])


def parts_of(text: Text) -> Sequence[str | Math]:
    return [text] if isinstance(text, (str, Math)) else text


def printable(text: str) -> str:
    """Control characters in users' text must reach neither a terminal nor a document."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def sentence(name: Text, value: Text) -> list[str | Math]:
    """A fact on one line: an equation if it gives a symbol its number, otherwise "name: value"."""
    first, *rest = parts_of(value) or [""]
    if isinstance(name, Math) and isinstance(first, Math) and not (name.latex or first.latex):
        return [Math(f"{name.text} {'= ' * (not first.text.startswith('≈'))}{first.text}"), *rest]
    return [*parts_of(name), ": ", first, *rest]


def code_lines(block: Code) -> list[str]:
    return [printable(line.expandtabs(4)) for line in block.text.rstrip("\n").split("\n")]


def joined(text: Text, words: Callable[[str], str], math: Callable[[Math], str]) -> str:
    """A text in one format, given how that format writes words and mathematics."""
    parts = parts_of(text)
    return "".join(math(p) if isinstance(p, Math) else words(printable(p)) for p in parts)


def plain(text: Text) -> str:
    return joined(text, str, lambda math: printable(math.text))
