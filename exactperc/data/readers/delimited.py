"""CSV and its relatives: which delimiter a file has, and its lines as cells."""
import csv
import re
from itertools import filterfalse, islice
from typing import Iterator

from ...checker.errors import BadInput
from .cells import is_number
from .layout import arranged
from .options import Options
from .table import END, TextTable

DELIMITERS = "\t;|,，"
COMMENT = re.compile(r"\s*(?:#+|%+|//|```)")
REMARK = re.compile(r"(?<=[0-9])\s+#\s.*")
SAMPLE, SAMPLE_LENGTH = 40, 400  # lines, and characters of each, that show the delimiter


def meaningful(lines: list[str]) -> Iterator[str]:
    """The lines that are neither blank nor comments."""
    return filterfalse(COMMENT.match, filter(str.strip, lines))


def split(line: str, delimiter: str) -> list[str]:
    return line.split() if delimiter == " " else line.split(delimiter)


def delimiter_of(lines: list[str]) -> str:
    """Of the marks that most lines have, the one that leaves the most numbers; or else spaces."""
    whole = list(islice(meaningful(lines), SAMPLE))
    whole = [line for line in whole if re.search("[0-9]", line)] or whole
    whole = [re.sub('"[^"]*"', "0", REMARK.sub("", line[:100_000])) for line in whole]

    def tally(mark: str) -> tuple[int, int]:
        cells = [cell for line in whole for cell in split(line[:SAMPLE_LENGTH], mark)]
        numbers = sum(map(is_number, cells))
        return numbers, sum(bool(cell.strip()) for cell in cells) - numbers

    def is_ragged(mark: str) -> bool:
        return len({len(split(line, mark)) for line in whole}) > 1

    present = [mark for mark in DELIMITERS if 2 * sum(mark in x for x in whole) >= len(whole) > 0]
    if not present:
        return " "
    best = max(present, key=lambda mark: tally(mark)[0]) if len(present) > 1 else present[0]
    if best != "\t" and not any(" " in line for line in whole):
        return best
    (numbers, words), (spaced_numbers, spaced_words) = tally(best), tally(" ")
    aligned = best == "\t" and is_ragged("\t") and not is_ragged(" ") and spaced_words <= words
    return " " if aligned or (spaced_numbers > numbers and spaced_words < words) else best


def is_comment(line: str, delimiter: str) -> bool:
    """A line such as #DIV/0!,2,1 is a row with a bad cell, and #,x,label is a header."""
    if not (marker := COMMENT.match(line)):
        return False
    first, *others = split(line, delimiter)
    rest = first[len(marker[0]) :] if delimiter != " " else first.lstrip("#%/`")
    if delimiter != " " and not rest.strip():
        return not any(cell.strip() for cell in others)
    if rest[:1] in ("", " ") or is_number(rest) or rest.endswith(":"):
        return True
    return not (any(map(is_number, others)) or re.fullmatch(r"N/A|[A-Z/0]+[!?]", rest))


def quoted(number: int, line: str, rest: Iterator[tuple[int, str]], delimiter: str) -> str:
    """A record with quotes, which may go on into the next lines but may not swallow a row."""

    def parts() -> Iterator[str]:
        yield line.strip().replace("\t", " ") + "\n" if delimiter == " " else line + "\n"
        for _, more in rest:
            if any(map(is_number, split(more.partition('"')[0], delimiter)[:-1])):
                break
            yield more + "\n"

    unpadded = re.compile(f'" +(?={re.escape(delimiter)}|$)')
    source = (unpadded.sub('"', part) if '" ' in part else part for part in parts())
    try:
        cells = next(csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error as error:
        raise BadInput(
            f"line {number} has a stray quote ({error}); correct it, or use --skip-lines {number}"
        ) from None
    return END.join(cells)


def records(lines: list[str], delimiter: str) -> tuple[list[int], list[str], str]:
    """The rows and their line numbers, and the comment just above them, which may be a header."""
    numbers: list[int] = []
    rows: list[str] = []
    comment, numbered = "", enumerate(lines, start=1)
    for number, line in numbered:
        if not line:
            continue
        if line[0] in "#%/` \t" and is_comment(line, delimiter):
            comment = comment if rows or "```" in line else line
            continue
        if '"' in line:
            row = quoted(number, line, numbered, delimiter)
        else:
            line = REMARK.sub("", line) if "#" in line else line
            row = END.join(line.split()) if delimiter == " " else line.replace(delimiter, END)
        if row.strip(END + " \t\xa0\u3000\x0c\x1a"):
            numbers.append(number)
            rows.append(row)
    return numbers, rows, END.join(split(COMMENT.sub("", comment, count=1), delimiter))


def delimited_table(lines: list[str], options: Options, labelled: bool = True) -> TextTable:
    options.allow("text", "header", "skip_lines", "delimiter", "decimal", "encoding")
    delimiter = options.delimiter
    if declared := re.fullmatch(r'"?sep=([,;\t| ])"?', lines[0]):  # as Excel reads and writes it
        delimiter, lines[0] = delimiter or declared[1], ""
    delimiter = delimiter or delimiter_of(lines)
    numbers, rows, comment = records(lines, delimiter)
    lines.clear()
    return arranged(numbers, rows, options, "line", delimiter == " ", comment, labelled)
