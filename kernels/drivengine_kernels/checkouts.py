"""Keeps the kernels of a checkout compiled from its present sources."""

import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from drivengine_kernels.libraries import MODE, OnCompile

_IMPORT = re.compile(r"^from ([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)


def up_to_date(root: Path, on_compile: OnCompile) -> Path:
    """The folder with the library of the package at `root`."""
    stem = f"kernels-{sys.platform}-{platform.machine()}-{MODE}"
    folder = root / "__pycache__" / f"{stem}-{_digest(root)}"
    if not folder.is_dir():
        _compile_package(root, folder, on_compile)
        for outdated in set(folder.parent.glob(f"{stem}-*")) - {folder}:
            shutil.rmtree(outdated, ignore_errors=True)
    return folder


def files_with_kernels(root: Path) -> list[Path]:
    return sorted(path for path in root.rglob("*.py") if b"\n@kernel(" in path.read_bytes())


def _digest(root: Path) -> str:
    """Of the compiler, the files with kernels, and all in their package that those import."""
    found, waiting = set(Path(__file__).parent.rglob("*.py")), files_with_kernels(root)
    while waiting:
        if (path := waiting.pop()) not in found:
            found.add(path)
            waiting += _imported_by(path, root)
    digests = sorted(hashlib.blake2b(path.read_bytes()).digest() for path in found)
    return hashlib.blake2b(b"".join(digests), digest_size=6).hexdigest()


def _imported_by(path: Path, root: Path) -> Iterator[Path]:
    for module, names in _IMPORT.findall(path.read_text("utf-8")):
        source = root.parent.joinpath(*module.split("."))
        if source.is_relative_to(root):
            members = map(source.joinpath, re.findall(r"\w+", names)) if source.is_dir() else ()
            yield from filter(Path.is_file, (it.with_suffix(".py") for it in (source, *members)))


def _compile_package(root: Path, folder: Path, on_compile: OnCompile) -> None:
    """In a process of its own, which keeps Numba out of this one. `folder` appears complete."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with (
        tempfile.TemporaryDirectory(dir=folder.parent, prefix=".") as scratch,
        tempfile.TemporaryFile("w+", errors="replace") as errors,
    ):
        draft = Path(scratch, "draft")
        command = [sys.executable, "-m", "drivengine_kernels.compiler", str(root), str(draft)]
        with subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, stderr=errors, text=True
        ) as process:
            try:
                for line in process.stdout or ():
                    on_compile(*map(int, line.split()))
            except BaseException:
                process.kill()
                raise
        if process.returncode:
            errors.seek(0)
            raise ImportError(f"cannot compile the kernels of {root}:\n{errors.read().strip()}")
        try:
            draft.rename(folder)
        except OSError:
            if not folder.is_dir():  # or else another process was quicker
                raise
