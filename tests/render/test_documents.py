"""Each format prints every result, and leaves users' text as text."""
import re
import shutil
import subprocess
from fractions import Fraction
from html import unescape

import commonmark  # which comes with rich
import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactperc as ep
from exactperc.geometry.hulls import hulls
from exactperc.geometry.threshold import threshold
from exactperc.perceptron.moves import moves
from exactperc.render import export, html, latex, markdown, text
from exactperc.render.blocks import Code, Facts, Heading, Math, Paragraph, Table
from exactperc.render.descriptions import describe
from exactperc.render.numbers import datum, linear
from exactperc.render.symbols import formula

LABELS = ["<b>", "$x_1$", "50%", r"\end{document}", "a|b", "[x](y)", "*a*", "&amp;", "--", "#~^{"]
TYPED = st.text([*"ab1 .)-+=:*_`[]<>&#$|\\!~"], min_size=1, max_size=10).map(str.strip).filter(len)


def everywhere(words):
    yield from (Heading(words), Paragraph(words), Facts([(words, words), (words, words)]))
    yield from (Table([words], [[words], [words]]), Code(words))


def subjects():
    huge = ep.Dataset([["1e400", "1/3"], ["-1e-400", 7], [5, 5]], [1, -1, 1])
    for data in "example-2.1", "xor", "parity:8", "majority:3", huge:
        yield from (hulls(data), threshold(data), ep.novikoff(data, epochs=9))
        yield from (ep.run(data, epochs=3), ep.margin(data, bias=False), hulls(data).certificate)
    yield from (ep.run("and", form="dual"), ep.run("or", form="batch"), ep.reachable("example-2.1"))
    yield from (ep.novikoff("or", start="1,2,3").certificate, moves("0,1,-2", "1,0", 1))


def test_xor_reads_as_a_person_would_write_it(cli):
    words = " ".join(cli("separate", "xor").out.split())
    for line in "−b > 0 1", "w₂ + b > 0 1", "w₁ + b > 0 1", "−w₁ − w₂ − b > 0 1", "leaves 0 > 0":
        assert line in words
    assert "(−b) + (w₂ + b) + (w₁ + b) + (−w₁ − w₂ − b) > 0" in words
    assert "$-w_{1} - w_{2} - b > 0$" in cli("separate", "xor", "--format", "latex").out
    assert r"$0 \gt 0$" in cli("separate", "xor", "--format", "markdown").out


def test_one_format_at_a_time(cli):
    assert cli("run", "xor", "--format", "latex", "--json").status == 2
    with pytest.raises(ep.BadInput, match="markdown"):
        export(ep.run("xor"), "word")


@pytest.mark.parametrize(
    "source, written",
    [
        ("‖θₖ‖² ≤ 2/9", r"\lVert \theta _{k}\rVert ^{2} \le \tfrac{2}{9}"),
        ("w₁₂ − 1.5e+400", r"w_{12} - 1.5\times 10^{400}"),
        ("sign(x)√k", r"\operatorname{sign}(x)\sqrt{k}"),
        ("a$%", r"a\$\%"),
    ],
)
def test_formulas_become_latex(source, written):
    assert formula(source) == written


def test_sums_and_data_are_written_plainly():
    terms = [(Fraction(-1), "a"), (Fraction(0), "c"), (Fraction(1, 2), "d"), (Fraction(-1), "")]
    assert (linear(terms), linear(terms[1:2])) == ("−a + (1/2)d − 1", "0")
    numbers = Fraction(51, 10), Fraction(1, 3), Fraction(100), Fraction(10) ** 400
    assert [*map(datum, numbers)] == ["5.1", "1/3", "100", "1e+400"]


@given(TYPED | st.sampled_from(LABELS))
def test_markdown_keeps_text_as_text(words):
    for block, tags in (Paragraph(words), "p"), (Heading(words), "h2"), (Code(words), "pre code"):
        page = commonmark.commonmark(markdown.document([block]))
        assert re.findall(r"<(\w+)", page) == tags.split()
        assert unescape(re.sub("<[^>]*>", "", page)).strip() == words


def test_markdown_cells_and_dollars_stay_whole():
    row = markdown.document([Table(["a", "b"], [["x|$y$", Math("|a| < b")]])]).splitlines()[-1]
    assert row == r"| x\|\$y\$ | $\vert a\vert \lt b$ |"


@given(TYPED | st.sampled_from(LABELS))
def test_html_keeps_text_as_text(words):
    shown = unescape(re.sub("<[^>]*>", "", html.document(everywhere(words))))
    assert shown.replace("\n", "") == words * 10


@pytest.mark.parametrize("writer", [text, markdown, latex, html])
def test_control_characters_never_get_through(writer):
    assert not {"\x1b", "\r", "\u202e"} & set(writer.document(everywhere("\x1b[2J\r\u202e")))


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_every_result_prints(format):
    assert all(len(export(subject, format)) > 100 for subject in subjects())


@pytest.mark.skipif(not all(map(shutil.which, ["pdflatex", "pdftotext"])), reason="no pdflatex")
def test_latex_compiles_and_keeps_text_as_text(tmp_path):
    blocks = [block for subject in subjects() for block in describe(subject)]
    blocks += [
        block for words in [*LABELS, "花 é Ж x²₁²", "7" * 9000] for block in everywhere(words)
    ]
    (tmp_path / "all.tex").write_text(latex.document(blocks), encoding="utf-8")
    for command in "pdflatex -interaction=nonstopmode -halt-on-error all.tex", "pdftotext all.pdf":
        subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    printed = (tmp_path / "all.txt").read_text(encoding="utf-8")
    assert all(printed.count(words) >= 10 for words in [*LABELS, "[U+82B1]"])
