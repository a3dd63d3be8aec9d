import re

import pytest

import exactperc as ep
from exactperc.render.report import report


def verdict(page):
    return re.search(r'class="verdict[^>]*>(.*?)<', page)[1]


def test_a_separable_page_has_every_part_and_needs_no_network():
    page = report("example-2.1")
    assert re.fullmatch(r"Yes\..* 117\..* converges after 7 updates\.", verdict(page))
    assert all(part in page for part in ("The proof", "2/9", "The run", "squared distance"))
    links = re.findall(r'(?:src|href)="(.{5})', page)
    assert links == ["data:"] * 3 and "<script" not in page


def test_an_inseparable_page_says_why():
    page = report("xor")
    assert verdict(page).startswith("No.") and "0 &gt; 0" in page and "period of 4" in page


def test_the_verdict_is_about_the_rule_that_was_asked_for():
    assert "stopped, unfinished" in verdict(report("example-2.1", epochs=1))
    origin = ep.Dataset([0], [1])
    assert verdict(report(origin, bias=False)).startswith("No.")
    assert verdict(report(origin, bias=False, tie="positive")).startswith("Yes, after 0")
    with pytest.raises(ep.BadInput, match="kernel"):
        report("xor", degree=2)


def test_users_text_stays_text_and_the_input_is_kept(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = tmp_path / "a&b.csv"
    source.write_text("x,<i>\n1,<b>\n2,$x_1$ 50%\n")
    assert cli("report", source, "--json").json == {"files": ["report.html"]}
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "<b>" not in page and "<i>" not in page and "&lt;b&gt;" in page and "a&amp;b.csv" in page
    assert cli("report", source, "-o", source).status == 2 and source.read_text().startswith("x,")
