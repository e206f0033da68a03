"""The little that is read of 64-bit PE files, which are Windows's binaries."""

import struct
from typing import NamedTuple

_OPTIONAL_HEADER, _IMPORT_DIRECTORY = 24, 144  # bytes from the signature
_SECTION_BYTES, _IMPORT_BYTES = 40, 20


class Section(NamedTuple):
    address: int
    size: int
    offset: int


def _signature(data: bytes) -> int:
    return int(struct.unpack_from("<I", data, 60)[0])


def _sections(data: bytes) -> list[Section]:
    count, optional_bytes = struct.unpack_from("<6xH12xH", data, _signature(data))
    table = _signature(data) + _OPTIONAL_HEADER + optional_bytes
    rows = range(table, table + count * _SECTION_BYTES, _SECTION_BYTES)
    return [Section(*struct.unpack_from("<12xIII", data, at)) for at in rows]


def _offset_of(address: int, data: bytes) -> int:
    section = max(it for it in _sections(data) if it.address <= address)
    return section.offset + address - section.address


def code_and_data(data: bytes) -> list[tuple[int, int]]:
    """The offset and the size of each section that has any bytes in the file."""
    return [(it.offset, it.size) for it in _sections(data) if it.size]


def imported_libraries(data: bytes) -> list[str]:
    """The DLLs that have to be found when it is loaded. Windows minds no case, so in lower."""
    (row,) = struct.unpack_from("<I", data, _signature(data) + _IMPORT_DIRECTORY)
    names = []
    while row and (name := struct.unpack_from("<12xI", data, _offset_of(row, data))[0]):
        start = _offset_of(name, data)
        names.append(data[start : data.index(0, start)].decode().lower())
        row += _IMPORT_BYTES
    return names
