"""Blocks as a LaTeX document, whose body needs only amsmath, array and longtable."""
import re
from typing import Iterable, Sequence

from .blocks import (
    Block,
    Code,
    Facts,
    Heading,
    Math,
    Paragraph,
    Table,
    Text,
    code_lines,
    joined,
    plain,
    sentence,
)
from .symbols import LOWERED, RAISED, SYMBOLS, formula, latex_of

LINE = 88  # about how many characters fill a line
PREAMBLE = r"""\documentclass{article}
\usepackage[margin=2.5cm]{geometry}
\usepackage{amsmath,array,iftex,longtable}
\ifPDFTeX\usepackage[T1]{fontenc}\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}\fi
\setlength{\parindent}{0pt}\setlength{\parskip}{1ex}\sloppy"""
# pdfTeX shows the code of a character that it has no font for. Other engines get the character.
FALLBACK = (
    r"\ifPDFTeX\ifcsname u8:\detokenize{%s}\endcsname\else"
    r"\DeclareUnicodeCharacter{%04X}{[U+%04X]}\fi\fi"
)
NAMED = '\\backslash ~asciitilde ^asciicircum <less >greater |bar `asciigrave "quotedbl'
RESERVED = {entry[0]: rf"\text{entry[1:]}{{}}" for entry in NAMED.split()}
RESERVED.update({c: "\\" + c for c in "#$%&_{}"})
RESERVED.update({c: f"{{{c}}}" for c in "[]*"})  # or the end of the row above would read them
SPECIAL = re.compile(
    rf"(?P<math>(?:[{''.join(SYMBOLS)}]|{LOWERED}|{RAISED})+)"
    rf"|(?P<ligature>[-',])(?=(?P=ligature))|[{re.escape(''.join(RESERVED))}]"
)
LONG_WORD = re.compile(r"(\S{40,})")


def special(match: re.Match[str]) -> str:
    if match["math"]:  # each script gets a base of its own, as TeX allows only one of a kind
        pieces = re.findall(rf"{LOWERED}|{RAISED}|.", match["math"])
        return "$%s$" % "".join((SYMBOLS.get(p) or "{}" + formula(p)) for p in pieces).strip()
    return f"{match[0]}{{}}" if match["ligature"] else RESERVED[match[0]]


def escape(words: str) -> str:
    """Text that stays text. An unbroken run, such as a long number, may break across lines."""
    written = []
    for place, part in enumerate(LONG_WORD.split(words)):
        pieces = re.findall(".{1,8}", part) if place % 2 else [part]
        written.append("\\allowbreak{}%\n".join(SPECIAL.sub(special, piece) for piece in pieces))
    return "".join(written)


def breakable(math: Math) -> str:
    source = latex_of(math)
    if len(math.text) <= LINE // 2:
        return f"${source}$"
    return "$%s$" % re.sub(r"(?<!\\),|[0-9]{8}(?=[0-9]{16})", "\\g<0>\\\\allowbreak\n", source)


def inline(text: Text) -> str:
    return joined(text, escape, breakable)


def columns(rows: Sequence[Sequence[Text]], sides: str) -> str:
    """Columns take their own width while the line has room, and the wide ones share the rest."""
    widths = [max(len(plain(cell)) for cell in column) + 2 for column in zip(*rows)]
    most = max(widths)
    while sum(min(width, most) for width in widths) > LINE and most > 6:
        most = min(most - 1, LINE)
    ragged = {"l": "raggedright", "r": "raggedleft"}
    return "".join(
        side
        if width <= most
        else rf">{{\{ragged[side]}\arraybackslash}}p{{{(most - 3) / LINE:.2f}\linewidth}}"
        for width, side in zip(widths, sides)
    )


def table(block: Table) -> list[str]:
    head, *body = (" & ".join(map(inline, row)) + r" \\" for row in (block.header, *block.rows))
    opening = rf"\begin{{longtable}}{{{columns([block.header, *block.rows], block.sides)}}}"
    spacing = r"{\renewcommand{\arraystretch}{1.35}"
    return [spacing, opening, head + r" \hline \endhead", *body, r"\end{longtable}}"]


def lines(block: Block) -> list[str]:
    if isinstance(block, Heading):
        return [rf"\{'sub' * (block.level - 1)}section*{{{inline(block.text)}}}"]
    if isinstance(block, Paragraph):
        return [inline(block.text)]
    if isinstance(block, Math) and len(block.text) <= LINE:
        return [rf"\[ {latex_of(block)} \]"]
    if isinstance(block, Math):
        return [r"\begin{center}", breakable(block), r"\end{center}"]
    if isinstance(block, Code):  # not verbatim, which its own text could end
        kept = (re.sub("(?<![^ ]) ", "~", escape(line)) for line in code_lines(block))
        body = "\\\\\n".join(r"\mbox{}" + line for line in kept)
        return [r"\begin{quote}\ttfamily\small\raggedright", body, r"\end{quote}"]
    if isinstance(block, Facts):
        items = "\\\\[2pt]\n".join(inline(sentence(*pair)) for pair in block.pairs)
        return [r"\begin{quote}\raggedright", items, r"\end{quote}"]
    return table(block)


def document(blocks: Iterable[Block]) -> str:
    body = "\n\n".join("\n".join(lines(block)) for block in blocks)
    fallbacks = [FALLBACK % (c, ord(c), ord(c)) for c in sorted(set(body)) if not c.isascii()]
    return "\n".join([PREAMBLE, *fallbacks, r"\begin{document}", "", body, "", r"\end{document}"])
