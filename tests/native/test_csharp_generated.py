"""The generated C# is the header: current, whole, and laid out as C lays it out."""

import re
import shutil
from xml.etree import ElementTree

import cffi
import pytest
from hatchling.builders.wheel import WheelBuilder

from codegen import files
from codegen.csharp import binding, names
from codegen.errors import CodegenError
from codegen.reading import read
from drivengine.abi import declarations
from tests.native.cpp_programs import ROOT
from tests.native.csharp.programs import BINDING, built, mcs, player_of

HEADER = declarations.HEADER.read_text("utf-8")
ADDITIONS = (ROOT / "tests/unreal/sample_additions.h").read_text("utf-8")
PRIMITIVES = {
    "_Bool": "Byte",
    "double": "Double",
    "int8_t": "SByte",
    "uint8_t": "Byte",
    "int32_t": "Int32",
    "uint32_t": "UInt32",
    "int64_t": "Int64",
    "uint64_t": "UInt64",
    "size_t": "UIntPtr",
}


@pytest.fixture(scope="module")
def ffi():
    ffi = cffi.FFI()
    ffi.cdef(declarations.cdef())
    return ffi


def kind_of(ffi, ctype):
    """As Layouts.cs spells it."""
    if ctype.kind == "struct":
        return f"struct{ffi.sizeof(ctype)}"
    return PRIMITIVES[ctype.cname] if ctype.kind == "primitive" else "pointer"


def fields_of(ffi, struct):
    """The offset and kind of each, with an array as its items."""
    for _, field in struct.fields:
        is_array = field.type.kind == "array"
        item, count = (field.type.item, field.type.length) if is_array else (field.type, 1)
        for index in range(count):
            yield f"{field.offset + index * ffi.sizeof(item)}:{kind_of(ffi, item)}"


def test_the_committed_files_are_current():
    wanted, present = files.wanted(ROOT, HEADER), files.present(ROOT)
    paths = [it for it in wanted | present if it.suffix == ".cs"]
    assert {ROOT / it for it in paths} == set((BINDING / "Generated").iterdir())
    assert [it.name for it in paths if wanted.get(it) != present.get(it)] == [], "`make generate`"


def test_every_struct_is_laid_out_as_in_c(sdk, tmp_path_factory, ffi):
    found, expected = {}, {}
    for name, size, *fields in map(str.split, player_of(sdk, tmp_path_factory)("Layouts.Structs")):
        found[name.removeprefix("Native")] = int(size), [it.split(":", 1)[1] for it in fields]
    for name in read(HEADER).structs:
        struct = ffi.typeof(name)
        expected[names.of_type(name)] = ffi.sizeof(struct), list(fields_of(ffi, struct))
    assert found == expected


def test_every_call_is_imported_as_c_declares_it(sdk, tmp_path_factory, ffi):
    expected = [
        " ".join([name, *(kind_of(ffi, ffi.typeof(it.type)) for it in parameters)])
        for name, _, parameters in declarations.functions()
    ]
    assert sorted(player_of(sdk, tmp_path_factory)("Layouts.Imports")) == sorted(expected)


def test_every_call_is_made_by_some_method():
    code = "".join(path.read_text("utf-8") for path in BINDING.rglob("*.cs"))
    made = set(re.findall(r"\bNative\.(de_\w+)\(", code))
    assert made == {it.name for it in declarations.functions()}


def test_the_doc_comments_name_things_as_csharp_does(tmp_path_factory):
    members = ElementTree.parse(built(tmp_path_factory) / "DrivEngine.xml").iter("member")
    comments = {it.get("name"): " ".join("".join(it.itertext()).split()) for it in members}
    assert "Simulation.TransformOf" in comments["M:DrivEngine.Simulation.ConfirmBody(System.Int64)"]
    in_c = [name for name, text in comments.items() if re.search(r"\b(de|DE)_|\bNULL\b", text)]
    assert [name for name in in_c if "Native" not in name] == []


def test_what_the_header_gains_compiles_with_no_other_edit(tmp_path):
    shutil.copytree(BINDING, tmp_path / "csharp")
    for path, code in binding.files(read(HEADER + ADDITIONS)).items():
        (tmp_path / "csharp/Generated" / path.name).write_text(code, "utf-8")
    (tmp_path / "Game.cs").write_text("""
        using DrivEngine;
        public static class Game {
            public static Vec3[] Walk(Simulation simulation) {
                SampleWalker spec = SampleWalker.Default;
                spec.Gait = SampleGait.Run;
                long walker = simulation.AddSampleWalker(spec).Value;
                simulation.SetSamplePath(walker, new[] { new Vec3(1, 2, 3) });
                return simulation.SampleTrailOf(walker).Points;
            }
        }""")
    mcs("-unsafe", "-target:library", f"-out:{tmp_path / 'Game.dll'}", *tmp_path.rglob("*.cs"))
    assert b"de_sim_add_sample_walker" in (tmp_path / "Game.dll").read_bytes()


@pytest.mark.parametrize(
    ("declaration", "message"),
    [
        ("DE_API de_status de_sim_odd(de_sim *sim, float odd);", "no type for float"),
        ("DE_API de_status de_sim_odd(de_sim *sim, const de_route *odd);", "`odd` of de_sim_odd"),
    ],
)
def test_what_csharp_cannot_take_is_named(declaration, message):
    with pytest.raises(CodegenError, match=message):
        binding.files(read(HEADER + declaration))


def test_a_wheel_takes_every_source():
    taken = {it.path for it in WheelBuilder(str(ROOT)).recurse_included_files()}
    assert {it for it in taken if it.endswith(".cs")} == set(map(str, BINDING.rglob("*.cs")))
