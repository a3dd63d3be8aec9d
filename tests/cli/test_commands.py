import json
import os
import pty
import signal
import subprocess
import sys

import pytest

import exactperc as ep
from exactperc.data.saving import writing

BOOK = "3,3,1\n4,3,1\n1,1,-1\n"
COMMAND = [sys.executable, "-m", "exactperc"]
ENDLESS = ["run", "xor", "--order", "random", "--rate", "1 + 0*k", "--epochs", "100000000"]


@pytest.mark.parametrize(
    "arguments, expected",
    [
        ("run example-2.1", dict(outcome="converged", updates=7, epochs=6, w=["1", "1"], b="-3")),
        ("run example-2.1 --form dual --rate 1/2", dict(alpha=["1", "0", "5/2"], b="-3/2")),
        ("run example-2.1 --start -1,0,-1/2 --max-updates 99", dict(outcome="converged")),
        ("run xor --order stay", dict(outcome="cycle", lead_in=8, period=12)),
        ("run xor --order random --epochs 3", dict(outcome="limit", separable=False)),
        ("run and --no-bias", dict(outcome="cycle", b="0")),
        ("separate xor", dict(weights=dict.fromkeys("1234", "1"), point=["1/2", "1/2"])),
        ("margin example-2.1", dict(gamma_squared="2/9", radius_squared="26", bound="117")),
        ("margin xor", dict(separable=False, gamma_squared="0", bound=None)),
        ("novikoff example-2.1", dict(bound="117", updates=7, holds=True)),
        ("novikoff example-2.1 --start 5,6,0", dict(bound="2817/26", textbook_bound="117")),
    ],
)
def test_json_and_saved_evidence(cli, tmp_path, arguments, expected):
    ran = cli(*arguments.split(), "--json", "-o", tmp_path / "saved")
    assert (ran.status, ran.err) == (0, "")
    assert {name: ran.json[name] for name in expected} == expected
    assert cli(*arguments.split()).status == 0
    checked = cli("check", tmp_path / "saved", "--data", arguments.split()[1], "--json")
    assert (checked.status, checked.json["valid"]) == (0, True)
    other = cli("check", tmp_path / "saved", "--data", "or", "--json")
    assert (other.status, other.json["valid"]) == (1, False)


def test_a_slow_run_is_undecided(cli):
    ran = cli("run", "example-2.1", "--epochs", 2, "--json")
    assert (ran.status, ran.json["outcome"], ran.json["bound"]) == (3, "limit", "117")


def test_printed_results(cli):
    table = [line.split() for line in cli("run", "example-2.1").out.splitlines()]
    assert "7 5 3 -2 (1, 1) -3 0".split() in table
    assert "2/9 ≈ 0.222222" in cli("novikoff", "example-2.1").out
    assert "at least 4, at most 11" in cli("reachable", "example-2.1").out


@pytest.mark.parametrize(
    "content, arguments, cause",
    [
        ("1,2,1\n3,4,-1\n5,1\n", "", "3"),
        ("1,2,1\n3,NaN,-1\n", "", "column 2"),
        ("1,a\n2,b\n3,c\n", "", "--positive"),
        ("", "", "no "),
        (BOOK, "--rate 0", "must be positive"),
        (BOOK, "--rate -1/2", "must be positive"),
        (BOOK, "--order backwards", "'cyclic'"),
        (BOOK, "--speed 2", "--speed"),
    ],
)
def test_bad_input_gets_one_line(cli, content, arguments, cause):
    ran = cli("run", "-", *arguments.split(), stdin=content)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert cause in ran.err
    assert cause in cli("run", "-", "--json", *arguments.split(), stdin=content).json["error"]


@pytest.mark.parametrize(
    "content, gamma_squared",
    [("1,1\n2,1\n", "2"), ("1,-1\n", "2"), (BOOK * 2, "2/9"), ("0,1,1\n0,-1,-1\n", "1")],
    ids=["positives only", "negatives only", "duplicates", "a constant column"],
)
def test_unusual_data_is_valid(cli, content, gamma_squared):
    ran = cli("novikoff", "-", "--json", stdin=content)
    assert (ran.status, ran.json["gamma_squared"], ran.json["holds"]) == (0, gamma_squared, True)


@pytest.mark.parametrize(
    "content",
    [
        "",
        "[]",
        "{",
        '{"a": 1, "a": 2}',
        '{"format": "exactperc-trace", "version": 2}',
        "[" * 10**5,
    ],
    ids=["empty", "list", "cut", "duplicate key", "later version", "deep"],
)
def test_a_file_that_is_no_certificate_is_bad_input(cli, tmp_path, content):
    (tmp_path / "file").write_text(content)
    ran = cli("check", tmp_path / "file", "--json")
    assert (ran.status, ran.json["valid"]) == (2, False)


def test_a_reformatted_certificate_is_still_valid(cli):
    (stored,) = ep.margin("and").documents()
    content = "\ufeff" + json.dumps(stored, indent=2, sort_keys=True).replace("\n", "\r\n")
    assert cli("check", "-", stdin=content).status == 0


def test_output_never_replaces_the_input(cli, tmp_path):
    (tmp_path / "data.csv").write_text(BOOK)
    (tmp_path / "link.csv").symlink_to(tmp_path / "data.csv")
    assert cli("run", tmp_path / "data.csv", "-o", tmp_path / "link.csv").status == 2
    with pytest.raises(ep.BadInput, match="is an input"):
        ep.margin(tmp_path / "data.csv").save(tmp_path / "data.csv")
    assert (tmp_path / "data.csv").read_text() == BOOK
    assert cli("run", "xor", "-o", tmp_path / "missing" / "trace").status == 2


def test_an_interrupted_write_leaves_the_old_file(tmp_path):
    (tmp_path / "old").write_text("kept")
    with pytest.raises(KeyboardInterrupt), writing(tmp_path / "old") as file:
        file.write("half")
        raise KeyboardInterrupt
    assert [path.read_text() for path in tmp_path.iterdir()] == ["kept"]


def test_a_terminal_gets_a_progress_bar_and_ctrl_c_is_quiet():
    screen, terminal = pty.openpty()
    process = subprocess.Popen(
        COMMAND + ENDLESS,
        stderr=terminal,
        env={**os.environ, "TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(terminal)
    shown = b""
    try:
        while b"running" not in shown:
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
        assert b"Traceback" not in os.read(screen, 65536)
    finally:
        process.kill()
        os.close(screen)


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    ran = subprocess.run([*COMMAND, "run", "xor"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ran.returncode, ran.stderr) == (141, b"")


def test_version(cli):
    assert ep.__version__ in cli("--version").out


def test_a_certificate_may_break_its_line_anywhere(cli):
    (stored,) = ep.separate("xor").documents()
    assert cli("check", "-", stdin=json.dumps(stored).replace("},", "}\n,")).status == 0


def test_output_never_replaces_redirected_input(tmp_path):
    ep.separate("xor").save(path := tmp_path / "xor.json")
    with open(path) as redirected:
        ran = subprocess.run([*COMMAND, "export", "-", "-o", path], stdin=redirected)
    assert ran.returncode == 2 and ep.check(path)


def test_a_conflict_of_allowed_ties_does_not_doom_the_run(cli):
    arguments, rows = ["run", "-", "--no-bias", "--tie", "positive"], "0,0,1\n3,1,1\n1,1,-1\n"
    cut = cli(*arguments, "--epochs", 1, stdin=rows)
    assert cut.status == 3 and "may still converge" in cut.out
    assert cli(*arguments, "--json", stdin=rows).json["outcome"] == "converged"


def test_what_c_code_prints_stays_out_of_json():
    noisy = "import os, exactperc as ep; f = ep.margin"
    noisy += "; ep.margin = lambda *a, **k: os.write(1, b'noise') and f(*a, **k)"
    command = [sys.executable, "-c", f"{noisy}; from exactperc.cli import main; main()"]
    ran = subprocess.run([*command, "margin", "and", "--json"], capture_output=True)
    assert json.loads(ran.stdout)["separable"] and ran.stderr == b"noise"
