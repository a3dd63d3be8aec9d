"""The way to the checker, for users and for the searches."""
import sys
from io import TextIOWrapper
from os import PathLike
from typing import TYPE_CHECKING, Any, Iterator, TypeVar

from ..checker import files
from ..checker.certificates import Certificate
from ..checker.errors import BadInput, Rejected
from .progress import report, track

if TYPE_CHECKING:
    from .loading import Data

Kind = TypeVar("Kind", bound=Certificate)


def stored_objects(path: str | PathLike) -> Iterator[dict[str, Any]]:
    """The JSON objects of a saved file, or of standard input for "-"."""
    try:
        stream = sys.stdin.buffer if path == "-" else open(path, "rb")
        with TextIOWrapper(stream, encoding="utf-8-sig") as lines:
            yield from files.objects(track(lines, "checking"))
    except (OSError, UnicodeError) as error:
        raise BadInput(f"cannot read {path} ({error}); give a file saved with -o") from None


def check(subject: Any, data: "Data | None" = None) -> files.Verdict:
    """Judge a certificate, a result, a trace, a file that stores one, or that file's JSON.

    With `data`, it must also be about exactly that data set.
    """
    rows = None
    if data is not None:
        from .loading import as_dataset

        rows = as_dataset(data).rows
    if isinstance(subject, (str, PathLike)):
        return files.check(stored_objects(subject), rows)
    if hasattr(subject, "history"):  # a trace is replayed
        return files.check(subject.documents(), rows)
    subject = getattr(subject, "certificate", subject)
    if isinstance(subject, (dict, Certificate)):
        return files.check([subject], rows)
    raise BadInput(f"give a certificate, a trace or a file, not {type(subject).__name__}")


def accepted(certificate: Kind) -> Kind:
    """The certificate, once the checker has accepted it."""
    report("checking")
    valid, reason = files.check([certificate])
    if not valid:
        raise Rejected(f"the checker refused what the search found, which is a bug: {reason}")
    return certificate
