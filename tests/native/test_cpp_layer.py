"""The engine-free C++ by itself. Most of the cases are in cpp/*_cases.inc."""

import re
import subprocess

import pytest

from tests.native.cpp_programs import ABI, HEADERS, SOURCES, program, sanitized, succeed

CASES = [
    name
    for path in sorted(SOURCES.glob("*_cases.inc"))
    for name in re.findall(r"^Result (\w+)\(\) \{", path.read_text(), re.M)
]
STRICT = "-Wall -Wextra -Werror -Wshadow -Wconversion -Wundef -pedantic -fno-exceptions -fno-rtti"
UNREALS_MACROS = "check checkf verify ensure TEXT PI IN OUT LIKELY UNLIKELY INDEX_NONE Status"
WINDOWS_MACROS = "near far min max small interface"


@pytest.fixture(scope="module")
def outcomes(sdk, tmp_path_factory):
    printed = succeed(program(tmp_path_factory, "cases"), sdk, env=sanitized())
    return dict(line.split(" ", 1) for line in printed.splitlines())


@pytest.mark.parametrize("case", ["set_up", *CASES])
def test_case(outcomes, case):
    assert outcomes[case] == "passed"


def test_a_leak_of_ours_is_not_suppressed(sdk, tmp_path_factory):
    command = [program(tmp_path_factory, "cases"), sdk, "leak"]
    done = subprocess.run(command, env=sanitized(), capture_output=True, text=True)
    assert done.returncode != 0
    assert "leaked in 1 allocation" in done.stderr


def test_the_mirror_warms_up_every_class_of_the_header():
    classes = re.findall(r"(DE_VEHICLE_CLASS_\w+) = ", (ABI / "drivengine.h").read_text())
    assert f"last_vehicle_class = {classes[-1]};" in (HEADERS / "drivengine/fleet.hpp").read_text()


@pytest.mark.parametrize(
    ("compiler", "standard"), [("g++", "c++20"), ("x86_64-w64-mingw32-g++-posix", "c++17")]
)
def test_the_headers_compile_as_an_engine_would_have_them(compiler, standard):
    """Unreal is C++20, and on Windows its files may have seen windows.h first."""
    lines = ["#ifdef _WIN32", "#include <windows.h>", "#endif"]
    lines += [f'#include "drivengine/{path.name}"' for path in sorted(HEADERS.glob("*/*.hpp"))]
    lines += ["template class drivengine::Mirror<void *>;"]
    options = [f"-std={standard}", *STRICT.split(), "-fsyntax-only", "-I", HEADERS, "-I", ABI]
    succeed(compiler, *options, "-x", "c++", "-", input="\n".join(lines))


def test_no_name_is_a_macro_of_unreal_or_windows():
    sources = "".join(path.read_text() for path in HEADERS.glob("*/*.hpp"))
    names = set(re.findall(r"\w+", re.sub(r'//.*|"[^"\n]*"', "", sources)))
    assert "Mirror" in names
    assert names & {*UNREALS_MACROS.split(), *WINDOWS_MACROS.split()} == set()
