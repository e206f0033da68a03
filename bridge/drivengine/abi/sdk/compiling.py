"""Compiles the library and the embedding module, with CC, or else cc or Windows's cl."""

import contextlib
import io
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import zlib
from collections.abc import Sequence
from pathlib import Path

from drivengine.abi.declarations import HEADER, cdef
from drivengine.abi.sdk.errors import SdkError

IS_WINDOWS = sys.platform == "win32"
EMBEDDING = "drivengine_embedding.dll" if IS_WINDOWS else "drivengine_embedding.so"
SOURCES = Path(__file__).parent

_FOR_LINUX = "-fPIC", "-pthread", "-fvisibility=hidden"
# None of MinGW's own DLLs is shipped, and Python's header tells 64 bits only under cl.
_FOR_MINGW = "-static", "-DMS_WIN64="
_MODULE = "_drivengine_embedding"
_FOR_STARTING = """
void embedding_report(const char *message);
bool embedding_owns_python(void);
void embedding_is_bound(void);
"""
_PREAMBLE = f"""
#ifdef _WIN32
#define DE_API __declspec(dllexport)
#endif
#include "drivengine.h"
{_FOR_STARTING}
int run_starting_code(void) {{ return cffi_start_python(); }}
"""


def check_tools() -> None:
    compiler = _compiler()[0]
    if not shutil.which(compiler):
        advice = (
            "run this in Visual Studio's x64 Native Tools prompt, or name MinGW's gcc in CC"
            if IS_WINDOWS
            else "install gcc, or name another in CC"
        )
        raise SdkError(f"this needs a C compiler, and there is no {compiler}: {advice}")
    header = Path(sysconfig.get_path("include"), "Python.h")
    if not header.is_file():
        raise SdkError(f"this needs {header}: install Python's headers (on Debian, python3-dev)")


def _compiler() -> list[str]:
    named = os.environ.get("CC", "").replace(os.sep, "/")  # or shlex would drop the backslashes
    return shlex.split(named) or ["cl" if IS_WINDOWS else "cc"]


def _is_microsofts() -> bool:
    """Any other compiler is given gcc's options."""
    return Path(_compiler()[0]).stem.lower() == "cl"


def run_tool(command: Sequence[str | Path], folder: Path | None = None) -> str:
    """Its standard output."""
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        said = (done.stdout + done.stderr)[-4000:].strip()
        raise SdkError(f"{Path(command[0]).name} failed with {done.returncode}:\n{said}")
    return done.stdout


def library_sources(system: str) -> list[Path]:
    """All but the generated one, for "linux" or "windows"."""
    names = "messages", "runtime", "start", f"system_{system}"
    return [SOURCES / "library" / f"{name}.c" for name in names]


def compile_library(generated: str, sdk: Path, scratch: Path) -> None:
    source = scratch / "generated.c"
    source.write_text(generated, "utf-8")
    sources = [source, *library_sources("windows" if IS_WINDOWS else "linux")]
    if IS_WINDOWS:
        option = "/IMPLIB:" if _is_microsofts() else "-Wl,--out-implib,"
        target, linking = sdk / "bin/drivengine.dll", [f"{option}drivengine.lib"]
    else:
        target = sdk / "lib/libdrivengine.so"
        linking = [f"-Wl,-soname,{target.name},-z,nodelete,-z,defs", "-ldl", "-lm"]
    compile_shared(sources, SOURCES / "library", linking, target, scratch)
    if IS_WINDOWS:
        shutil.copyfile(scratch / "drivengine.lib", sdk / "lib/drivengine.lib")


def compile_embedding(python: Path, runtime: Path, scratch: Path) -> None:
    """On Linux it is not linked with `python`, and so takes the one that the process has."""
    import cffi

    starting = (SOURCES / "embedding/starting.py").read_text("utf-8")
    checksum = zlib.crc32(cdef().encode())
    builder, source = cffi.FFI(), scratch / "embedding.c"
    builder.embedding_api(cdef())
    builder.cdef(_FOR_STARTING)
    builder.set_source(_MODULE, _PREAMBLE)
    builder.embedding_init_code(
        f"{starting}\nfrom {_MODULE} import ffi, lib\nstart(ffi, lib, {checksum})\n"
    )
    with contextlib.redirect_stdout(io.StringIO()):  # it announces the file
        builder.emit_c_code(str(source))
    if _is_microsofts():  # Python's header names its import library
        linking = [f"/LIBPATH:{python.with_name('libs')}", "/IMPLIB:unused.lib"]
    else:
        linking = [str(python)] if IS_WINDOWS else []
    sources, headers = [source, SOURCES / "embedding/interpreter.c"], sysconfig.get_path("include")
    compile_shared(sources, Path(headers), linking, runtime / EMBEDDING, scratch)


def run_example(sdk: Path, scratch: Path) -> None:
    """Another version of a package may need something that has been trimmed away."""
    source, headers = sdk / "example/example.c", f"-I{sdk / 'include'}"
    if IS_WINDOWS:
        options = ["/nologo", "/Feexample.exe"] if _is_microsofts() else ["-o", "example.exe"]
        options.append(str(sdk / "lib/drivengine.lib"))
    else:
        options = ["-o", "example.exe", f"-L{sdk / 'lib'}", "-ldrivengine"]
        options += ["-Wl,-rpath,$ORIGIN/" + os.path.relpath(sdk / "lib", scratch)]
    run_tool([*_compiler(), headers, source, *options], scratch)
    run_tool(
        [scratch / "example.exe", source.with_name("town.baked")],
        sdk / "bin" if IS_WINDOWS else scratch,  # Windows looks for a library in the working folder
    )


def compile_shared(
    sources: Sequence[Path], headers: Path, linking: Sequence[str], target: Path, scratch: Path
) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    common: list[str | Path] = ["-DNDEBUG", f"-I{HEADER.parent}", f"-I{headers}", *sources]
    if _is_microsofts():
        options = ["/nologo", "/O2", "/MD", "/LD", "/utf-8", *common, f"/Fe{target}", "/link"]
    else:
        system = _FOR_MINGW if IS_WINDOWS else _FOR_LINUX
        options = ["-O2", "-s", "-shared", *system, *common, "-o", target]
    run_tool([*_compiler(), *options, *linking], scratch)
