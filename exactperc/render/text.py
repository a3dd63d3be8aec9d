"""Blocks as plain text. No number is ever cut or wrapped."""
from textwrap import fill
from typing import Iterable

from .blocks import Block, Facts, Paragraph


def printable(text: str) -> str:
    """Control characters in users' text must not reach a terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def lines(block: Block) -> list[str]:
    if isinstance(block, Paragraph):
        return [fill(printable(block.text), 100, break_long_words=False, break_on_hyphens=False)]
    if isinstance(block, Facts):
        width = max(len(name) for name, _ in block.pairs)
        return [printable(f"  {name:{width}}  {value}") for name, value in block.pairs]
    rows = [[printable(cell) for cell in row] for row in (block.header, *block.rows)]
    widths = [max(map(len, column)) for column in zip(*rows)]
    return ["  " + "  ".join(map(str.rjust, row, widths)).rstrip() for row in rows]


def document(blocks: Iterable[Block]) -> str:
    return "\n\n".join("\n".join(lines(block)) for block in blocks)
