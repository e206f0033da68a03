"""Recognises OpenStreetMap files, and checks them before osmium is given one."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from xml.parsers import expat

from drivengine import MapError

LARGEST_MAP = 256 << 20  # bytes, packed or unpacked: the engine's own limit
_DEEPEST = 4  # elements: <osm><relation><member><nd> is the most that any server writes
_HEAD = 1 << 20  # bytes in which the root element is looked for
_GZIP = b"\x1f\x8b"
_PBF = re.compile(rb"\0\0..\n\tOSMHeader", re.DOTALL)
_XML = re.compile(
    r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*(?:\[.*?\]\s*)?>)*+<osm[\s/>]", re.DOTALL
)
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*encoding=["'](?!utf)([\w-]+)""", re.IGNORECASE)
_BLOB_SIZE, _UNPACKED_SIZE = 3, 2  # field numbers in a PBF's BlobHeader and Blob


@dataclass(frozen=True)
class Source:
    data: bytes  # PBF, or XML in UTF-8
    format: str  # as osmium names it
    # JOSM keeps what was deleted in the file, marked in a way that osmium does not report.
    deleted: frozenset[tuple[str, int]] = frozenset()  # as ("n", id), with "w" and "r"


def is_osm(data: bytes) -> bool:
    head = data[:_HEAD]
    if head.startswith(_GZIP):
        try:
            head = zlib.decompressobj(wbits=31).decompress(head, _HEAD)
        except zlib.error:
            return False
    return bool(_PBF.match(head) or _XML.match(head.decode(json.detect_encoding(head), "replace")))


def checked(data: bytes) -> Source:
    _check_size(len(data))
    if data.startswith(_GZIP):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(LARGEST_MAP + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise MapError(f"the gzipped map is damaged or cut short: {error}") from None
        _check_size(len(data))
    if _PBF.match(data):
        _check_size(sum(_unpacked_sizes(memoryview(data))))
        return Source(data, "pbf")
    # Editors change a file's encoding and leave its declaration, so that goes.
    xml = re.sub(r"\A(\s*)<\?xml\s[^>]*\?>", r"\1", _decode(data)).encode()
    # Overpass ends a download that it gave up on as well-formed XML, with this remark.
    if failure := re.search(rb"<remark>\s*(runtime error[^<]{0,200})", xml):
        remark = failure[1].decode(errors="replace").strip()
        raise MapError(f"the download was cut short by its server: {remark}")
    # osmium insists on a version, which files that scripts write often lack.
    xml = re.sub(rb"<osm(?=[\s>])(?![^>]*\sversion\s*=)", b'<osm version="0.6"', xml, count=1)
    return Source(xml, "osm", _check_xml(xml))


def _check_size(size: int) -> None:
    if size > LARGEST_MAP:
        raise MapError(
            f"the map is larger than the limit of {LARGEST_MAP >> 20} MiB, packed or unpacked"
        )


def _decode(data: bytes) -> str:
    """By the same rules as the engine's other maps."""
    encoding = json.detect_encoding(data)
    if encoding != "utf-8":
        return data.decode(encoding, "replace")
    with suppress(UnicodeDecodeError):
        return data.decode()
    if declared := _DECLARED.match(data):
        with suppress(LookupError, UnicodeError):
            return data.decode(declared[1].decode())
    return data.decode("cp1252", "replace")


def _check_xml(xml: bytes) -> frozenset[tuple[str, int]]:
    """Returns the objects that are marked as deleted."""
    parser, depth, deleted = expat.ParserCreate(), 0, set()

    def enter(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        if depth > _DEEPEST:
            raise MapError(
                f"line {parser.CurrentLineNumber}: <{tag}> is nested deeper than "
                f"OpenStreetMap's limit of {_DEEPEST} elements"
            )
        if attributes.get("action") == "delete":
            with suppress(KeyError, ValueError):  # osmium names a bad id
                deleted.add((tag[0], int(attributes["id"])))

    def leave(_tag: str) -> None:
        nonlocal depth
        depth -= 1

    def refuse_entity(*_declaration: object) -> None:
        raise MapError("the XML declares entities, which are not expanded")

    parser.StartElementHandler, parser.EndElementHandler = enter, leave
    parser.EntityDeclHandler = refuse_entity
    try:
        parser.Parse(xml, True)
    except expat.ExpatError as error:
        raise MapError(f"the XML is malformed or cut short: {error}") from None
    return frozenset(deleted)


def _unpacked_sizes(pbf: memoryview) -> Iterator[int]:
    """Each block says how large it unpacks, and osmium unpacks no more than that."""
    while pbf:
        blob_start = 4 + int.from_bytes(pbf[:4])
        size = _integer_field(pbf[4:blob_start], _BLOB_SIZE)
        if not size or blob_start + size > len(pbf):
            raise MapError("the PBF file is damaged or cut short")
        yield max(size, _integer_field(pbf[blob_start : blob_start + size], _UNPACKED_SIZE))
        pbf = pbf[blob_start + size :]


def _integer_field(message: memoryview, number: int) -> int:
    """Of a protocol buffer that holds only integers and strings; 0 if it is absent."""
    found = 0
    while message:
        key, message = _varint(message)
        value, message = _varint(message)
        if key & 7:  # a string, of that length
            message = message[value:]
        elif key >> 3 == number:
            found = value
    return found


def _varint(data: memoryview) -> tuple[int, memoryview]:
    value = 0
    for index, byte in enumerate(data[:10]):
        value |= (byte & 0x7F) << 7 * index
        if byte < 0x80:
            return value, data[index + 1 :]
    raise MapError("the PBF file is damaged or cut short")
