"""Copies Python and the packages into a runtime, as bytecode and without what is never used."""

import importlib.util
import marshal
import os
import re
import shutil
import sys
import sysconfig
from collections.abc import Collection
from importlib import metadata
from importlib.machinery import EXTENSION_SUFFIXES, SourceFileLoader
from pathlib import Path, PurePath
from types import CodeType

from drivengine.abi.declarations import HEADER
from drivengine.abi.sdk.errors import SdkError
from drivengine_kernels.libraries import SHIPPED

_OUR_PACKAGES = "drivengine", "drivengine_core", "drivengine_kernels", "drivengine_units"
_NOT_FOR_GAMES = "rich", "typer", "numba", "ziglang"
_UNUSED_ANYWHERE = re.compile(
    r"(^|/)(tests?|__pycache__|includes?|_examples)/|(^|/)conftest\.py$|(_tests|_simd)\.cp"
    r"|\.(a|build|c|cpp|f|f90|h|hpp|in|ini|lib|md|pc|pxd|pxi|pyi|pyx|rst|typed)$"
)
_UNUSED_IN_PACKAGES = re.compile(
    r"\.\./|[^/]+\.dist-info/|cffi/|lxml/(html/|isoschematron/|objectify)"
)
# Subpackages that are copied only if a start-up imports them.
_ON_DEMAND = re.compile(r"(scipy/\w+|numpy/(distutils|f2py|fft|polynomial|testing))(?=/)")
# These would each bring a system library. Python does without them, and has hashes of its own.
_UNUSED_EXTENSIONS = re.compile(
    r"_?(test|xx|bz2|crypt|ctypes_test|curses|dbm|gdbm|hashlib|lzma|nis|ossaudiodev|readline"
    r"|sqlite3|ssl|tkinter|uuid|zstd)"
)
_HASHES = re.compile(r"_(md5|sha\d+|blake2|hmac)\b")


def copy_standard_library(runtime: Path, imported: Collection[str]) -> None:
    """The modules and the whole packages that a start-up imports."""
    library, target = Path(sysconfig.get_path("stdlib")), runtime / "python"
    for entry in sorted(library.iterdir()):
        if entry.stem in imported and entry.stem != "sitecustomize":
            for path in _files_in(entry) if entry.is_dir() else [entry]:
                _copy_if_used(path, target, path.relative_to(library))
    windows = Path(sys.base_prefix, "DLLs")
    extensions = windows if sys.platform == "win32" else library / "lib-dynload"
    for path in extensions.glob(f"*{EXTENSION_SUFFIXES[-1]}"):
        is_needed = path.name.partition(".")[0] in imported or _HASHES.match(path.name)
        if is_needed and not _UNUSED_EXTENSIONS.match(path.name):
            _copy(path, target, PurePath(path.name))


def copy_packages(runtime: Path, imported: Collection[str]) -> None:
    """Those of our modules, and of the packages that we require, that a start-up imports."""
    target, ours = runtime / "packages", _distribution("drivengine")
    for package in _OUR_PACKAGES:  # an editable install does not list their files
        root = Path(importlib.import_module(package).__path__[0])
        for path in root.rglob("*.py"):
            name = path.relative_to(root.parent)
            if ".".join(name.with_suffix("").parts).removesuffix(".__init__") in imported:
                _copy(path, target, name)
    _copy(HEADER, target / "drivengine/abi", PurePath(HEADER.name))  # the binding reads it
    _copy_licences(ours, runtime / "licences")
    for distribution in _required_by(ours):
        files = [it for it in distribution.files or () if not _UNUSED_IN_PACKAGES.match(str(it))]
        if any(it.parts[0].partition(".")[0] in imported for it in files):
            _copy_licences(distribution, runtime / "licences")
            for file in files:
                part = _ON_DEMAND.match(str(file))
                if not part or part[0].replace("/", ".") in imported:
                    _copy_if_used(Path(file.locate()), target, PurePath(file))


def copy_kernels(runtime: Path, folder: Path) -> None:
    for path in filter(Path.is_file, folder.iterdir()):
        _copy(path, runtime / "packages/drivengine_core" / SHIPPED, PurePath(path.name))


def _distribution(name: str) -> metadata.Distribution:
    try:
        distribution = metadata.distribution(name)
    except metadata.PackageNotFoundError:
        raise SdkError(f"this needs {name}: install it with pip") from None
    if not any(".dist-info" in file.parts[0] for file in distribution.files or ()):
        raise SdkError(f"{name} has no list of its files: install it with pip")
    return distribution


def _required_by(ours: metadata.Distribution) -> list[metadata.Distribution]:
    found: dict[str, metadata.Distribution] = {}
    waiting = [ours]
    while waiting:
        for requirement in waiting.pop().requires or ():
            name = re.split(r"[^\w.-]", requirement)[0]
            if ";" not in requirement and name not in (*found, *_NOT_FOR_GAMES):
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
