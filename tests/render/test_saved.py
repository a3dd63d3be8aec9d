"""Saved files are rendered, and only once the checker has accepted them."""
import json
from dataclasses import replace

import pytest

import exactperc as ep
from exactperc.render import export
from tests.checker.mutations import stored


def body(document):
    """All but the line on what was read."""
    return document.split("\n", 1)[1]


@pytest.mark.parametrize(
    "data, rule",
    [
        ("example-2.1", {}),
        ("example-2.1", {"form": "batch", "rate": "1/2"}),
        ("example-2.1", {"picks": [2, 3], "form": "dual"}),
        ("xor", {"order": "stay"}),
        ("xor", {"degree": 2}),
        ("or", {"order": "random", "seed": 4, "start": "1,2,3"}),
    ],
)
def test_a_saved_trace_reads_like_the_run(tmp_path, data, rule):
    trace = ep.run(data, **rule)
    trace.save(tmp_path / "trace")
    assert body(export(tmp_path / "trace", "markdown")) == body(export(trace, "markdown"))


@pytest.mark.parametrize("command", ["separate", "margin", "novikoff", "hulls", "threshold", "run"])
@pytest.mark.parametrize("data", ["xor", "example-2.1"])
def test_every_saved_file_exports(cli, tmp_path, command, data):
    saved = tmp_path / "saved"
    assert cli(command, data, "-o", saved).status == 0
    for ending, mark in ("tex", "\\begin{document}"), ("smt2", "(check-sat)"), ("v", "Theorem"):
        target = tmp_path / f"out.{ending}"
        assert cli("export", saved, "-o", target, "--json").json == {"files": [str(target)]}
        assert mark in target.read_text(encoding="utf-8")
    assert cli("export", "-", stdin=saved.read_text()).out == export(saved) + "\n"


@pytest.mark.parametrize(
    "result, line, change",
    [
        (lambda: ep.separate("and"), 0, {"b": "7"}),
        (lambda: ep.run("and"), 0, {"b": "7"}),
        (lambda: ep.run("and"), 2, {"row": "x"}),
        (lambda: ep.run("and"), -1, {"w": ["0", "0"]}),
    ],
)
def test_a_false_file_is_not_shown(cli, tmp_path, result, line, change):
    lines = stored(result())
    lines[line].update(change)
    (tmp_path / "false").write_text("\n".join(map(json.dumps, lines)))
    ran = cli("export", tmp_path / "false", "-o", tmp_path / "out.tex")
    assert (ran.status, ran.out) == (1, "") and not (tmp_path / "out.tex").exists()


def test_a_false_certificate_in_memory_is_not_shown():
    with pytest.raises(ep.Rejected, match="row 1"):
        export(replace(ep.separate("and").certificate, b=7), "smtlib")


def test_the_input_is_not_overwritten_and_must_exist(cli, tmp_path):
    ep.separate("and").save(saved := tmp_path / "saved")
    assert cli("export", saved, "-o", saved).status == cli("export", tmp_path / "no").status == 2
    assert ep.check(saved)
