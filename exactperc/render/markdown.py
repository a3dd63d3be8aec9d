"""Blocks as Markdown, with pipe tables and with mathematics between dollars."""
import re
from typing import Iterable

from .blocks import Block, Code, Facts, Heading, Math, Paragraph, Text, code_lines, joined, sentence
from .symbols import latex_of

# Markup, and whatever would make an automatic link, an emoji or a smart dash.
MARKUP = re.compile(r"[\\`*_\[\]{}|$#~^@]|:(?=\S)|(?<=www)\.|(?<=-)-")
ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
LIST_MARKER = re.compile(r"^[0-9]+(?=[.)](?: |$))|^(?=[-+=:])")


def escape(words: str) -> str:
    return MARKUP.sub(r"\\\g<0>", words).translate(ENTITIES)


def formula(math: Math) -> str:
    """No <, > or | is left for Markdown to read as a tag or as the edge of a cell."""
    source = " ".join(latex_of(math).split())
    for sign, name in ("<", "lt"), (">", "gt"), (r"\|", "Vert"), ("|", "vert"):
        source = re.sub(re.escape(sign) + " ?", rf"\\{name} ", source)
    return source.strip()


def inline(text: Text) -> str:
    return joined(text, escape, lambda math: f"${formula(math)}$").strip()


def opening(text: Text) -> str:
    """Text at the start of a line, where "1." or "-" would open a list."""
    return LIST_MARKER.sub(r"\g<0>\\", inline(text), count=1)


def row(cells: Iterable[Text]) -> str:
    return f"| {' | '.join(map(inline, cells))} |"


def lines(block: Block) -> list[str]:
    if isinstance(block, Heading):
        return [f"{'#' * (block.level + 1)} {inline(block.text)}"]
    if isinstance(block, Paragraph):
        return [opening(block.text)]
    if isinstance(block, Math):
        return ["$$", formula(block), "$$"]
    if isinstance(block, Code):
        fence = "`" + max(["``", *re.findall("`+", block.text)], key=len)
        return [fence + block.language, *code_lines(block), fence]
    if isinstance(block, Facts):
        return [f"- {opening(sentence(*pair))}" for pair in block.pairs]
    rule = "".join(":---|" if side == "l" else "---:|" for side in block.sides)
    return [row(block.header), f"|{rule}", *map(row, block.rows)]


def document(blocks: Iterable[Block]) -> str:
    return "\n\n".join("\n".join(lines(block)) for block in blocks)
