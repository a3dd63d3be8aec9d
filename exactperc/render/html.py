"""Blocks as HTML."""
from html import escape
from typing import Iterable

from .blocks import Block, Code, Facts, Heading, Math, Paragraph, Text, code_lines, joined, plain

SIDES = {"l": ' style="text-align: left"', "r": ""}


def inline(text: Text) -> str:
    return joined(text, escape, lambda math: f'<span class="math">{escape(plain(math))}</span>')


def row(tag: str, cells: Iterable[Text], sides: str) -> str:
    inner = (f"<{tag}{SIDES[side]}>{inline(cell)}</{tag}>" for cell, side in zip(cells, sides))
    return f"<tr>{''.join(inner)}</tr>"


def element(block: Block) -> str:
    if isinstance(block, Heading):
        return f"<h{block.level + 1}>{inline(block.text)}</h{block.level + 1}>"
    if isinstance(block, Paragraph):
        return f"<p>{inline(block.text)}</p>"
    if isinstance(block, Math):
        return f'<p style="text-align: center">{inline(block)}</p>'
    if isinstance(block, Code):
        return "<pre>" + escape("\n".join(code_lines(block))) + "</pre>"
    if isinstance(block, Facts):
        return f'<table class="facts">{"".join(row("td", p, "ll") for p in block.pairs)}</table>'
    body = "".join(row("td", cells, block.sides) for cells in block.rows)
    return f"<table>{row('th', block.header, block.sides)}{body}</table>"


def document(blocks: Iterable[Block]) -> str:
    """A fragment, for a notebook or a page. MathJax is told to leave users' dollars alone."""
    body = "\n".join(map(element, blocks))
    return f'<div class="tex2jax_ignore mathjax_ignore">\n{body}\n</div>'
