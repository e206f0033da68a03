"""What `drivengine sdk` makes, and what it refuses."""

import os
import platform
import re
import subprocess
import sys
import sysconfig

import pytest

from drivengine.abi.declarations import HEADER, functions
from drivengine.abi.sdk import compiling, folder, generated
from drivengine.abi.sdk.errors import SdkError
from tests.native.sdk_folders import named_after_platforms
from tests.native.sdk_hosts import HERE, STRICT, run

CALLS = sorted(function.name for function in functions())
EXAMPLE = compiling.SOURCES / "example/example.c"
PEDANTIC = [*STRICT, "-std=c99", "-Wpedantic", "-Wshadow", f"-I{HEADER.parent}"]


def test_the_library_exports_the_headers_calls_and_nothing_else(sdk):
    symbols = run("nm", "--dynamic", "--defined-only", sdk / "lib/libdrivengine.so")
    assert sorted(line.split()[-1] for line in symbols) == CALLS
    assert (sdk / "include/drivengine.h").read_bytes() == HEADER.read_bytes()


def test_the_example_builds_with_cmake_and_runs(sdk, tmp_path):
    run("cmake", "-S", sdk / "example", "-B", tmp_path)
    run("cmake", "--build", tmp_path)
    *followed, summary = run(tmp_path / "example", env={})
    assert len({line.split(":")[1] for line in followed}) > 3
    assert summary.startswith("40 cars were added, and 40 are on the road")


def test_each_binary_needs_only_the_runtime_and_what_every_linux_has(sdk):
    binaries = [path for path in sdk.rglob("*.so*") if path.is_file()]
    needed = set(re.findall(r"NEEDED.*\[(.*)\]", "\n".join(run("readelf", "-d", *binaries))))
    outside = {re.split(r"[-.]", name)[0] for name in needed - {path.name for path in binaries}}
    libc = {"ld", "libc", "libdl", "libm", "libpthread", "librt", "libutil"}
    assert {"libc"} <= outside <= libc | {"libstdc++", "libgcc_s", "libz"}


def test_the_runtime_is_trimmed_and_has_its_licences(sdk):
    runtime = sdk / "runtime"
    paths = list(runtime.rglob("*"))
    assert not any(path.is_symlink() or path.suffix in (".py", ".pyi", ".c") for path in paths)
    unwanted = {"tests", "test", "tkinter", "typer", "rich", "drivengine_demo", "drivengine_cli"}
    assert unwanted.isdisjoint(path.name for path in paths)
    assert not (runtime / "packages/scipy/stats").exists()
    licensed = {path.parent.name.split("-")[0] for path in runtime.glob("licences/*/*")}
    packages = {re.split(r"[._]", path.name.lstrip("_"))[0] for path in runtime.glob("packages/*")}
    assert packages | {"python"} <= licensed


def test_it_has_the_csharp_binding(sdk):
    assert list(sdk.glob("csharp/**/*.cs"))
    run("diff", "--recursive", compiling.SOURCES / "csharp", sdk / "csharp")


def test_no_folder_is_named_after_a_platform(sdk):
    assert named_after_platforms(sdk) == []


@pytest.mark.skipif(platform.machine() != "x86_64", reason="it reads x86 instructions")
def test_the_kernels_use_no_instruction_that_an_older_cpu_lacks(sdk):
    listing = run("objdump", "--disassemble", "--no-show-raw-insn", *sdk.rglob("kernels.so"))
    used = {line.split()[1] for line in listing if re.match(r" +\w+:\t\w", line)}
    assert "mulsd" in used
    assert [name for name in used if re.match("v|andn$|s[ah][lr]x|lzcnt|mulx|movbe", name)] == []


@pytest.fixture
def generated_source(tmp_path):
    runtime = tmp_path / "runtime"
    runtime.mkdir()
    (runtime / 'a "name" à??!').write_bytes(b"odd")
    source = tmp_path / "generated.c"
    source.write_text(generated.library_source(runtime, "python", ["ffi"], "embedding"))
    return source


def test_our_c_compiles_without_a_warning(generated_source, tmp_path):
    ours = [*compiling.library_sources("linux"), generated_source, EXAMPLE]
    ours.append(compiling.SOURCES / "embedding/interpreter.c")
    headers = f"-I{compiling.SOURCES / 'library'}", "-isystem", sysconfig.get_path("include")
    run("cc", *PEDANTIC, *headers, "-c", *ours, cwd=tmp_path)
    assert len(list(tmp_path.glob("*.o"))) == len(ours)


def test_the_library_and_the_example_cross_compile_for_windows(generated_source, tmp_path):
    compiler, library = ["x86_64-w64-mingw32-gcc", *PEDANTIC], tmp_path / "drivengine.dll"
    sources = *compiling.library_sources("windows"), generated_source
    run(*compiler, "-shared", f"-I{compiling.SOURCES / 'library'}", *sources, "-o", library)
    run(*compiler, EXAMPLE, library, "-o", tmp_path / "example.exe")
    table = "\n".join(run("x86_64-w64-mingw32-objdump", "-p", library))
    exports = table.split("[Ordinal/Name Pointer] Table")[1].split("\n\n")[0]
    assert sorted(re.findall(r"\[ *\d+\] .*?(\w+)$", exports, re.MULTILINE)) == CALLS


@pytest.mark.parametrize(
    ("compiler", "words"), [("no-such-cc", "needs a C compiler"), ("false", "false failed")]
)
def test_a_build_that_fails_says_why_and_leaves_nothing(tmp_path, compiler, words):
    command = [sys.executable, "-m", "drivengine_cli", "sdk", "-o", tmp_path / "new/sdk"]
    environment = os.environ | {"CC": compiler}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 2
    assert words in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_wheel_for_an_unknown_platform_is_refused(tmp_path):
    command = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path]
    environment = os.environ | {"DRIVENGINE_TARGET": "windows"}
    done = subprocess.run(
        [*command, HERE.parents[1]], env=environment, capture_output=True, text=True
    )
    assert done.returncode != 0
    assert re.search("DRIVENGINE_TARGET is windows, .*win32-x86_64", done.stdout + done.stderr)
    assert list(tmp_path.iterdir()) == []


def write(target, name, error=None):
    with folder.replacing(target) as (draft, _):
        (draft / "lib").mkdir()
        (draft / "lib" / name).touch()
        if error:
            raise error


def test_an_sdk_is_replaced_only_by_a_whole_one(tmp_path):
    target = tmp_path / "sdk"
    target.mkdir()
    write(target, "first")
    with pytest.raises(KeyboardInterrupt):
        write(target, "second", KeyboardInterrupt())
    assert [path.name for path in target.glob("lib/*")] == ["first"]
    write(target, "third")
    assert [path.name for path in target.glob("lib/*")] == ["third"]
    assert list(tmp_path.iterdir()) == [target]


def test_what_is_not_ours_is_never_replaced(tmp_path):
    write(tmp_path / "sdk", "ours")
    theirs = tmp_path / "sdk/lib/theirs"
    theirs.touch()
    before = sorted(tmp_path.rglob("*"))
    refusals = {
        tmp_path / "sdk": "lib/theirs is not part of the SDK",
        tmp_path: "neither empty nor an SDK",
        theirs: "not a folder",
        theirs / "inside": "cannot write",
    }
    for target, words in refusals.items():
        with pytest.raises(SdkError, match=words):
            write(target, "new")
    assert sorted(tmp_path.rglob("*")) == before
