"""From a path or a stream to bytes, and from bytes to lines, within the limits on unpacking."""
import io
import os
import re
import stat
import sys
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import IO, Any, Callable, Iterator

from ...checker.errors import BadInput
from .options import Options

MEGABYTE = 2**20
MAX_BYTES = 1024 * MEGABYTE
MAX_RATIO, ALWAYS_UNPACKED = 200, 4 * MEGABYTE
PACKERS = {"gzip": rb"\x1f\x8b", "bz2": rb"BZh[1-9]1AY&SY", "lzma": rb"\xfd7zXZ"}


def origin(source: Any) -> Path | None:
    """The file that is being read, and so must not be written over."""
    if hasattr(source, "read"):
        name = getattr(source, "name", None)
        return Path(name) if isinstance(name, str) and os.path.isfile(name) else None
    if source != "-":
        return Path(source)
    try:
        descriptor = sys.stdin.fileno()
        is_file = stat.S_ISREG(os.fstat(descriptor).st_mode)
    except (OSError, AttributeError):
        return None
    return Path(os.path.realpath(f"/dev/fd/{descriptor}")) if is_file else None


def drained(stream: IO[Any], packed: Callable[[], int] | None = None) -> bytes:
    """All of a stream. `packed` tells how many compressed bytes have gone into it so far."""
    content = io.BytesIO()
    while chunk := stream.read(MEGABYTE):
        content.write(chunk.encode(errors="replace") if isinstance(chunk, str) else chunk)
        require_room(content.tell(), packed() if packed else content.tell())
    return content.getvalue()


def require_room(size: int, packed: int) -> None:
    if size > max(ALWAYS_UNPACKED, MAX_RATIO * packed):
        raise BadInput(
            f"it unpacks to over {MAX_RATIO} times its size, past the limit; if it is sound,"
            " unpack it first"
        )
    if size > MAX_BYTES:
        raise BadInput(f"it is past the limit of {MAX_BYTES // MEGABYTE:,} MB; use part of it")


def content_of(source: Any) -> bytes:
    """The bytes of a file, of an open file, or of standard input for "-"."""
    if source == "-" and sys.stdin is None:
        raise BadInput("it is closed; give a file")
    if source == "-" or hasattr(source, "read"):
        return drained(getattr(sys.stdin, "buffer", sys.stdin) if source == "-" else source)
    if "\0" in str(source):
        raise BadInput("no file has a NUL in its name; correct it")
    with open(source, "rb") as file:
        size = os.fstat(file.fileno()).st_size  # 0 for a pipe, which may never end
        require_room(size, size)
        return file.read() if size else drained(file)


@contextmanager
def decoding(kind: str) -> Iterator[None]:
    """Libraries report damaged files with errors of every class."""
    try:
        yield
    except (BadInput, MemoryError):
        raise
    except Exception as error:
        raise BadInput(f"it is not a sound {kind} ({error!s:.80}); save it again") from None


def unpacked(content: bytes) -> bytes:
    for name, magic in PACKERS.items():
        if re.match(magic, content):
            packed = io.BytesIO(content)
            with decoding(f"{name} file"), import_module(name).open(packed) as stream:
                return drained(stream, packed.tell)
    return content


def zip_members(content: bytes) -> dict[str, bytes]:
    """Each file in an archive. One that is longer than it claims is cut short there."""
    from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

    with decoding("zip archive or workbook"), ZipFile(io.BytesIO(content)) as archive:
        files = [file for file in archive.infolist() if not file.is_dir()]
        require_room(sum(file.file_size for file in files), len(content))
        for file in files:
            if file.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others unpack without bound
                raise BadInput("the archive has an unusual compression; unpack it first")
            require_room(file.file_size, file.compress_size)
        own = (file for file in files if not file.filename.startswith("__MACOSX/"))
        return {file.filename: drained(archive.open(file)) for file in own}


def lines_of(content: bytes, options: Options) -> list[str]:
    """The lines, with those to be skipped left blank, so that the rest keep their numbers."""
    encoding = options.encoding or "UTF-8"
    cure = "name its encoding, as in --encoding utf-16, gbk or cp1252"
    try:
        text = content.decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        start = getattr(error, "start", None)
        where = "it" if start is None else f"line {len(content[: start + 1].splitlines())}"
        raise BadInput(f"{where} is not {encoding} text; {cure}") from None
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if (start := text.find("\0")) >= 0:
        line = text.count("\n", 0, start) + 1
        raise BadInput(f"line {line} has a NUL character; remove it, or {cure}")
    lines = text.split("\n")
    for number in options.skipped(len(lines)):
        lines[number - 1] = ""
    return lines
