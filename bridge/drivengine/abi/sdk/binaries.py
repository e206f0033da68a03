"""Python's shared library, and the libraries that a player's machine may lack."""

import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from drivengine.abi.sdk import elf
from drivengine.abi.sdk.compiling import IS_WINDOWS, run_tool
from drivengine.abi.sdk.errors import SdkError

_ON_EVERY_LINUX = re.compile(r"lib(c|dl|m|pthread|rt|util|gcc_s|stdc\+\+|z)\.so")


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
    """After the standard library. Returns the libraries to load before Python's, in order."""
    python = python_library()
    extensions = sorted((runtime / "python").glob("*.so"))
    if IS_WINDOWS:
        needs = sorted(python.parent.glob("vcruntime*.dll"))
        shutil.copyfile(python.with_name("python3.dll"), runtime / "python3.dll")
    else:
        originals = Path(sysconfig.get_path("stdlib"), "lib-dynload")
        needs = _needs([python, *(originals / path.name for path in extensions)], python)
    for path in [python, *needs]:
        shutil.copyfile(path, runtime / path.name)
    if not IS_WINDOWS:
        for path in needs:
            _copy_licence(path, runtime / "licences")
    return [path.name for path in needs]


def strip(runtime: Path) -> None:
    if not IS_WINDOWS and shutil.which("strip"):
        libraries = [*filter(Path.is_file, runtime.rglob("*.so*"))]
        for path in libraries:
            path.write_bytes(elf.without_empty_segments(path.read_bytes()))
        run_tool(["strip", "--strip-unneeded", *libraries])


def _needs(binaries: list[Path], python: Path) -> list[Path]:
    """ldd lists a library before those that it needs itself."""
    found = re.findall(r"^\s+(\S+) => (/.*) \(0x", run_tool(["ldd", *binaries]), re.MULTILINE)
    wanted = (Path(path) for name, path in reversed(found) if not _ON_EVERY_LINUX.match(name))
    return [path for path in dict.fromkeys(wanted) if path.name != python.name]


def _copy_licence(library: Path, folder: Path) -> None:
    """Debian's packages say where theirs is. Elsewhere, a note says which one is wanted."""
    target = folder / library.name
    target.mkdir(parents=True)
    if shutil.which("dpkg-query"):
        query = ["dpkg-query", "--search", f"*/{library.resolve().name}"]
        owner = subprocess.run(query, capture_output=True, text=True).stdout.partition(":")[0]
        licence = Path("/usr/share/doc", owner, "copyright")
        if licence.is_file():
            shutil.copyfile(licence, target / licence.name)
            return
    note = (
        f"The licence of {library.name} was not found. Put it here before you ship the runtime.\n"
    )
    (target / "MISSING.txt").write_text(note, "utf-8")
