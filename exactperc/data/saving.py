"""Output files are written whole or not at all, and never over an input."""
import os
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import IO, Any, Iterable, Iterator

from ..checker.errors import BadInput


def refuse_inputs(path: str | PathLike, inputs: Iterable[str | PathLike | None]) -> None:
    for source in inputs if os.path.isfile(path) else ():
        source = "/dev/stdin" if source == "-" else source  # which may be a redirected file
        if source and os.path.exists(source) and os.path.samefile(path, source):
            raise BadInput(f"{path} is an input, and would be lost; choose another output file")


@contextmanager
def writing(
    path: str | PathLike, inputs: Iterable[str | PathLike | None] = (), binary: bool = False
) -> Iterator[IO[Any]]:
    """A file that takes the place of `path` only if the block ends without an error."""
    refuse_inputs(path, inputs)
    options: dict[str, Any] = {} if binary else {"encoding": "utf-8", "newline": "\n"}
    target = Path(os.path.realpath(path))
    draft = target.parent / f".exactperc-{os.urandom(6).hex()}.part"
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a pipe or device is not replaced
            with open(path, "w" + "b" * binary, **options) as file:
                yield file
            return
        try:
            with open(draft, "x" + "b" * binary, **options) as file:
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                yield file
            draft.replace(target)
        finally:
            if draft.exists():
                draft.unlink()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BadInput(f"cannot write {path} ({error.strerror}); choose another place") from None
