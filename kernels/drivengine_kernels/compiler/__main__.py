"""Writes the library of a package's kernels, and prints `done total` before each kernel."""

import argparse
import contextlib
import gc
import importlib
import multiprocessing
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import cffi

from drivengine_kernels import calling, checkouts, libraries, marks
from drivengine_kernels.compiler import lowering
from drivengine_kernels.compiler.targets import Target
from drivengine_kernels.processes import serve_the_parent


def _kernels_in(root: Path) -> list[marks.Kernel]:
    for path in checkouts.files_with_kernels(root):
        importlib.import_module(".".join(path.relative_to(root.parent).with_suffix("").parts))
    return [it for it in marks.KERNELS if it.package == root.name]


def _machine_code(kernels: list[marks.Kernel], target: Target) -> list[bytes]:
    """A second process optimises each kernel, while this one lowers the next."""
    gc.disable()  # Numba keeps nearly all that it makes
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), serve_the_parent) as pool:
        jobs = []
        for done, kernel in enumerate(kernels):
            print(done, len(kernels), flush=True)
            jobs.append(pool.submit(target.emit, lowering.lower(kernel), kernel.symbol))
        return [job.result() for job in jobs]


def _declare(kernels: list[marks.Kernel], folder: Path) -> None:
    """As a module that cffi loads without parsing any C."""
    ffi = cffi.FFI()
    for kernel in kernels:
        words = ", ".join([*calling.c_types(kernel.examples), "void *"])
        ffi.cdef(f"int32_t {kernel.symbol}({words});")
    ffi.set_source(libraries.DECLARATIONS, None)
    with contextlib.redirect_stdout(sys.stderr):  # it announces the file
        ffi.emit_python_code(str(folder / f"{libraries.DECLARATIONS}.py"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", type=Path, help="its folder")
    parser.add_argument("output", type=Path, help="a folder")
    parser.add_argument("--target", type=Target.named, default=Target.here(), help="linux-aarch64")
    options = parser.parse_args()
    kernels, objects = _kernels_in(options.package.resolve()), []
    with tempfile.TemporaryDirectory() as scratch:
        for kernel, code in zip(kernels, _machine_code(kernels, options.target), strict=True):
            objects.append(Path(scratch, f"{kernel.symbol}.o"))
            objects[-1].write_bytes(code)
        options.output.mkdir(parents=True, exist_ok=True)
        options.target.link(objects, options.output, Path(scratch))
    _declare(kernels, options.output)


main()
