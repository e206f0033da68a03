"""Tells the kinds of map apart by their content, and hands each to its reader."""

import codecs
import gzip
import io
import json
import re
import zlib
from contextlib import suppress

from lxml import etree

from drivengine_core.errors import MapError
from drivengine_core.formats.native import read_native
from drivengine_core.formats.opendrive.reader import read_opendrive
from drivengine_core.lanes.network import Problem
from drivengine_core.progress import Progress, ignore
from drivengine_core.roads.document import RoadDocument

LARGEST_MAP = 256 << 20  # bytes, after gunzip too
_EXPECTED = "expected a DrivEngine road document (JSON) or OpenDRIVE (XML)"
# Looked up now, because Python imports a codec on first use and no file may be opened later.
_CODECS = {
    name: codecs.lookup(name)
    for name in (
        *("utf-8-sig", "cp1252"),
        *(f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")),
    )
}


def read_map(data: bytes, progress: Progress) -> tuple[RoadDocument, list[Problem]]:
    """The document, and what had to be repaired to make it."""
    progress(0.0)
    if data.startswith(b"\x1f\x8b") and len(data) <= LARGEST_MAP:
        data = _gunzip(data)
    if len(data) > LARGEST_MAP:
        raise MapError(f"the map is larger than the limit of {LARGEST_MAP >> 20} MiB")
    text = _decode(data)
    first = text.lstrip()[:1]
    if not first:
        raise MapError("the map is empty")
    if first == "{":
        return read_native(text), []
    if first != "<":
        raise MapError(f"this is not a map: {_EXPECTED}")
    root = _parse_xml(data, text)
    if root.tag != "OpenDRIVE":
        raise MapError(f"this XML has the root element <{root.tag}>: {_EXPECTED}")
    return read_opendrive(root, ignore)


def _gunzip(data: bytes) -> bytes:
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(LARGEST_MAP + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise MapError(f"the gzipped map is damaged: {error}") from None


def _decode(data: bytes) -> str:
    """UTF-16 or 32 by its mark or its zero bytes, else UTF-8, else that of older Windows tools."""
    encoding = json.detect_encoding(data)  # it holds for any text that begins in ASCII
    if encoding != "utf-8":
        return _CODECS[encoding].decode(data, "replace")[0]
    with suppress(UnicodeDecodeError):
        return data.decode()
    return _CODECS["cp1252"].decode(data, "replace")[0]


def _without_declaration(text: str) -> bytes:
    """As UTF-8, whatever it claims: editors change a file's encoding and leave the claim."""
    return re.sub(r"\A(\s*)<\?xml\s[^>]*\?>", r"\1", text).encode()


def _parse_xml(data: bytes, text: str) -> etree._Element:
    declared = re.match(rb"""<\?xml[^>]*encoding=["'](?!utf)""", data, re.IGNORECASE)
    is_as_declared = declared and text.encode() != data  # neither UTF-8 nor claiming to be
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(data if is_as_declared else _without_declaration(text), parser)
    except etree.XMLSyntaxError as error:
        raise MapError(f"the XML is malformed or cut short: {error.msg}") from None
    if root.getroottree().docinfo.internalDTD is not None and "<!ENTITY" in text:
        raise MapError("the XML declares entities, which are not expanded")
    if root.tag.startswith("{"):
        for element in root.iter("{*}*"):
            element.tag = etree.QName(element).localname
    return root
