"""Tells the kinds of map apart by their content, and hands each to its reader."""

import codecs
import gzip
import io
import re
import zlib

from lxml import etree

from drivengine_core.errors import MapError
from drivengine_core.formats.native import read_native
from drivengine_core.formats.opendrive.reader import read_opendrive
from drivengine_core.roads.document import RoadDocument

LARGEST_MAP = 256 << 20  # bytes, after gunzip too
_EXPECTED = "expected a DrivEngine road document (JSON) or OpenDRIVE (XML)"


def read_map(data: bytes) -> RoadDocument:
    if data.startswith(b"\x1f\x8b") and len(data) <= LARGEST_MAP:
        data = _gunzip(data)
    if len(data) > LARGEST_MAP:
        raise MapError(f"the map is larger than the limit of {LARGEST_MAP >> 20} MiB")
    text = _decode(data).lstrip()
    if not text:
        raise MapError("the map is empty")
    if text.startswith("{"):
        return read_native(text)
    if not text.startswith("<"):
        raise MapError(f"this is not a map: {_EXPECTED}")
    root = _parse_xml(text)
    if root.tag != "OpenDRIVE":
        raise MapError(f"this XML has the root element <{root.tag}>: {_EXPECTED}")
    return read_opendrive(root)


def _gunzip(data: bytes) -> bytes:
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(LARGEST_MAP + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise MapError(f"the gzipped map is damaged: {error}") from None


def _decode(data: bytes) -> str:
    """UTF-16 by its mark or its zero bytes, else UTF-8, else the Latin-1 of older tools."""
    if data.startswith(codecs.BOM_UTF16_LE) or data[1:2] == b"\0":
        text = codecs.utf_16_le_decode(data, "replace")[0]
    elif data.startswith((codecs.BOM_UTF16_BE, b"\0")):
        text = codecs.utf_16_be_decode(data, "replace")[0]
    else:
        try:
            text = data.decode()
        except UnicodeDecodeError:
            text = data.decode("latin-1")
    return text.removeprefix("\ufeff")


def _parse_xml(text: str) -> etree._Element:
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        # The text is decoded already, so the encoding that it declares no longer holds.
        root = etree.fromstring(re.sub(r"\A<\?xml[^>]*\?>", "", text).encode(), parser)
    except etree.XMLSyntaxError as error:
        raise MapError(f"the XML is malformed or cut short: {error.msg}") from None
    if root.getroottree().docinfo.internalDTD is not None and "<!ENTITY" in text:
        raise MapError("the XML declares entities, which are not expanded")
    if root.tag.startswith("{"):
        for element in root.iter("{*}*"):
            element.tag = etree.QName(element).localname
    return root
