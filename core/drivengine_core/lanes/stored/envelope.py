"""The wrapping of baked bytes: what they are, which version and bake made them, and a checksum."""

import struct
import zlib
from typing import TypeVar

import msgspec
import numpy as np

from drivengine_core.errors import MapError
from drivengine_core.lanes import layouts
from drivengine_core.records import Layout, Table

_Content = TypeVar("_Content")

_VERSION = 1
_MOST_BYTES = 1 << 28

_MAGIC = {"manifest": b"DRIVMANI", "region": b"DRIVREGN", "baked network": b"DRIVBAKE"}
_HEADER = struct.Struct("<8sII")  # magic, version, layouts
_SEAL = struct.Struct("<II16s")  # the checksum of all that follows it, the content's size, the bake
# Tables are stored as they lie in memory, so bytes from a build with other records are refused.
_LAYOUTS = zlib.crc32(
    repr([it.descr for it in vars(layouts).values() if isinstance(it, np.dtype)]).encode()
)


def sealed(kind: str, bake: bytes, content: bytes) -> bytes:
    if _HEADER.size + _SEAL.size + len(content) > _MOST_BYTES:
        raise MapError(f"a {kind} would be larger than the limit of {_MOST_BYTES >> 20} MiB")
    checksum = zlib.crc32(content, zlib.crc32(_SEAL.pack(0, len(content), bake)[4:]))
    header = _HEADER.pack(_MAGIC[kind], _VERSION, _LAYOUTS)
    return header + _SEAL.pack(checksum, len(content), bake) + content


def opened(kind: str, data: bytes, content_type: type[_Content]) -> tuple[bytes, _Content]:
    """The bake's name and the content."""
    start = _HEADER.size + _SEAL.size
    if not data.startswith(_MAGIC[kind]):
        other = next((name for name, magic in _MAGIC.items() if data.startswith(magic)), None)
        raise MapError(f"these bytes are not a {kind}" + (f", but a {other}" if other else ""))
    if not start <= len(data) <= _MOST_BYTES:
        raise MapError(f"the {kind} is damaged: it cannot have {len(data)} bytes")
    if _HEADER.unpack_from(data)[1:] != (_VERSION, _LAYOUTS):
        raise MapError(
            f"the {kind} is from another version of DrivEngine; make it again from the map"
        )
    checksum, size, bake = _SEAL.unpack_from(data, _HEADER.size)
    if len(data) != start + size:
        raise MapError(f"the {kind} is damaged: it has {len(data)} of {start + size} bytes")
    if zlib.crc32(memoryview(data)[_HEADER.size + 4 :]) != checksum:
        raise MapError(f"the {kind} is damaged: its checksum is wrong")
    try:
        return bake, msgspec.msgpack.decode(memoryview(data)[start:], type=content_type)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise MapError(f"the {kind} is malformed: {error}") from None


def table_bytes(table: Table) -> bytes:
    """With zeros in the padding between fields, so that equal tables give equal bytes."""
    clean = np.zeros(len(table), table.dtype)
    for name in table.dtype.names or ():
        clean[name] = table[name]
    return clean.tobytes()


def table_from(data: bytes, dtype: Layout, kind: str) -> Table:
    if len(data) % dtype.itemsize:
        raise MapError(f"the {kind} is malformed: a table ends in the middle of a row")
    return np.frombuffer(data, dtype)
