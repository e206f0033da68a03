"""Compiles the kernels for any player's CPU. Numba takes its target when it is imported, so this
module runs itself in a process of its own."""

import os
import platform
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from drivengine.abi.sdk.errors import SdkError


def ship(package: Path, on_compile: Callable[[int, int], None]) -> set[str]:
    """Put the kernels into a copy of the core. Returns the modules that a start-up imports."""
    cpu = "x86-64-v2" if platform.machine().lower() in ("x86_64", "amd64") else "generic"
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("NUMBA_") or name == "NUMBA_CACHE_DIR"
    }
    environment |= {"NUMBA_CPU_NAME": cpu, "NUMBA_CPU_FEATURES": ""}
    command = [sys.executable, "-P", "-m", __name__, str(package)]
    modules: set[str] = set()
    with (
        tempfile.TemporaryFile("w+", errors="replace") as errors,
        subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, stderr=errors, text=True
        ) as process,
    ):
        try:
            for line in process.stdout or ():
                match line.split():
                    case "compiling", done, total:
                        on_compile(int(done), int(total))
                    case "imported", name:
                        modules.add(name)
        except BaseException:
            process.kill()
            raise
        if process.wait():
            errors.seek(0)
            raise SdkError(f"cannot compile the kernels:\n{errors.read()[-4000:].strip()}")
    return modules


def _main(package: Path) -> None:
    import drivengine.abi.binding  # noqa: F401
    from drivengine_core.jit import ship_kernels

    ship_kernels(package, lambda done, total: print("compiling", done, total, flush=True))
    for name in list(sys.modules):
        print("imported", name)


if __name__ == "__main__":
    _main(Path(sys.argv[1]))
