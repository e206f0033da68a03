"""Reading inputs and writing results, with errors that name the file."""

import gzip
import os
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from drivengine import RoadEditor
from drivengine_cli.packing import LARGEST_MAP
from drivengine_cli.terminal import UsageError

MOST_READ = LARGEST_MAP + 1  # bytes: enough to see that a map or a script is past its limit
_OTHER_FORMATS = (".xodr", ".xml", ".osm", ".pbf", ".csv", ".png", ".glb", ".gltf")


@contextmanager
def naming_errors(verb: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(f"cannot {verb} {path}: {error.strerror}") from None


def read(path: Path) -> bytes:
    with naming_errors("read", path), path.open("rb") as file:
        return file.read(MOST_READ)


def save_map(editor: RoadEditor, path: Path) -> None:
    """Write a road document, gzipped if the name says so."""
    data = editor.to_bytes()
    with replacing(path) as file:
        file.write(gzip.compress(data, mtime=0) if path.suffix.lower() == ".gz" else data)


def is_json_name(path: Path) -> bool:
    return path.name.lower().removesuffix(".gz").endswith(".json")


def check_document_name(path: Path) -> None:
    if path.name.lower().removesuffix(".gz").endswith(_OTHER_FORMATS):
        raise UsageError(f"cannot write {path}: a road document is JSON, so name it .json")


def check_suffix(path: Path, *suffixes: str) -> None:
    if path.suffix.lower() not in suffixes:
        raise UsageError(f"cannot write {path}: its name must end in {' or '.join(suffixes)}")


def check_distinct(output: Path, source: Path, kind: str = "map") -> None:
    with suppress(OSError):  # reading or writing will say what is wrong
        if output.samefile(source):
            raise UsageError(f"cannot write {output}: it is the {kind} being read")


def _mode(path: Path) -> int | None:
    try:
        return path.stat().st_mode
    except FileNotFoundError:
        return None


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete."""
    with naming_errors("write", path):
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
