"""Files that a release has written must stay valid. Add samples; never change one."""
from pathlib import Path

import pytest

import exactperc as ep
from exactperc.checker.files import KINDS

SAMPLES = Path(__file__).resolve().parents[1] / "samples"
TRACES = ["batch", "cycle", "dual", "random"]
NAMES = [f"{kind}-1.json" for kind in KINDS] + [f"trace-{name}-1.jsonl" for name in TRACES]


@pytest.mark.parametrize("name", NAMES)
def test_version_1(name):
    assert ep.check(SAMPLES / name).valid
    assert ep.export(SAMPLES / name)
