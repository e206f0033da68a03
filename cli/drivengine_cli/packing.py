"""Maps that are packed with gzip or bzip2."""

import bz2
import gzip
import io
import zlib

from drivengine import MapError

LARGEST_MAP = 256 << 20  # bytes, packed or unpacked: the engine's own limit


def unpacked(data: bytes) -> bytes:
    """The same bytes, if they are not packed. Raises `MapError`."""
    check_size(len(data))
    is_gzipped = data.startswith(b"\x1f\x8b")
    if not (is_gzipped or data.startswith(b"BZh")):
        return data
    try:
        with (gzip.open if is_gzipped else bz2.open)(io.BytesIO(data)) as file:
            content: bytes = file.read(LARGEST_MAP + 1)
    except (OSError, EOFError, zlib.error) as error:
        kind = "gzipped" if is_gzipped else "bzipped"
        raise MapError(f"the {kind} map is damaged or cut short: {error}") from None
    check_size(len(content))
    return content


def check_size(size: int) -> None:
    if size > LARGEST_MAP:
        raise MapError(
            f"the map is larger than the limit of {LARGEST_MAP >> 20} MiB, packed or unpacked"
        )
