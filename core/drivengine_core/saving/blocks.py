"""The wrapping of stored bytes: what they are, their version, a label, and a checksum."""

import struct
import zlib
from typing import Any, NamedTuple, TypeVar

import msgspec
import numpy as np

from drivengine_core.errors import SaveError

_Content = TypeVar("_Content")

VERSIONS = {"snapshot": 2, "recording": 2}
_MOST_BYTES = 1 << 31  # of one block's content, before it is compressed
_MAGIC = {"snapshot": b"DRIVSNAP", "recording": b"DRIVRECD"}
_START = struct.Struct("<8sII")  # magic, version, and the checksum of all that follows
_SIZES = struct.Struct("<III")  # of the label, and of the content as it is and as it was


class Block(NamedTuple):
    kind: str
    version: int
    label: memoryview
    packed: memoryview
    size: int  # of the content
    end: int  # where the next block begins

    def read_label(self, label_type: type[_Content]) -> _Content:
        return _decoded(self.kind, self.label, label_type)

    def read(self, content_type: type[_Content]) -> _Content:
        return self.read_after(0, content_type)[1]

    def read_after(self, size: int, content_type: type[_Content]) -> tuple[memoryview, _Content]:
        """The bytes that a `Draft` was given, and the content."""
        try:
            content = zlib.decompressobj().decompress(self.packed, min(self.size, _MOST_BYTES) or 1)
        except zlib.error as error:
            raise malformed(self.kind, error) from None
        return memoryview(content)[:size], _decoded(self.kind, content[size:], content_type)


def malformed(kind: str, reason: object) -> SaveError:
    return SaveError(f"the {kind} is malformed: {reason}")


def encoded(value: object) -> bytes:
    return msgspec.msgpack.encode(value, enc_hook=_plain)


def _plain(value: object) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(f"a {type(value).__name__} cannot be stored")


def _decoded(kind: str, data: bytes | memoryview, content_type: type[_Content]) -> _Content:
    try:
        return msgspec.msgpack.decode(data, type=content_type)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise malformed(kind, error) from None


class Draft:
    """A block that is compressed bit by bit, so that no frame has to do it all."""

    def __init__(self, kind: str) -> None:
        self.size = 0
        self._kind, self._packer, self._packed = kind, zlib.compressobj(level=1), bytearray()

    def add(self, data: bytes) -> tuple[int, int]:
        """Returns where it starts and ends."""
        if self.size + len(data) > _MOST_BYTES:
            raise SaveError(
                f"a {self._kind} cannot hold more than {_MOST_BYTES >> 30} GiB in one piece"
            )
        self._packed += self._packer.compress(data)
        self.size += len(data)
        return self.size - len(data), self.size

    def sealed(self, content: object, label: object = None) -> bytes:
        """The label can be read without unpacking the content."""
        self.add(encoded(content))
        short, packed = encoded(label), self._packed + self._packer.flush()
        rest = _SIZES.pack(len(short), len(packed), self.size) + short + packed
        return _START.pack(_MAGIC[self._kind], VERSIONS[self._kind], zlib.crc32(rest)) + rest


def block_at(kind: str, data: memoryview, start: int) -> Block:
    magic = bytes(data[start : start + len(_MAGIC[kind])])
    if magic != _MAGIC[kind]:
        other = next((name for name, theirs in _MAGIC.items() if magic == theirs), None)
        raise SaveError(f"these bytes are not a {kind}" + (f", but a {other}" if other else ""))
    label_at = start + _START.size + _SIZES.size
    if len(data) < label_at:
        raise SaveError(f"the {kind} is damaged: it is cut short")
    _, version, checksum = _START.unpack_from(data, start)
    if version > VERSIONS[kind]:
        raise SaveError(f"the {kind} has format {version}, from a later release of DrivEngine")
    label_size, packed_size, size = _SIZES.unpack_from(data, start + _START.size)
    packed_at = label_at + label_size
    if len(data) < (end := packed_at + packed_size):
        raise SaveError(f"the {kind} is damaged: it is cut short")
    if version < 1 or zlib.crc32(data[start + _START.size : end]) != checksum:
        raise SaveError(f"the {kind} is damaged: its checksum is wrong")
    return Block(kind, version, data[label_at:packed_at], data[packed_at:end], size, end)
