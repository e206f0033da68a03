"""Holds the header, the dtypes and the Python API to one another."""

import dataclasses
import enum
import gzip
import inspect
import re
import subprocess
from pathlib import Path
from typing import get_args

import cffi
import msgspec
import numpy as np
import pytest
from c_api import C, header

import drivengine
from drivengine import RoadEditor, Simulation, roads
from drivengine.abi import declarations, editor_targets, targets
from drivengine.abi.handles import CLASSES
from drivengine.abi.statuses import Status
from drivengine.abi.values import Values

FIXTURES = Path(__file__).parents[1] / "fixtures"
FUNCTIONS = {it.name: it for it in declarations.functions()}
BOUND = [it for it in FUNCTIONS.values() if it.name not in declarations.IN_THE_LIBRARY]
PUBLIC = {name: getattr(drivengine, name) for name in drivengine.__all__}
# What C has in another shape.
ELSEWHERE = {
    "de_sim_car_buffer": "de_sim_capacities",
    "de_sim_people_buffer": "de_sim_read_people",
    "de_sim_walk_signal_buffer": "de_sim_read_walk_signals",
    "de_sim_controls_buffer": "de_sim_capacities",
    "de_sim_signal_buffer": "de_sim_capacities",
    "de_sim_event_buffer": "de_sim_read_events",
    "de_editor_transaction": "de_editor_begin",
}


def snake(name):
    return re.sub(r"(?<!^)([A-Z])", r"_\1", name).lower()


def of_kind(base):
    return {name: it for name, it in PUBLIC.items() if inspect.isclass(it) and issubclass(it, base)}


def members(struct):
    return dict(header().typeof(struct).fields)


def constants(prefix):
    library = header().dlopen(None)
    names = re.findall(rf"\b{prefix}(\w+) =", declarations.cdef())
    return {name: getattr(library, prefix + name) for name in names}


def test_every_declaration_is_read():
    assert len(FUNCTIONS) == len(re.findall(r"^DE_API ", declarations.HEADER.read_text(), re.M))


def test_every_public_name_is_of_a_kind_that_is_held_to_the_header():
    kinds = enum.Enum, msgspec.Struct, drivengine.DrivEngineError, drivengine.Frame
    held = {name for kind in (*kinds, *CLASSES.values()) for name in of_kind(kind)}
    held |= {name for name, it in PUBLIC.items() if isinstance(it, np.dtype | drivengine.Frame)}
    held |= {"RECKLESS"}  # a macro
    assert PUBLIC.keys() - held == {"roads", "start_up"}


@pytest.mark.parametrize(("prefix", "kind"), CLASSES.items())
def test_every_method_has_its_call(prefix, kind):
    calls = {f"{prefix}_{name}" for name in dir(kind) if not name.startswith("_")}
    assert {ELSEWHERE.get(call, call) for call in calls} <= FUNCTIONS.keys()


@pytest.mark.parametrize("function", BOUND, ids=lambda it: it.name)
def test_a_call_passes_every_parameter_of_its_method_and_flags_none(function):
    if function.name.endswith("_destroy"):
        assert len(function.parameters) == 1
        return
    prefix = next((it for it in CLASSES if function.name.startswith(f"{it}_")), None)
    own = getattr(CLASSES.get(prefix), function.name.removeprefix(f"{prefix}_"), None)
    passed = {it.name for it in function.parameters}
    for kind, _ in function.parameters:
        if (found := re.fullmatch(r"const (de_\w+) \*", kind)) and "colour" not in kind:
            passed |= members(found[1]).keys()
    target = targets.target_of(function.name)
    for answer in filter(callable, (target, own)):  # an adapter must not lag behind its method
        names = list(inspect.signature(answer).parameters)
        has_subject = function.parameters[0].type.removesuffix(" *") in CLASSES
        assert set(names[has_subject:]) <= passed
    returns = inspect.signature(target).return_annotation
    assert (type(None) in get_args(returns)) == (("bool *", "found") in function.parameters)


@pytest.mark.parametrize(("name", "kind"), of_kind(enum.Enum).items())
def test_enumerations_agree(name, kind):
    in_header = constants(f"DE_{snake(name).upper()}_")
    if name == "Task":
        in_header = {key: it for key, it in in_header.items() if not key.startswith("KIND_")}
    assert in_header == {it.name: it.value for it in kind}
    assert header().typeof(f"de_{snake(name)}").kind == "primitive"


def test_the_enumerations_that_only_c_has_agree():
    library = header().dlopen(None)
    assert all(getattr(library, f"DE_{it.name}") == it != 0 for it in Status)
    assert {name: targets.PHYSICAL[it] for name, it in constants("DE_PHYSICAL_").items()} == {
        "BY_BUDGET": None,
        "ALWAYS": True,
        "NEVER": False,
    }
    assert {
        it: name.lower() for name, it in constants("DE_ROAD_END_").items()
    } == editor_targets.ROAD_ENDS


@pytest.mark.parametrize(("name", "kind"), of_kind(msgspec.Struct).items())
def test_structs_have_the_same_fields(name, kind):
    expected = set()
    for field in msgspec.structs.fields(kind):
        expected |= (
            {field.name, f"has_{field.name}"}
            if type(None) in get_args(field.type)
            else {field.name}
        )
    found = members(f"de_{snake(name)}").keys() - {"size"}
    assert {it for it in found if it.removesuffix("_count") not in found - {it}} == expected


def leaves(kind, path="", offset=0):
    """Each number in a C type, as its field's name, its offset and its C type."""
    if kind.kind == "struct":
        for name, field in kind.fields:
            is_component = kind.cname.endswith(("de_vec3", "de_quat"))
            yield from leaves(field.type, path if is_component else name, offset + field.offset)
    elif kind.kind == "array":
        for index in range(kind.length):
            yield from leaves(kind.item, path, offset + index * header().sizeof(kind.item))
    else:
        yield path, offset, kind.cname


C_TYPES = {"f8": "double", "i8": "int64_t", "u1": "uint8_t", "b1": "_Bool"}
LAYOUTS = {
    "de_car_transform" if name == "TRANSFORM" else f"de_{name.lower()}": it
    for name, it in PUBLIC.items()
    if isinstance(it, np.dtype)
}


@pytest.mark.parametrize(("struct", "dtype"), LAYOUTS.items(), ids=LAYOUTS)
def test_rows_have_the_same_layout(struct, dtype):
    expected = [
        (name, at, C_TYPES[kind.base.str[1:]])
        for name, (kind, offset) in dtype.fields.items()
        for at in range(offset, offset + kind.itemsize, kind.base.itemsize)
    ]
    assert list(leaves(header().typeof(struct))) == expected
    assert header().sizeof(struct) == dtype.itemsize


def compiled(folder, compiler, body):
    (folder / "main.c").write_text(f'#include <stdio.h>\n#include "drivengine.h"\n{body}')
    strict = ["-pedantic", "-Wall", "-Wextra", "-Werror", f"-I{declarations.HEADER.parent}"]
    subprocess.run([*compiler.split(), *strict, "main.c", "-o", "main"], cwd=folder, check=True)
    return subprocess.run([folder / "main"], capture_output=True, check=True).stdout


@pytest.mark.parametrize("compiler", ["cc -std=c99", "c++ -std=c++17 -x c++"])
def test_a_compiler_lays_the_structs_out_as_cffi_does(tmp_path, compiler):
    ffi, figures = header(), {}
    for struct in re.findall(r"typedef struct (\w+) \{", declarations.cdef()):
        figures[f"sizeof({struct})"] = ffi.sizeof(struct)
        figures |= {
            f"offsetof({struct}, {name})": it.offset for name, it in members(struct).items()
        }
    lines = "".join(f'printf("%d ", (int){it});\n' for it in figures)
    printed = compiled(tmp_path, compiler, f"int main(void) {{ {lines} return 0; }}")
    assert [*map(int, printed.split())] == [*figures.values()]


def defaults_of(function):
    parameters = inspect.signature(function).parameters.values()
    return {it.name: it.default for it in parameters if it.default is not it.empty}


@pytest.mark.parametrize("compiler", ["cc -std=c99", "c++ -std=c++17 -x c++"])
def test_the_macros_give_the_defaults_and_the_frames_of_python(tmp_path, compiler):
    cases = {
        "DE_EDITOR_OPTIONS": defaults_of(RoadEditor),
        "DE_IMPORT_OPTIONS": defaults_of(RoadEditor.from_bytes),
        "DE_TOWN_OPTIONS": defaults_of(RoadEditor.grid_town) | defaults_of(RoadEditor.organic_town),
        "DE_BAKE_OPTIONS": defaults_of(RoadEditor.bake),
        "DE_NETWORK_OPTIONS": defaults_of(drivengine.Network.from_bytes),
        "DE_MANIFEST_OPTIONS": defaults_of(drivengine.Manifest.from_bytes),
        "DE_RECORDING_OPTIONS": defaults_of(drivengine.Recording.from_bytes),
        "DE_VERIFY_OPTIONS": defaults_of(drivengine.Recording.verify),
        "DE_SIM_OPTIONS": defaults_of(Simulation),
        "DE_REPLICATOR_OPTIONS": defaults_of(drivengine.Replicator),
        "DE_REPLICA_OPTIONS": defaults_of(drivengine.Replica),
        "DE_SPAWN_OPTIONS": defaults_of(targets.de_sim_spawn),
        "DE_WEATHER": msgspec.structs.asdict(drivengine.Weather()),
        "DE_DRIVER_TASK": msgspec.structs.asdict(
            drivengine.DriverTask(kind=drivengine.TaskKind.GO_TO)
        ),
        "DE_CONDUCT": msgspec.structs.asdict(drivengine.Conduct()),
        "DE_CONDUCT_RECKLESS": msgspec.structs.asdict(drivengine.RECKLESS),
    }
    cases |= {f"DE_FRAME_{name}": it for name, it in PUBLIC.items() if type(it) is drivengine.Frame}
    macros = re.findall(r"#define (\w+) \{", declarations.HEADER.read_text())
    assert set(macros) == {*cases, "DE_START_OPTIONS"}
    structs = {
        it: "de_frame" if "FRAME" in it else it.lower().removesuffix("_reckless") for it in cases
    }
    lines = "".join(
        f"{{ static const {struct} it = {macro}; fwrite(&it, sizeof it, 1, stdout); }}\n"
        for macro, struct in structs.items()
    )
    data = compiled(tmp_path, compiler, f"int main(void) {{ {lines} return 0; }}")
    values = Values(header())
    for macro, struct in structs.items():
        assert values.read(header().from_buffer(f"{struct} *", data)[0], macro) == cases[macro]
        data = data[header().sizeof(struct) :]


def test_a_frame_has_the_same_fields():
    assert list(members("de_frame")) == [it.name for it in dataclasses.fields(drivengine.Frame)]


def test_the_commands_come_with_their_schema():
    assert C().string("script_schema").encode() == roads.script_schema()


def test_what_the_released_header_declares_is_as_it_was():
    """A program that was compiled with it runs on this library."""
    released = cffi.FFI()
    released.cdef(
        gzip.decompress((FIXTURES / "release_1/drivengine.cdef.gz").read_bytes()).decode()
    )
    for name in released.list_types()[0]:
        if (kind := released.typeof(name)).kind == "struct" and kind.fields:
            was, now = list(leaves(kind)), list(leaves(header().typeof(name)))
            assert was == (now[: len(was)] if was[0][0] == "size" else now), name
    was, now = released.dlopen(None), header().dlopen(None)
    values = [it for it in dir(was) if it.startswith("DE_") and it != "DE_API_VERSION"]
    assert len(values) > 100
    assert [it for it in values if getattr(was, it) != getattr(now, it)] == []
