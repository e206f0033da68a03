"""Tells the kinds of map apart by their content, and hands each to its reader."""

import gzip
import io
import zlib

from drivengine_core.errors import MapError
from drivengine_core.formats.imports import READERS, Imported, import_map
from drivengine_core.formats.native import read_native
from drivengine_core.formats.wrong_kinds import why_not_these_bytes, why_not_this_root
from drivengine_core.formats.xml_tree import parse_xml
from drivengine_core.progress import Progress

LARGEST_MAP = 256 << 20  # bytes, after gunzip too
_BLANK = b"\0\xef\xbb\xbf\xfe\xff \t\r\n"  # white space and byte order marks, in any of the UTFs


def read_map(data: bytes, progress: Progress) -> Imported:
    """The document, and what had to be repaired to make it."""
    progress(0.0)
    if data.startswith(b"\x1f\x8b") and len(data) <= LARGEST_MAP:
        data = _gunzip(data)
    if len(data) > LARGEST_MAP:
        raise MapError(f"the map is larger than the limit of {LARGEST_MAP >> 20} MiB")
    first = data.lstrip(_BLANK)[:1]
    if not first:
        raise MapError("the map is empty")
    if first == b"{":
        return read_native(data), []
    if first != b"<":
        raise MapError(why_not_these_bytes(data))
    root = parse_xml(data)
    if root.tag not in READERS:
        raise MapError(why_not_this_root(root.tag))
    return import_map(root, progress)


def _gunzip(data: bytes) -> bytes:
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(LARGEST_MAP + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise MapError(f"the gzipped map is damaged or cut short: {error}") from None
