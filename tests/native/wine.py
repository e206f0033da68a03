"""A Windows machine of the tests' own: a Wine prefix, with programs from conda-forge."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from subprocess import DEVNULL

from tests.native.sdk_hosts import HERE, run

CROSS_COMPILER = "x86_64-w64-mingw32-gcc"


def set_up(*command, **options):
    """For installers and builders, which may warn or report on standard error."""
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


def conda(folder, package):
    options = "--platform", "win-64", "--override-channels", "--channel", "conda-forge"
    set_up("micromamba", "create", "--yes", "--prefix", folder, *options, package)
    return folder


def build_wheel(folder):
    command = sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder
    set_up(*command, HERE.parents[1], env=os.environ | {"DRIVENGINE_TARGET": "win32-x86_64"})
    (wheel,) = folder.iterdir()
    return wheel


def install(wheel, python):
    options = "--platform", "win_amd64", "--python-version", "3.11", "--only-binary", ":all:"
    target = "--no-compile", "--target", python / "Lib/site-packages"
    set_up(sys.executable, "-m", "pip", "install", *options, *target, wheel)


def laid_out_as_python_org(python, folder):
    """Its installer is in no registry, so conda's files are put where it has them."""
    of_conda = "Library", "conda-meta", "lib", "api-ms-win-*", "ucrtbase.dll"

    def left_out(parent, names):
        return shutil.ignore_patterns(*of_conda)(parent, names) if parent == str(python) else ()

    shutil.copytree(python, folder, ignore=left_out, copy_function=os.link)
    (folder / "LICENSE_PYTHON.txt").rename(folder / "LICENSE.txt")
    for name in "ffi-8.dll", "libexpat.dll", "libbz2.dll", "liblzma.dll":
        shutil.copy(python / "Library/bin" / name, folder / "DLLs")
    return folder


def on_drive_z(path):
    return f"Z:{path}".replace("/", "\\")


class Wine:
    def __init__(self, prefix):
        self.prefix = prefix
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(prefix),
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=;ucrtbase=n,b",
        }

    def run(self, *command, **variables):
        return run("wine", *command, **self._options(variables))

    def set_up(self, *command, **variables):
        set_up("wine", *command, **self._options(variables))

    def _options(self, variables):
        """Windows's Python does not start unless all three of its streams are pipes."""
        return {"env": self.environment | variables, "input": "", "cwd": self.prefix.parent}


@contextmanager
def windows_10(prefix, python):
    """Wine 8 lacks two things that Windows has, and that packages need."""
    wine, system = Wine(prefix), prefix / "drive_c/windows/system32"
    prefix.mkdir()

    def without_pipes(*command):
        """What stays in the background would hold them open."""
        subprocess.run(command, env=wine.environment, stdout=DEVNULL, stderr=DEVNULL, check=True)

    without_pipes("wineserver", "--persistent=600")
    try:
        without_pipes("wine", "winecfg", "-v", "win10")
        (system / "ucrtbase.dll").unlink()
        shutil.copy(python / "ucrtbase.dll", system)  # NumPy calls its complex functions
        exports = prefix / "exports.def"  # Rust, under Typer, takes random bytes from this one
        exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        run(CROSS_COMPILER, "-shared", exports, "-o", system / "bcryptprimitives.dll")
        yield wine
    finally:
        without_pipes("wineserver", "--kill")
