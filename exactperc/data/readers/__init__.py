"""Files and frames as tables of cells. No reader passes a number's text through a float."""
import re
from typing import Any

from ...checker.errors import BadInput
from .arff import arff_table, is_arff
from .delimited import delimited_table
from .jsonfile import is_json, json_table
from .libsvm import is_libsvm, libsvm_table
from .options import Options
from .sources import lines_of, unpacked, zip_members
from .table import Table

ARRAY, ZIP = b"\x93NUMPY", b"PK\x03\x04"
UNREAD = re.compile(rb"\xd0\xcf\x11\xe0|PAR1|\x89HDF|MATLAB 5|%PDF|\x80[\x02-\x05]")


def read_table(content: bytes, options: Options) -> Table:
    """The table in a file, whose format is told from its content."""
    content = unpacked(content)
    if content.startswith(ZIP):
        members = zip_members(content)
        if "[Content_Types].xml" in members:
            from .workbook import workbook_table

            return workbook_table(members, options)
        if len(members) > 1 and all(member.startswith(ARRAY) for member in members.values()):
            from .objects import npz_table

            return npz_table(members, options)
        if len(members) != 1:
            raise BadInput(f"the archive holds {len(members)} files; unpack it and give one")
        (content,) = members.values()
    if content.startswith(ARRAY):
        from .objects import npy_array

        return object_table(npy_array(content), options)
    if UNREAD.match(content):
        raise BadInput("this binary format is not read; save the table as CSV, xlsx or npy")
    lines = lines_of(content, options)
    del content
    if options.delimiter is None:
        for fits, table in (is_json, json_table), (is_arff, arff_table), (is_libsvm, libsvm_table):
            if fits(lines):
                return table(lines, options)
    return delimited_table(lines, options)


def object_table(source: Any, options: Options) -> Table:
    """The table in a frame, an array, a sparse matrix or a list of rows."""
    from .objects import table_of

    options.allow("an array or a frame", "floats")
    return table_of(source)
