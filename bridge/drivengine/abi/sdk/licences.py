"""Copies the licences of Python, and of the shared libraries that it brings, into a runtime."""

import json
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from drivengine.abi.sdk.compiling import IS_WINDOWS
from drivengine.abi.sdk.errors import SdkError

_PREFIX = Path(sys.base_prefix).resolve()
_CONDA_RECORDS = _PREFIX / "conda-meta"


def copy_licences(libraries: list[Path], folder: Path) -> None:
    """Where a library's is not found, a note says which one is wanted."""
    _copy([_of_python()], folder / "python")
    for library in libraries:
        target, found = folder / library.name, _of_library(library)
        _copy(found, target)
        if not found:
            note = f"The licence of {library.name} was not found. Put it here before you ship.\n"
            (target / "MISSING.txt").write_text(note, "utf-8")


def _copy(licences: list[Path], folder: Path) -> None:
    folder.mkdir(parents=True)
    for path in licences:
        shutil.copyfile(path, folder / path.name)


def _of_python() -> Path:
    places = (
        Path(sysconfig.get_path("stdlib"), "LICENSE.txt"),
        _PREFIX / "LICENSE_PYTHON.txt",  # conda's, on Windows
        _PREFIX / "LICENSE.txt",  # python.org's
    )
    licence = next(filter(Path.is_file, places), None)
    if licence is None:
        tried = ", ".join(map(str, places))
        raise SdkError(f"Python's licence has to be shipped, and it is none of {tried}")
    return licence


def _of_library(library: Path) -> list[Path]:
    if _CONDA_RECORDS.is_dir() and library.resolve().is_relative_to(_PREFIX):
        return _from_conda(library)
    if IS_WINDOWS:  # python.org's licence has the terms of all that it installs
        return [_of_python()]
    return _from_debian(library) if shutil.which("dpkg-query") else []


def _from_conda(library: Path) -> list[Path]:
    """They stay in conda's cache of packages, until that is cleaned."""
    name = library.resolve().relative_to(_PREFIX).as_posix()
    for path in _CONDA_RECORDS.glob("*.json"):
        record = json.loads(path.read_bytes())
        if name in record["files"] and (package := record.get("extracted_package_dir")):
            return sorted(filter(Path.is_file, Path(package, "info/licenses").rglob("*")))
    return []


def _from_debian(library: Path) -> list[Path]:
    query = ["dpkg-query", "--search", f"*/{library.resolve().name}"]
    owner = subprocess.run(query, capture_output=True, text=True).stdout.partition(":")[0]
    licence = Path("/usr/share/doc", owner, "copyright")
    return [licence] if licence.is_file() else []
