"""Blocks as plain text. No number is ever cut or wrapped."""
from textwrap import fill
from typing import Iterable

from .blocks import Block, Code, Facts, Heading, Math, Paragraph, Table, code_lines, joined, plain

TIE = "\N{NO-BREAK SPACE}"  # not printable, so it is in no one's text
WIDTH = 100


def wrapped(block: Paragraph) -> str:
    """Short formulas stay on one line."""

    def tied(math: Math) -> str:
        return plain(math).replace(" ", TIE) if len(math.text) < WIDTH // 2 else plain(math)

    words = joined(block.text, str, tied)
    return fill(words, WIDTH, break_long_words=False, break_on_hyphens=False).replace(TIE, " ")


def table(block: Table) -> list[str]:
    rows = [[plain(cell) for cell in row] for row in (block.header, *block.rows)]
    widths = [max(map(len, column)) for column in zip(*rows)]
    pads = [str.ljust if side == "l" else str.rjust for side in block.sides]
    padded = ([pad(*cell) for pad, cell in zip(pads, zip(row, widths))] for row in rows)
    return ["  " + "  ".join(row).rstrip() for row in padded]


def lines(block: Block) -> list[str]:
    if isinstance(block, Heading):
        return [title := plain(block.text), ("=" if block.level == 1 else "-") * len(title)]
    if isinstance(block, Paragraph):
        return [wrapped(block)]
    if isinstance(block, Math):
        return ["    " + plain(block)]
    if isinstance(block, Code):
        return [f"    {line}".rstrip() for line in code_lines(block)]
    if isinstance(block, Facts):
        width = max((len(plain(name)) for name, _ in block.pairs), default=0)
        return [f"  {plain(name):{width}}  {plain(value)}" for name, value in block.pairs]
    return table(block)


def document(blocks: Iterable[Block]) -> str:
    return "\n\n".join("\n".join(lines(block)) for block in blocks)
