"""The way to the checker, for users and for the searches."""
import sys
from dataclasses import is_dataclass
from io import TextIOWrapper
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeVar

from ..checker import files
from ..checker.certificates import Certificate
from ..checker.errors import BadInput, Rejected
from .progress import report, track

if TYPE_CHECKING:
    from .loading import Data

Kind = TypeVar("Kind", bound=Certificate)


def check(subject: Any, data: "Data | None" = None) -> files.Verdict:
    """Judge a certificate, a result, a trace, a file that stores one, or that file's JSON.

    With `data`, it must also be about exactly that data set.
    """
    rows = None
    if data is not None:
        from .loading import as_dataset

        rows = as_dataset(data).rows
    if isinstance(subject, (str, PathLike)):
        try:
            stream = sys.stdin.buffer if subject == "-" else open(subject, "rb")
            with TextIOWrapper(stream, encoding="utf-8-sig") as lines:
                return files.check(files.objects(track(lines, "checking")), rows)
        except (OSError, UnicodeError) as error:
            raise BadInput(f"cannot read {subject} ({error}); give a file saved with -o") from None
    if hasattr(subject, "documents"):
        return files.check(subject.documents(), rows)
    if isinstance(subject, dict) or is_dataclass(subject):
        return files.check([subject], rows)
    raise BadInput(f"give a certificate, a trace or a file, not {type(subject).__name__}")


def accepted(certificate: Kind) -> Kind:
    """The certificate, once the checker has accepted it."""
    report("checking")
    valid, reason = files.check([certificate])
    if not valid:
        raise Rejected(f"the checker refused what the search found, which is a bug: {reason}")
    return certificate
