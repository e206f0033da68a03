"""Python's shared library, and the libraries that a player's machine may lack."""

import re
import shutil
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path

from drivengine.abi.sdk import elf, licences, pe
from drivengine.abi.sdk.compiling import IS_WINDOWS, run_tool
from drivengine.abi.sdk.errors import SdkError

_ON_EVERY_LINUX = re.compile(r"lib(c|dl|m|pthread|rt|util|gcc_s|stdc\+\+|z)\.so")
_ON_EVERY_WINDOWS = re.compile(r"api-ms-win-|ucrtbase\.dll")  # conda has copies, for Windows 7
_DLL_FOLDERS = ".", "DLLs", "Library/bin"  # of a Python on Windows. The last is conda's.


def python_library() -> Path:
    if IS_WINDOWS:
        path = Path(sys.base_prefix, f"python{sys.version_info.major}{sys.version_info.minor}.dll")
    else:  # a Python that is linked statically may have the shared library as well
        name = f"libpython{sysconfig.get_config_var('LDVERSION')}.so.1.0"
        path = Path(sysconfig.get_config_var("LIBDIR"), name)
    if not path.is_file():
        raise SdkError(
            f"this needs Python as a shared library, and there is no {path}: on Debian install "
            "python3-dev, or else use a Python that was built with --enable-shared"
        )
    return path


def copy_python(runtime: Path) -> list[str]:
    """After the other binaries. Returns the libraries to load before Python's, in order."""
    python = python_library()
    shutil.copyfile(python, runtime / python.name)
    if IS_WINDOWS:  # a module for the stable ABI reaches Python through this
        shutil.copyfile(python.with_name("python3.dll"), runtime / "python3.dll")
    needs = _needs_on_windows(runtime) if IS_WINDOWS else _needs_on_linux(runtime, python)
    for path in needs:
        shutil.copyfile(path, runtime / path.name)
    licences.copy_licences(needs, runtime / "licences")
    return [path.name for path in needs]


def strip(runtime: Path) -> None:
    if not IS_WINDOWS and shutil.which("strip"):
        libraries = [*filter(Path.is_file, runtime.rglob("*.so*"))]
        for path in libraries:
            path.write_bytes(elf.without_empty_segments(path.read_bytes()))
        run_tool(["strip", "--strip-unneeded", *libraries])


def _needs_on_linux(runtime: Path, python: Path) -> list[Path]:
    """ldd lists a library before those that it needs itself."""
    originals = Path(sysconfig.get_path("stdlib"), "lib-dynload")
    extensions = sorted(originals / path.name for path in runtime.glob("python/*.so"))
    listing = run_tool(["ldd", python, *extensions])
    found = re.findall(r"^\s+(\S+) => (/.*) \(0x", listing, re.MULTILINE)
    wanted = (Path(path) for name, path in reversed(found) if not _ON_EVERY_LINUX.match(name))
    return [path for path in dict.fromkeys(wanted) if path.name != python.name]


def _needs_on_windows(runtime: Path) -> list[Path]:
    """The DLLs of this Python's that the runtime imports. Any other import is of Windows's own."""
    binaries = sorted([*runtime.rglob("*.dll"), *runtime.rglob("*.pyd")])
    on_offer = {
        path.name.lower(): path
        for folder in reversed(_DLL_FOLDERS)
        for path in Path(sys.base_prefix, folder).glob("*.dll")
        if not _ON_EVERY_WINDOWS.match(path.name) and not (runtime / path.name).exists()
    }

    def imported_by(binary: Path) -> Iterator[Path]:
        for name in pe.imported_libraries(binary.read_bytes()):
            if library := on_offer.pop(name, None):
                yield from imported_by(library)
                yield library

    return [library for binary in binaries for library in imported_by(binary)]
