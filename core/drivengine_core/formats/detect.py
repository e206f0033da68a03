"""Tells the kinds of map apart by their content, and hands each to its reader."""

import codecs
import gzip
import io
import json
import zlib
from collections.abc import Callable
from contextlib import suppress

from drivengine_core.errors import MapError
from drivengine_core.formats.imports import READERS, Imported, import_map
from drivengine_core.formats.native import read_native
from drivengine_core.formats.wrong_kinds import why_not_these_bytes, why_not_this_root
from drivengine_core.formats.xml_tree import parse_xml
from drivengine_core.progress import Progress

LARGEST_MAP = 256 << 20  # bytes, after gunzip too
# Looked up now, because Python imports a codec on first use and no file may be opened later.
_CODECS = {
    name: codecs.lookup(name)
    for name in (
        *("utf-8-sig", "cp1252"),
        *(f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")),
    )
}


def read_map(data: bytes, progress: Progress, load_kernels: Callable[[], None]) -> Imported:
    """The document, and what had to be repaired to make it, which takes kernels."""
    progress(0.0)
    if data.startswith(b"\x1f\x8b") and len(data) <= LARGEST_MAP:
        data = _gunzip(data)
    if len(data) > LARGEST_MAP:
        raise MapError(f"the map is larger than the limit of {LARGEST_MAP >> 20} MiB")
    text = decode_text(data)
    first = text.lstrip()[:1]
    if not first:
        raise MapError("the map is empty")
    if first == "{":
        return read_native(text), []
    if first != "<":
        raise MapError(why_not_these_bytes(data))
    root = parse_xml(data, text)
    if root.tag not in READERS:
        raise MapError(why_not_this_root(root.tag))
    load_kernels()
    return import_map(root, progress)


def _gunzip(data: bytes) -> bytes:
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(LARGEST_MAP + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise MapError(f"the gzipped map is damaged or cut short: {error}") from None


def decode_text(data: bytes) -> str:
    """UTF-16 or 32 by its mark or its zero bytes, else UTF-8, else that of older Windows tools."""
    encoding = json.detect_encoding(data)  # it holds for any text that begins in ASCII
    if encoding != "utf-8":
        return _CODECS[encoding].decode(data, "replace")[0]
    with suppress(UnicodeDecodeError):
        return data.decode()
    return _CODECS["cp1252"].decode(data, "replace")[0]
