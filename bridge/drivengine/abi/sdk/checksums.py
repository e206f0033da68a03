"""What the library checks of each file of its runtime, before it loads any."""

import struct
from pathlib import Path
from typing import NamedTuple

import numpy as np

from drivengine.abi.sdk import elf


class Checksum(NamedTuple):
    """Fletcher's, on 64-bit words, which C checks about as fast as it can read."""

    start: int
    size: int
    total: int
    total_of_totals: int


def checksum_of(path: Path) -> Checksum:
    """Of a binary only the code and data, which signing and stripping leave as they are."""
    data = path.read_bytes()
    sections = {".so": elf.code_and_data, ".dll": _pe_sections, ".pyd": _pe_sections}
    spans = [span for it in path.suffixes if it in sections for span in sections[it](data)]
    start = min((start for start, _ in spans), default=0)
    end = max((start + size for start, size in spans), default=len(data))
    totals = np.frombuffer(data[start:end] + bytes(-(end - start) % 8), np.uint64).cumsum()
    return Checksum(start, end - start, int(totals[-1:].sum()), int(totals.sum()))


def _pe_sections(data: bytes) -> list[tuple[int, int]]:
    (header,) = struct.unpack_from("<I", data, 60)
    count, optional = struct.unpack_from("<6xH12xH", data, header)
    table = header + 24 + optional
    headers = (struct.unpack_from("<16xII", data, table + 40 * it) for it in range(count))
    return [(at, size) for size, at in headers if size]
