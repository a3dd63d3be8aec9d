"""LIBSVM's sparse lines: a label, and then index:value for each feature that is not 0."""
import re
from itertools import islice

from ...checker.errors import BadInput
from ..points import require_size
from .delimited import meaningful
from .options import Options
from .table import END, TextTable

START = re.compile(r"\s*[-+\w.]+(,[0-9]+)*\s+(qid|[0-9]+):[-+.0-9]")
PAIR = re.compile(r"([0-9]{1,9}):([^:]+)")


def is_libsvm(lines: list[str]) -> bool:
    """Most lines have pairs, not counting those of a point at the origin."""
    sample = [x for x in islice(meaningful(lines), 1000) if len(x.split(None, 1)) > 1][:20]
    return 2 * sum(bool(START.match(line)) for line in sample) >= len(sample) > 0


def dense(entries: dict[int, str], blank: list[str]) -> str:
    cells = blank.copy()
    for index, value in entries.items():
        cells[index] = value
    return END.join(cells)


def libsvm_table(lines: list[str], options: Options) -> TextTable:
    """Indices count from 1, or from 0 if any is 0. The label becomes the last column."""
    options.allow("LIBSVM", "skip_lines", "encoding")
    numbers, points = [], []
    for number, line in enumerate(lines, start=1):
        if not (words := line.partition("#")[0].split()) or line.startswith("```"):
            continue
        if re.search("[:,]", words[0]):
            raise BadInput(f"line {number} starts with {words[0][:40]!r}; start it with one label")
        entries = {-1: words[0]}
        for word in words[2:] if len(words) > 1 and words[1].startswith("qid:") else words[1:]:
            if not (pair := PAIR.fullmatch(word)):
                raise BadInput(f"line {number} has {word[:40]!r}; write index:value, as in 3:0.5")
            if (index := int(pair[1])) in entries:
                raise BadInput(f"line {number} has the index {index} twice; keep one")
            entries[index] = pair[2]
        numbers.append(number)
        points.append(entries)
    first = int(not any(0 in entries for entries in points))
    last = max((max(entries) for entries in points), default=0)
    require_size(len(points), width := max(last, 0) + 2 - first)
    blank = ["0"] * (width + first)
    rows = [dense(entries, blank)[2 * first :] for entries in points]
    return TextTable(width, None, numbers, "line", label=width - 1, rows=rows)
