"""Builds the C++ under the sanitizers, once, and runs it."""

import os
import subprocess
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCES = Path(__file__).parent / "cpp"
HEADERS = ROOT / "plugin_unreal/DrivEngine/Source/DrivEngineHost/Public"
ABI = ROOT / "bridge/drivengine/abi"


def succeed(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-6000:]
    return done.stdout


@cache
def _build(folder):
    succeed("cmake", "-S", SOURCES, "-B", folder)
    succeed("cmake", "--build", folder, "--parallel", 2)
    return folder


def program(tmp_path_factory, name):
    """Its path. Any finding of a sanitizer, leaks included, makes it fail in `sanitized()`."""
    return _build(tmp_path_factory.getbasetemp() / "cpp") / name


def sanitized():
    return {
        "PATH": os.environ["PATH"],
        # Up to GCC 13 the hook misreads a thread-local block that happens to lie 16 bytes into a
        # page, and the leak check crashes. Without it such blocks still count as reachable.
        "ASAN_OPTIONS": "detect_leaks=1:intercept_tls_get_addr=0",
        "LSAN_OPTIONS": f"suppressions='{SOURCES / 'leaks.txt'}':print_suppressions=0",
        "UBSAN_OPTIONS": "print_stacktrace=1",
    }
