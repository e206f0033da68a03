"""The SDK without import, editing and baking; and what a game's packaging does to either SDK."""

import re
import shutil
import subprocess

import pytest

from drivengine import NATIVE, UNREAL
from drivengine.abi.sdk import checksums
from tests.native.sdk_hosts import BODIES, STRICT, CHost, python_hash, run


@pytest.fixture(params=["sdk", "game_sdk"])
def either(request):
    return request.getfixturevalue(request.param)


def example_of(sdk, folder):
    linking = f"-L{sdk / 'lib'}", "-ldrivengine", f"-Wl,-rpath,{sdk / 'lib'}"
    source, program = sdk / "example/example.c", folder / "example"
    run("cc", *STRICT, f"-I{sdk / 'include'}", source, *linking, "-o", program)
    return program


def test_each_sdk_is_small(sdk, game_sdk):
    whole, game = (sum(it.stat().st_size for it in one.rglob("*")) for one in (sdk, game_sdk))
    assert whole <= 160e6
    assert game <= 50e6
    left_out = {"scipy", "shapely", "lxml", "bake", "repair", "roads", "numba", "llvmlite"}
    assert left_out.isdisjoint(path.name for path in game_sdk.rglob("*"))


def test_baked_bytes_drive_as_a_bake_does_and_baking_says_why_it_cannot(sdk, game_sdk, tmp_path):
    baked_there = run(example_of(sdk, tmp_path), env={})
    example = example_of(game_sdk, tmp_path)
    assert run(example, game_sdk / "example/town.baked", env={}) == baked_there
    refused = subprocess.run([example], env={}, capture_output=True, text=True)
    assert refused.returncode == 1
    assert re.search("de_editor_grid_town: .* game-only SDK", refused.stderr)


def test_it_gives_pythons_hashes_in_any_frame_and_maps_no_code_of_its_own(either, tmp_path):
    host, town = CHost(either, tmp_path), {"BAKED": str(either / "example/town.baked")}
    expected = [python_hash(), python_hash(NATIVE, BODIES), python_hash(UNREAL, BODIES)]
    assert host.play("all_hashes", env=town) == expected
    mappings = [line.split() for line in host.play("hash_and_mappings", env=town)[1:]]
    sources = {" ".join(it[5:]) for it in mappings if "x" in it[1]} - {"[vdso]", "[vsyscall]"}
    assert any(it.endswith("kernels.so") for it in sources)
    assert [it for it in sources if not it.startswith("/") or "(deleted)" in it] == []


def test_it_runs_with_every_binary_stripped_and_signed(either, tmp_path):
    """A signature is a new section, or bytes at the end."""
    copy, signature = shutil.copytree(either, tmp_path / "sdk"), tmp_path / "signature"
    signature.write_bytes(b"signed" * 100)
    for path in filter(lambda it: it.is_file(), copy.rglob("*.so*")):
        run("strip", "--strip-all", "--remove-section=.comment", path)
        run("objcopy", f"--add-section=.signature={signature}", path)
        path.write_bytes(path.read_bytes() + signature.read_bytes())
    town = either / "example/town.baked"
    assert run(example_of(copy, tmp_path), town) == run(example_of(either, tmp_path), town)


def test_the_checksum_of_a_dll_covers_its_code_but_not_its_signature(tmp_path):
    source, library = tmp_path / "one.c", tmp_path / "one.dll"
    source.write_text("int one(void) { return 0x1badf00d; }")
    run("x86_64-w64-mingw32-gcc", "-shared", "-s", source, "-o", library)
    data, checksum = library.read_bytes(), checksums.checksum_of(library)
    library.write_bytes(data[:300] + b"\xff" * 4 + data[304:] + b"signed")  # its directory entry
    assert checksums.checksum_of(library) == checksum
    library.write_bytes(data.replace(bytes.fromhex("0df0ad1b"), bytes(4)))
    assert checksums.checksum_of(library) != checksum
