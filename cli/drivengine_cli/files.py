"""Opening maps and writing results, with errors that name the file."""

import gzip
import os
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from drivengine import MapError, Network, RoadEditor
from drivengine_cli.terminal import UsageError, load_kernels

_MOST_READ = (256 << 20) + 1  # bytes: enough for the reader to see that a map is past its limit
_OTHER_FORMATS = (".xodr", ".xml", ".osm", ".pbf", ".csv", ".png")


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


def save_map(editor: RoadEditor, path: Path) -> None:
    """Write a road document, gzipped if the name says so."""
    name, data = path.name.lower(), editor.to_bytes()
    if name.removesuffix(".gz").endswith(_OTHER_FORMATS):
        raise UsageError(f"cannot write {path}: a road document is JSON, so name it .json")
    with replacing(path) as file:
        file.write(gzip.compress(data, mtime=0) if name.endswith(".gz") else data)


def check_suffix(path: Path, suffix: str) -> None:
    if path.suffix.lower() != suffix:
        raise UsageError(f"cannot write {path}: its name must end in {suffix}")


def check_distinct(output: Path, source: Path) -> None:
    with suppress(OSError):  # reading or writing will say what is wrong
        if output.samefile(source):
            raise UsageError(f"cannot write {output}: it is the map being read")


def _mode(path: Path) -> int | None:
    try:
        return path.stat().st_mode
    except FileNotFoundError:
        return None


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete."""
    try:
        mode = _mode(path)
        if mode is not None and not stat.S_ISREG(mode):  # a device or a pipe cannot be replaced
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
            if mode is not None:
                draft.chmod(stat.S_IMODE(mode))
            draft.replace(target)
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from None
