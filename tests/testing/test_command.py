"""`exactperc test`: subjects in processes of their own, programs, and many at once."""
import csv
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
GOOD = (EXAMPLES / "perceptron.py").read_text()
IN_C = r"""
#include <stdio.h>
float x[300][60], w[61];
int main(void) {
  int n, d, epochs;
  scanf("%d %d %d", &n, &d, &epochs);
  for (int i = 0; i < n; i++) for (int j = 0; j <= d; j++) scanf("%f", &x[i][j]);
  puts("training");
  while (epochs--) for (int i = 0; i < n; i++) {
    float score = w[d], y = x[i][d];
    for (int j = 0; j < d; j++) score += w[j] * x[i][j];
    if (y * score > 0) continue;
    for (int j = 0; j < d; j++) w[j] += 0.1f * y * x[i][j];
    w[d] += BIAS * y;
  }
  for (int j = 0; j <= d; j++) printf(STYLE " ", w[j]);
}
"""


@pytest.mark.parametrize(
    "source, fault, detail",
    [
        ("def f(X, y):\n while True: pass", "hangs", "0.3 s"),
        ("def f(X, y):\n return 1 / 0", "crashes", "s.py, line 2"),
        ("import os\ndef f(X, y):\n os._exit(7)", "crashes", "status 7"),
        ("import os\ndef f(X, y):\n os.abort()", "crashes", "signal"),
        ("import sys\ndef f(X, y):\n sys.exit()", "crashes", "SystemExit"),
        ("def f(X, y):\n return input()", "crashes", "EOFError"),
        ("def f(X, y):\n raise NotImplementedError", "crashes", "NotImplemented"),
        ("def f(X, y):\n pass", "no usable", "None"),
        ("def f(X, y):\n return X[0] * float('nan'), 0", "no usable", "not finite"),
        ("def f(X, y):\n return X[0] * 1e300, 1e300", "no usable", "1e100"),
        ("def f(X, y:", "loaded", "SyntaxError"),
        ("g = 1", "loaded", "no attribute"),
        ("f = 1", "loaded", "neither"),
    ],
)
def test_trouble_is_a_finding(cli, file, source, fault, detail):
    ran = cli("test", file("s.py", source) + ":f", "--timeout", 0.3, "--json")
    assert (ran.status, ran.json["verdict"]) == (1, "fault")
    assert fault in ran.json["fault"] and detail in ran.json["feedback"]


def test_printing_is_noted_and_reaches_neither_json_nor_the_terminal(cli, file):
    noisy = "import os\nprint('\\x1b[2J')\nos.write(1, b'raw')\n" + GOOD
    ran = cli("test", path := file("s.py", noisy) + ":train", "--json", "--inputs", 0)
    assert ran.status == 0 and "prints" in ran.json["notes"][0]
    assert "\x1b" not in cli("test", path, "--inputs", 0).out


def test_the_json_of_a_fault(cli):
    found = cli("test", f"{EXAMPLES}/perceptron.py:slipped", "--json").json
    example = found["counterexample"]
    assert "once per feature" in found["fault"] and "cyclic" in found["convention"]
    assert (example["X"], example["y"]) == ([["1", "1"], ["-1", "-1"]], [1, -1])
    assert example["expected"] == {"w": ["1", "1"], "b": "1"} != example["actual"]


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_example_in_javascript(cli):
    command = f"node {EXAMPLES}/perceptron.js"
    assert cli("test", "--command", command, "--rule", "textbook", "--inputs", 5).status == 0


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
@pytest.mark.parametrize("style", ["%f", "%g", "%.9g"])
@pytest.mark.parametrize("bias, status", [("0.1f", 0), ("1", 1)])
def test_a_program_in_c_with_rounded_prints(cli, file, style, bias, status):
    source = file("p.c", IN_C.replace("STYLE", f'"{style}"').replace("BIAS", bias))
    subprocess.run(["cc", "-w", source, "-o", source[:-2]], check=True)
    ran = cli("test", "--command", source[:-2], "--json")
    assert ran.status == status and "training" in ran.json["notes"][-1], ran.json
    assert "rate 1/10" in ran.json["convention"] and (not status or "bias" in ran.json["fault"])


@pytest.mark.parametrize(
    "command, fault",
    [("sleep 9", "hangs"), ("yes", "hangs"), ("exit 3", "crashes"), ("echo hi", "no usable")],
)
def test_a_program_in_trouble(cli, command, fault):
    assert fault in cli("test", "--command", command, "--timeout", 0.2, "--json").json["fault"]


def test_many_subjects_are_grouped_and_saved_as_text(cli, file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    slipped = GOOD + "train = slipped\n"
    names = {"a.py": GOOD, "=1+1.py": slipped, "c.py": slipped, "d.py": "train("}
    for name, source in names.items():
        file(name, source)
    ran = cli("test", *names, "--name", "train", "--inputs", 5, "-o", "out.csv", "--json")
    assert ran.status == 1 and ran.json["verdict"] == "fault"
    groups = [*ran.json["groups"].values()]
    assert groups == [["=1+1.py:train", "c.py:train"], ["d.py:train"], ["a.py:train"]]
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text().splitlines()))
    assert [row["passed"] for row in rows] == ["true", "false", "false", "false"]
    assert rows[1]["subject"] == "'=1+1.py:train" and "out of the loop" in rows[1]["feedback"]
    shown = cli("test", "a.py:train", "d.py", "--inputs", 0, "-o", "out.json")
    assert "1 of 2 passed" in shown.out
    assert len(json.loads((tmp_path / "out.json").read_text())["subjects"]) == 2
    assert not (tmp_path / "__pycache__").exists()


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["missing.py:f"],
        ["no_such_module:f"],
        ["S", "-o", "FILE"],
        ["S", "--inputs", 10**9],
        ["S", "--timeout", "nan"],
        ["S", "--set", "tol"],
        ["S", "--via", "sparse"],
        ["S", "--degree", 2],
        ["S", "--picks", "1,2"],
        ["S", "--rule", "nobody's"],
        ["S", "--start", "1,1,1,1,1,1"],
    ],
)
def test_misuse_is_refused_and_nothing_is_lost(cli, file, arguments):
    path = file("s.py", GOOD)
    ran = cli("test", *({"S": f"{path}:train", "FILE": path}.get(a, a) for a in arguments))
    assert (ran.status, ran.err.count("\n"), Path(path).read_text()) == (2, 1, GOOD)


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


@pytest.mark.skipif(not shutil.which("ps"), reason="needs ps")
@pytest.mark.parametrize("count", [1, 2])
def test_ctrl_c_leaves_no_process_behind(file, tmp_path, count):
    source = (
        "import os, subprocess\ndef f(X, y):\n child = subprocess.Popen(['sleep', '60'])\n"
        f" for pid in os.getpid(), child.pid: open(f'{tmp_path}/{{pid}}.pid', 'w')\n child.wait()"
    )
    subjects = [file("s.py", source)] * count
    command = [sys.executable, "-m", "exactperc", "test", *subjects, "--timeout=50", "--jobs=2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as tester:
        while len(pids := list(tmp_path.glob("*.pid"))) < 2 * count and tester.poll() is None:
            time.sleep(0.05)
        os.killpg(tester.pid, signal.SIGINT)
        assert (tester.communicate(timeout=20)[1], tester.returncode) == (b"", 130)
    assert not any(is_running(path.stem) for path in pids)


def test_the_helpers_import_neither_pytest_nor_scikit_learn():
    code = (
        "import sys; from exactperc.testing import *; print({'pytest', 'sklearn'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
