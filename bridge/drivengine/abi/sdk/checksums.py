"""What the library checks of each file of its runtime, before it loads any."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from drivengine.abi.sdk import elf, pe


class Checksum(NamedTuple):
    """Fletcher's, on 64-bit words, which C checks about as fast as it can read."""

    start: int
    size: int
    total: int
    total_of_totals: int


def checksum_of(path: Path) -> Checksum:
    """Of a binary only the code and data, which signing and stripping leave as they are."""
    data = path.read_bytes()
    sections = {".so": elf.code_and_data, ".dll": pe.code_and_data, ".pyd": pe.code_and_data}
    spans = [span for it in path.suffixes if it in sections for span in sections[it](data)]
    start = min((start for start, _ in spans), default=0)
    end = max((start + size for start, size in spans), default=len(data))
    totals = np.frombuffer(data[start:end] + bytes(-(end - start) % 8), np.uint64).cumsum()
    return Checksum(start, end - start, int(totals[-1:].sum()), int(totals.sum()))
