"""The Windows wheel, the SDKs that it builds and C on those, all under Wine."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from drivengine import RoadEditor
from tests.native import windows_game, wine
from tests.native.sdk_folders import named_after_platforms
from tests.native.sdk_hosts import HERE, STRICT, run

GAME = HERE / "windows_game.py"
ON_EVERY_WINDOWS = re.compile(
    r"api-ms-win-|(advapi32|bcrypt|iphlpapi|kernel32|msvcrt|ole32|oleaut32|user32|version|ws2_32)\."
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """It grows to 2 GB, so it is not left for pytest to keep."""
    if missing := [
        it for it in ("micromamba", "wine", wine.CROSS_COMPILER) if not shutil.which(it)
    ]:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"the tests for Windows need {' and '.join(missing)}")
    folder = tmp_path_factory.mktemp("windows")
    yield folder
    shutil.rmtree(folder)


@pytest.fixture(scope="module")
def python(folder):
    """Conda's, with a new wheel or with DRIVENGINE_TEST_WINDOWS_WHEEL."""
    python = wine.conda(folder / "conda", "python=3.11")
    given = os.environ.get("DRIVENGINE_TEST_WINDOWS_WHEEL")
    wine.install(given or wine.build_wheel(folder / "dist"), python)
    return python


@pytest.fixture(scope="module")
def windows(folder, python):
    with wine.windows_10(folder / "wine", python) as machine:
        yield machine


@pytest.fixture(scope="module")
def build(folder, windows):
    compilers = wine.on_drive_z(wine.conda(folder / "mingw", "m2w64-gcc") / "Library/mingw-w64/bin")

    def build(python, *options):
        built = folder / "built"
        command = python / "python.exe", "-m", "drivengine_cli", "sdk", "-o", built, *options
        windows.set_up(*command, CC=rf"{compilers}\gcc.exe", WINEPATH=compilers)
        return built.rename(folder / f"Jeu à 道 from {python.name}")

    return build


@pytest.fixture(scope="module")
def conda_sdk(build, python):
    return build(python)


@pytest.fixture(scope="module")
def python_org_game_sdk(build, python, folder):
    return build(wine.laid_out_as_python_org(python, folder / "python.org"), "--game-only")


@pytest.fixture(params=["conda_sdk", "python_org_game_sdk"])
def either(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def town(folder):
    town = folder / "town.baked"
    town.write_bytes(RoadEditor.grid_town(6).bake().to_bytes())
    return town


@pytest.fixture(scope="module")
def on_linux(town):
    minutes = run(sys.executable, GAME, town)
    cars, people, lane_changes, _ = minutes[-1].split()
    assert len(minutes) == windows_game.MINUTES
    assert int(cars) >= windows_game.CARS
    assert int(people) == windows_game.PEOPLE
    assert int(lane_changes) > 500
    return minutes


@pytest.fixture(scope="module")
def in_python(windows, python, town):
    return windows.run(python / "python.exe", GAME, town)


def test_the_same_baked_bytes_give_the_same_hashes_as_on_linux(in_python, on_linux):
    assert in_python == on_linux


def test_c_gives_pythons_hashes_and_keeps_its_arithmetic_and_sigint(
    windows, either, town, in_python, tmp_path
):
    game, library = tmp_path / "game.exe", either / "lib/drivengine.lib"
    sources = f"-I{either / 'include'}", GAME.with_suffix(".c"), library
    run(wine.CROSS_COMPILER, *STRICT, *sources, "-o", game)
    assert windows.run(game, town, WINEPATH=wine.on_drive_z(either / "bin")) == in_python


def test_the_example_builds_with_cmake_and_drives_as_on_linux(windows, conda_sdk, sdk, tmp_path):
    crossing = "-DCMAKE_SYSTEM_NAME=Windows", f"-DCMAKE_C_COMPILER={wine.CROSS_COMPILER}"
    ours, theirs, town = tmp_path / "linux", tmp_path / "windows", sdk / "example/town.baked"
    for source, build, options in (sdk, ours, ()), (conda_sdk, theirs, crossing):
        run("cmake", "-S", source / "example", "-B", build, *options)
        run("cmake", "--build", build)
    assert windows.run(theirs / "example.exe", town) == run(ours / "example", town)
    *_, baked_there = windows.run(theirs / "example.exe")
    assert baked_there.startswith("40 cars were added, and 40 are on the road")


def test_each_binary_needs_only_the_sdk_and_what_every_windows_has(either):
    """To run it would not show that: Wine has Visual C++'s DLLs too."""
    binaries = [it for it in either.rglob("*") if it.suffix in (".dll", ".pyd") and it.is_file()]
    tables = "\n".join(run("x86_64-w64-mingw32-objdump", "-p", *binaries))
    needed = {name.lower() for name in re.findall(r"DLL Name: (.*)", tables)}
    shipped = {path.name.lower() for path in binaries}
    assert {"python311.dll", "vcruntime140.dll", "zlib.dll", "ffi-8.dll"} <= needed
    assert [name for name in needed - shipped if not ON_EVERY_WINDOWS.match(name)] == []
    unused = {path.name for path in either.glob("runtime/*.dll")} - needed
    assert unused <= {"drivengine_embedding.dll", "python3.dll"}


def test_python_and_its_dlls_have_their_licences(either):
    licences = either / "runtime/licences"
    for name in "python", "vcruntime140.dll", "zlib.dll", "ffi-8.dll":
        assert list((licences / name).glob("LICENSE*")), name
    assert list(licences.rglob("MISSING.txt")) == []


def test_no_folder_is_named_after_a_platform(either):
    assert named_after_platforms(either) == []


def test_it_joins_a_running_python(windows, python, conda_sdk):
    script = """
import ctypes, datetime, sys
isinstance(datetime.datetime_CAPI, int)
assert ctypes.CDLL(sys.argv[1]).de_start_up(None) == 1
print(sys.modules["drivengine"].__file__)
"""
    library = wine.on_drive_z(conda_sdk / "bin/drivengine.dll")
    (found,) = windows.run(python / "python.exe", "-I", "-S", "-X", "utf8", "-c", script, library)
    assert Path(found.removeprefix("Z:").replace("\\", "/")).is_relative_to(conda_sdk)


def test_without_a_compiler_it_says_which_would_do(windows, python, tmp_path):
    command = python / "python.exe", "-m", "drivengine_cli", "sdk", "-o", tmp_path / "sdk"
    with pytest.raises(AssertionError, match=r"there is no cl: .*Visual Studio.*MinGW"):
        windows.run(*command)
    assert list(tmp_path.iterdir()) == []
