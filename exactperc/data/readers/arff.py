"""Weka's ARFF: a line for each attribute, and then dense or sparse rows."""
import re

from ...checker.errors import BadInput
from ..points import require_size
from .delimited import meaningful
from .libsvm import dense
from .options import Options
from .table import END, TextTable

QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
ATTRIBUTE = re.compile(rf"@attribute\s+({QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
TOKEN = re.compile(rf"""{QUOTED}|%.*|,|[^\s,%]+""")


def is_arff(lines: list[str]) -> bool:
    return next(meaningful(lines), "").lstrip().lower().startswith(("@relation", "@attribute"))


def unquoted(token: str) -> str:
    return re.sub(r"\\(.)", r"\1", token[1:-1]) if re.fullmatch(QUOTED, token) else token


def groups(line: str) -> list[list[str]]:
    """The words between one comma and the next."""
    if not re.search("['\"%]", line):
        return [group.split() for group in line.split(",")]
    found: list[list[str]] = [[]]
    for token in TOKEN.findall(line):
        if token == ",":
            found.append([])
        elif not token.startswith("%"):
            found[-1].append(unquoted(token))
    return found


def row_of(line: str, zeros: list[str], where: str) -> str:
    if not line.startswith("{"):
        found = groups(line)
        cells = found[0] if len(found) == 1 else [" ".join(group) for group in found]
        if len(cells) != len(zeros):
            raise BadInput(
                f"{where} has {len(cells)} values for {len(zeros)} attributes; correct it"
            )
        return END.join(cells)
    inside, closed, after = line[1:].partition("}")
    pairs = [group for group in groups(inside) if group]
    entries = {int(p[0]): p[1] for p in pairs if len(p) == 2 and re.fullmatch("[0-9]{1,9}", p[0])}
    unusual = not closed or groups(after) != [[]] or len(entries) < len(pairs)
    if unusual or max(entries, default=0) >= len(zeros):
        raise BadInput(f"{where} is no sparse row; write {{0 1.5, 3 yes}}, with each index once")
    return dense(entries, zeros)


def arff_table(lines: list[str], options: Options) -> TextTable:
    options.allow("ARFF", "skip_lines", "encoding")
    numbered = ((number, line.strip()) for number, line in enumerate(lines, start=1))
    rest = ((n, line) for n, line in numbered if line and not line.startswith(("%", "```")))
    names, zeros = [], []
    for number, line in rest:
        if line.lower().split() == ["@data"]:
            break
        if attribute := ATTRIBUTE.fullmatch(line):
            names.append(unquoted(attribute[1]))
            nominal = attribute[2].startswith("{")  # then a sparse row's 0 is its first value
            zeros.append(" ".join(groups(attribute[2].strip("{}"))[0]) if nominal else "0")
        elif not line.lower().startswith(("@relation", "@input", "@output")):
            raise BadInput(f"line {number} is not ARFF; write @attribute NAME TYPE, or @data")
    data = list(rest) if names else []
    require_size(len(data), len(names))
    rows = [row_of(line, zeros, f"line {number}") for number, line in data]
    return TextTable(len(names), names, [number for number, _ in data], "line", rows=rows)
