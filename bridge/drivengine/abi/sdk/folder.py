"""Puts a finished SDK in its place, and replaces nothing but an earlier one."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from drivengine.abi.sdk.errors import SdkError

_CONTENTS = "drivengine-sdk.txt"
_HEADING = "These files are DrivEngine's SDK. `drivengine sdk` replaces only a folder of them."


@contextmanager
def replacing(folder: Path) -> Iterator[tuple[Path, Path]]:
    """A draft that takes the place of `folder` once it is complete, and a folder for scratch."""
    try:
        target = folder.resolve()
        _check_replaceable(target)
        with (
            _parents_of(target),
            tempfile.TemporaryDirectory(dir=target.parent, prefix=".drivengine-") as work,
        ):
            draft, scratch, old = (Path(work, name) for name in ("draft", "scratch", "old"))
            draft.mkdir()
            scratch.mkdir()
            yield draft, scratch
            (draft / _CONTENTS).write_text("\n".join([_HEADING, *_names_in(draft), ""]), "utf-8")
            _check_replaceable(target)  # it may be minutes later
            try:
                if target.exists():
                    target.rename(old)
                draft.rename(target)
            finally:
                if old.exists() and not target.exists():
                    old.rename(target)
    except OSError as error:
        raise SdkError(f"cannot write {folder}: {error}") from None


@contextmanager
def _parents_of(target: Path) -> Iterator[None]:
    missing = [parent for parent in target.parents if not parent.exists()]
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield
    finally:
        with suppress(OSError):  # they are empty only if the build has failed
            for parent in missing:
                parent.rmdir()


def _names_in(folder: Path) -> list[str]:
    paths = (Path(top, name) for top, inner, files in os.walk(folder) for name in inner + files)
    return sorted(path.relative_to(folder).as_posix() for path in paths)


def _check_replaceable(target: Path) -> None:
    if not target.exists():
        return
    if not target.is_dir():
        raise SdkError(f"cannot write {target}: it is not a folder")
    if any(target.iterdir()):
        contents = target / _CONTENTS
        if not contents.is_file():
            raise SdkError(f"cannot write {target}: it is neither empty nor an SDK")
        ours = {_CONTENTS, *contents.read_text("utf-8", "replace").splitlines()}
        for name in _names_in(target):
            if name not in ours:
                raise SdkError(f"cannot replace {target}: its {name} is not part of the SDK")
    if Path.cwd().is_relative_to(target):
        raise SdkError(f"cannot replace {target}: run the command from outside it")
