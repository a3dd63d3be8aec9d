"""Blocks as HTML."""
from html import escape
from typing import Iterable

from .blocks import Block, Facts, Paragraph


def row(tag: str, cells: Iterable[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"


def element(block: Block) -> str:
    if isinstance(block, Paragraph):
        return f"<p>{escape(block.text)}</p>"
    if isinstance(block, Facts):
        return "<table>" + "".join(row("td", pair) for pair in block.pairs) + "</table>"
    body = "".join(row("td", cells) for cells in block.rows)
    return f"<table>{row('th', block.header)}{body}</table>"


def fragment(blocks: Iterable[Block]) -> str:
    return "\n".join(map(element, blocks))
