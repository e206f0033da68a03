"""The little that is read and mended of 64-bit, little-endian ELF files."""

import struct
from typing import NamedTuple

_PROGRAM_BITS, _IS_LOADED = 1, 2  # a section's type, and one of its flags
_UNUSED, _LOAD = 0, 1  # types of segment


class Section(NamedTuple):
    kind: int
    flags: int
    address: int
    offset: int
    size: int


def _loaded_sections(data: bytes) -> list[Section]:
    table, size, count = struct.unpack_from("<Q10xHH", data, 40)
    found = (
        Section(*struct.unpack_from("<4xIQQQQ", data, table + it * size)) for it in range(count)
    )
    return [it for it in found if it.flags & _IS_LOADED]


def code_and_data(data: bytes) -> list[tuple[int, int]]:
    """The offset and the size of each such section."""
    return [(it.offset, it.size) for it in _loaded_sections(data) if it.kind == _PROGRAM_BITS]


def without_empty_segments(data: bytes) -> bytes:
    """patchelf leaves such segments in wheels' libraries, and GNU strip then ruins the file."""
    table, size, count = struct.unpack_from("<Q14xHH", data, 32)
    sections, mended = _loaded_sections(data), bytearray(data)
    for at in range(table, table + size * count, size):
        kind, offset, start, length = struct.unpack_from("<I4xQQ16xQ", data, at)
        is_empty = not any(start <= it.address < start + length for it in sections)
        if kind == _LOAD and offset > table and is_empty:
            struct.pack_into("<I", mended, at, _UNUSED)
    return bytes(mended)
