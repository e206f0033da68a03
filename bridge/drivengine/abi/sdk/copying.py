"""Copies Python and the packages into a runtime, as bytecode and without what is never used."""

import importlib.util
import marshal
import os
import re
import shutil
import sys
import sysconfig
from collections.abc import Collection, Iterator
from importlib import metadata
from importlib.machinery import EXTENSION_SUFFIXES, SourceFileLoader
from pathlib import Path, PurePath
from types import CodeType

from drivengine.abi.sdk.errors import SdkError

_OUR_PACKAGES = "drivengine", "drivengine_core", "drivengine_units"
_FOR_THE_COMMAND_LINE = "rich", "typer"
_UNUSED_ANYWHERE = re.compile(
    r"(^|/)(tests?|__pycache__|includes?)/|(^|/)conftest\.py$"
    r"|\.(a|build|c|cpp|f|f90|h|hpp|in|ini|lib|md|pc|pxd|pxi|pyi|pyx|rst|typed)$"
)
_UNUSED_IN_PACKAGES = re.compile(
    r"\.\./|[^/]+\.dist-info/|cffi/|drivengine/abi/sdk/|numba/(cuda|pycc)/"
    r"|numba/np/ufunc/(omp|tbb)pool|lxml/(html/|isoschematron/|objectify)|numpy/random/_examples/"
)
# These would each bring a system library. Python does without them, and has hashes of its own.
_UNUSED_EXTENSIONS = re.compile(
    r"_?(test|xx|bz2|crypt|ctypes_test|curses|dbm|gdbm|hashlib|lzma|nis|ossaudiodev|readline"
    r"|sqlite3|ssl|tkinter|uuid|zstd)"
)


def copy_standard_library(runtime: Path, imported: Collection[str]) -> None:
    """Every single module, and the packages that a start-up imports."""
    library, target = Path(sysconfig.get_path("stdlib")), runtime / "python"
    for entry in sorted(library.iterdir()):
        if entry.suffix == ".py" and entry.stem != "sitecustomize":
            _copy(entry, target, PurePath(entry.name))
        elif entry.is_dir() and entry.name in imported:
            for path in _files_in(entry):
                _copy_if_used(path, target, path.relative_to(library))
    windows = Path(sys.base_prefix, "DLLs")
    extensions = windows if sys.platform == "win32" else library / "lib-dynload"
    for path in [*extensions.glob("libffi*.dll"), *extensions.glob(f"*{EXTENSION_SUFFIXES[-1]}")]:
        if not _UNUSED_EXTENSIONS.match(path.name):
            _copy(path, target, PurePath(path.name))
    licences = [library / "LICENSE.txt", Path(sys.base_prefix, "LICENSE.txt")]
    licence = next(filter(Path.is_file, licences), None)
    if licence is None:
        raise SdkError(f"Python's licence has to be shipped, and there is no {licences[0]}")
    _copy(licence, runtime / "licences/python", PurePath(licence.name))


def copy_packages(runtime: Path, imported: Collection[str]) -> None:
    """Ours and those that they require. Of SciPy, only the parts that a start-up imports."""
    for source, name in _package_files():
        is_in_scipy = name.parts[0] == "scipy" and len(name.parts) > 2
        if is_in_scipy and f"scipy.{name.parts[1]}" not in imported:
            continue
        if name.name == "drivengine.h":  # the binding reads it
            _copy(source, runtime / "packages", name)
        elif not _UNUSED_IN_PACKAGES.match(name.as_posix()):
            _copy_if_used(source, runtime / "packages", name)
    for distribution in [_distribution("drivengine"), *_required()]:
        _copy_licences(distribution, runtime / "licences")


def _package_files() -> Iterator[tuple[Path, PurePath]]:
    for package in _OUR_PACKAGES:  # an editable install does not list their files
        folder = Path(str(importlib.import_module(package).__file__)).parent
        yield from ((path, path.relative_to(folder.parent)) for path in _files_in(folder))
    for distribution in _required():
        yield from ((Path(file.locate()), PurePath(file)) for file in distribution.files or ())


def _distribution(name: str) -> metadata.Distribution:
    try:
        distribution = metadata.distribution(name)
    except metadata.PackageNotFoundError:
        raise SdkError(f"this needs {name}: install it with pip") from None
    if not any(".dist-info" in file.parts[0] for file in distribution.files or ()):
        raise SdkError(f"{name} has no list of its files: install it with pip")
    return distribution


def _required() -> list[metadata.Distribution]:
    """Of cffi only its backend is used, which needs nothing else."""
    found, waiting = {"cffi": _distribution("cffi")}, [_distribution("drivengine")]
    while waiting:
        for requirement in waiting.pop().requires or ():
            name = re.split(r"[^\w.-]", requirement)[0]
            if ";" not in requirement and name not in (*found, *_FOR_THE_COMMAND_LINE):
                found[name] = _distribution(name)
                waiting.append(found[name])
    return list(found.values())


def _copy_licences(distribution: metadata.Distribution, folder: Path) -> None:
    target = folder / f"{distribution.name}-{distribution.version}"
    for file in distribution.files or ():
        inner = PurePath(*file.parts[1:])
        if file.parts[0].endswith(".dist-info") and re.match("(?i)licen|copying", str(inner)):
            name = inner.relative_to("licenses") if inner.parts[0] == "licenses" else inner
            _copy(Path(file.locate()), target, name)


def _files_in(folder: Path) -> list[Path]:
    return sorted(Path(parent, name) for parent, _, names in os.walk(folder) for name in names)


def _copy_if_used(source: Path, folder: Path, name: PurePath) -> None:
    if not _UNUSED_ANYWHERE.search(name.as_posix()):
        _copy(source, folder, name)


def _copy(source: Path, folder: Path, name: PurePath) -> None:
    """Bytecode with no source beside it is loaded whatever has become of the files' times."""
    target = folder / name
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.suffix != ".py":
        shutil.copyfile(source, target)
        return
    code = SourceFileLoader("", str(source)).get_code("")  # from its cache, if it has one
    assert code is not None
    header = importlib.util.MAGIC_NUMBER + bytes(12)
    target.with_suffix(".pyc").write_bytes(header + marshal.dumps(_named(code, name.as_posix())))


def _named(code: CodeType, name: str) -> CodeType:
    inner = (_named(item, name) if isinstance(item, CodeType) else item for item in code.co_consts)
    return code.replace(co_filename=name, co_consts=tuple(inner))
