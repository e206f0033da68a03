"""Opening maps and writing results, with errors that name the file."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from drivengine import MapError, Network, RoadEditor
from drivengine_cli.terminal import UsageError, load_kernels

_MOST_READ = (256 << 20) + 1  # bytes: enough for the reader to see that a map is past its limit


def open_map(path: Path) -> RoadEditor:
    try:
        with path.open("rb") as file:
            return RoadEditor.from_bytes(file.read(_MOST_READ))
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None
    except MapError as error:
        raise UsageError(f"{path}: {error}") from None


def bake_map(path: Path) -> Network:
    editor = open_map(path)
    load_kernels()
    return editor.bake()


def check_suffix(path: Path, *suffixes: str) -> str:
    if path.suffix.lower() not in suffixes:
        raise UsageError(f"cannot write {path}: its name must end in {' or '.join(suffixes)}")
    return path.suffix.lower()


def check_distinct(output: Path, source: Path) -> None:
    if output.exists() and source.exists() and output.samefile(source):
        raise UsageError(f"cannot write {output}: it is the map being read")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete."""
    try:
        if path.exists() and not path.is_file():  # a device or a pipe, which cannot be replaced
            with path.open("wb") as file:
                yield file
            return
        target = path.resolve()
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".drivengine-") as folder:
            draft = Path(folder, "draft")
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from None
