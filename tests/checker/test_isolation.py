"""The checker stands alone, and the layers import one way."""
import ast
import json
import subprocess
import sys
from pathlib import Path

import pytest

import exactperc as ep
from tests.checker.mutations import stored

PACKAGE = Path(ep.__file__).parent
LAYERS = {"checker": 0, "data": 1, "geometry": 2, "perceptron": 3, "claims": 4, "testing": 4}
LAYERS.update(render=5, cli=6)
DISPLAY_HOOKS = PACKAGE / "data" / "result.py"


def nodes(path):
    return list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))


def imports(path):
    """The dotted names that a module imports."""
    package = path.relative_to(PACKAGE.parent).parts[:-1]
    for node in nodes(path):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) + 1 - node.level] if node.level else ()
            module = node.module.split(".") if node.module else []
            yield from ([*base, *module, alias.name] for alias in node.names)


def test_the_checker_uses_only_the_standard_library_and_no_assert():
    for path in (PACKAGE / "checker").rglob("*.py"):
        assert not any(isinstance(node, ast.Assert) for node in nodes(path)), path
        for name in imports(path):
            assert name[0] in sys.stdlib_module_names or name[:2] == ["exactperc", "checker"], path


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_one_way(layer):
    for path in set((PACKAGE / layer).rglob("*.py")) - {DISPLAY_HOOKS}:
        for name in imports(path):
            if name[0] == "exactperc" and len(name) > 1 and name[1] in LAYERS:
                assert name[1] == layer or LAYERS[name[1]] < LAYERS[layer], (path, name)


@pytest.mark.parametrize(
    "result, change",
    [
        (ep.separate("and"), {"b": "7"}),
        (ep.separate("xor"), {"weights": {"1": "1"}}),
        (ep.margin("or"), {"gamma_squared": "1"}),
        (ep.run("or"), {"b": "7"}),
    ],
    ids=["plane", "conflict", "margin", "trace"],
)
def test_it_judges_under_python_dash_o_with_no_package_installed(tmp_path, result, change):
    head, *steps = stored(result)
    for status, first in enumerate([head, {**head, **change}]):
        (tmp_path / "file").write_text("\n".join(map(json.dumps, [first, *steps])))
        command = [sys.executable, "-O", "-S", "-m", "exactperc.checker", tmp_path / "file"]
        ran = subprocess.run(command, cwd=PACKAGE.parent, capture_output=True, encoding="utf-8")
        assert (ran.returncode, ran.stdout.split(":")[0]) == (status, ["valid", "rejected"][status])


@pytest.mark.parametrize("arguments", ["--help", "run example-2.1", "check {} --data xor"])
def test_small_jobs_import_no_heavy_library(tmp_path, arguments):
    ep.separate("xor").save(tmp_path / "xor.json")
    blocked = "import sys; sys.modules.update(dict.fromkeys(['numpy', 'sympy', 'rich', 'gmpy2']))"
    command = [sys.executable, "-c", f"{blocked}; from exactperc.cli import main; main()"]
    command += [part.format(tmp_path / "xor.json") for part in arguments.split()]
    ran = subprocess.run(command, capture_output=True)
    assert (ran.returncode, ran.stderr) == (0, b"")
