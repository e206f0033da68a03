"""Holds the Unreal plugin to drivengine.h, so that what the header gains cannot be left behind."""

import re

import pytest
from plugin_source import FILES, HOST_LAYER, TYPES, arguments

from drivengine.abi import declarations

LEFT_OUT = {
    "de_start_options.runtime_folder": "the SDK lies whole in the plugin",
    "de_bake_options.workers": "it would fork the engine",
    "de_bake_options.on_progress": "BakeFor and GetBakeProgress do this without a callback",
    "de_import_options.on_progress": "no Blueprint can run while an import holds the game thread",
    "de_verify_options.on_progress": "as for an import",
    "de_progress": "as for those three",
    "de_frame": "it is always DE_FRAME_UNREAL, with the asset's origin",
    "de_axis": "as for de_frame",
    "de_capacities.controls": "the Mirror sizes that buffer from de_stats",
    "de_status": "a call returns false, and GetErrorMessage says why",
}
ENGINE_TYPES = {
    "bool": "bool",
    "double": "double",
    "int32_t": "int32",
    "int64_t": "int64",
    "uint8_t": "uint8",
    "de_bulb": "uint8",  # Blueprint's bit masks are plain numbers
    "de_vec3": "FVector",
    "de_quat": "FQuat",
    "char*": "FString",
}

CDEF = declarations.cdef()
CALLS = {it.name: it for it in declarations.functions()}
STRUCTS = dict(re.findall(r"typedef struct (de_\w+) \{(.*?)\}", CDEF, re.S))
ENUMS = dict(re.findall(r"typedef \w+ (de_\w+);\s*enum \{(.*?)\}", CDEF, re.S))
# calls.hpp lists every call, whether or not anything makes it.
PRODUCT = "\n".join(
    code
    for path, code in (FILES | HOST_LAYER).items()
    if "Tests" not in path.parts and path.name != "calls.hpp"
)


def camel(name):
    return "".join(word.title() for word in name.removeprefix("de_").split("_"))


def fields(struct):
    """Their types by name. An array's ends in a star, as a pointer's does."""
    found = {}
    for member in STRUCTS[struct].split(";")[:-1]:
        if pointer := re.search(r"\(\*(\w+)\)", member):
            found[pointer[1]] = "function"
            continue
        kind, names = re.sub(r"\bconst\b", "", member).split(None, 1)
        for name in names.split(","):
            found[re.search(r"\w+", name)[0]] = kind + "*" * (name.count("*") + name.count("["))
    found.pop("size", None)
    return found


def engine_type(kind):
    if kind in ENGINE_TYPES:
        return ENGINE_TYPES[kind]
    if kind.endswith("*"):
        return f"TArray<{engine_type(kind[:-1])}>"
    return ("E" if kind in ENUMS else "F") + "DrivEngine" + camel(kind)


def test_the_header_is_read_whole():
    assert len(STRUCTS) == len(re.findall(r"\bstruct \w+ \{", CDEF))
    assert len(ENUMS) == len(re.findall(r"\benum \{", CDEF))


def test_what_is_left_out_is_in_the_header():
    names = {*CALLS, *STRUCTS, *ENUMS, *(f"{it}.{name}" for it in STRUCTS for name in fields(it))}
    assert set(LEFT_OUT) - names == set()


def test_every_call_is_made():
    made = set(re.findall(r"\bde_\w+", PRODUCT))
    assert set(CALLS) - made == set(CALLS) & set(LEFT_OUT)


def test_each_call_exists_and_gets_its_arguments():
    for path, code in FILES.items():
        code = re.sub(r"#define(?:.*\\\n)*.*", "", code)
        for found in re.finditer(r"\bDE_(?:CALL|ASK\w*)\(", code):
            given = arguments(code, found.end() - 1)
            names = [it for it in given if re.fullmatch(r"de_\w+", it)]
            assert names, (path.name, given)
            for name in names:
                wanted = CALLS[name].parameters
                # One TArray stands for lent rows and their count.
                is_lent = wanted[-1] == ("size_t *", "count") and given[-1][0] != "&"
                assert len(given) - len(names) == len(wanted) - is_lent, (path.name, given)


@pytest.mark.parametrize("enum", [it for it in ENUMS if it not in LEFT_OUT])
def test_an_enumeration_has_the_headers_values(enum):
    listed = re.findall(rf"{enum.upper()}_(\w+) = (\d+)", ENUMS[enum])
    wanted = {name.replace("_", "").lower(): int(value) for name, value in listed}
    if 0 not in wanted.values():  # the engine needs a zero
        wanted["none"] = 0
    twin = TYPES["EDrivEngine" + camel(enum)]
    assert {it.lower(): int(n) for it, n in re.findall(r"(\w+) = (\d+)", twin.body)} == wanted
    assert twin.macro.startswith("UENUM(BlueprintType")


TWINNED = [it for it in STRUCTS if "FDrivEngine" + camel(it) in TYPES]


@pytest.mark.parametrize("struct", TWINNED)
def test_a_struct_has_the_headers_fields(struct):
    twin = TYPES["FDrivEngine" + camel(struct)]
    theirs = fields(struct)
    wanted, pairs = [], []
    for name, kind in theirs.items():
        if kind != "size_t":
            ours = "b" * (kind == "bool") + camel(name)
            wanted.append((engine_type(kind), ours))
            count = f", C.{name}_count" * (f"{name}_count" in theirs)
            pairs.append(f"{ours}, C.{name}{count}")
    assert [(kind, name) for _, kind, name, _ in twin.properties()] == wanted
    assert re.findall(r"\bPair\((.*)\);", twin.body) == pairs
    assert f"void PairUp({struct}& C" in twin.body


@pytest.mark.parametrize("struct", [it for it in STRUCTS if it not in {*TWINNED, *LEFT_OUT}])
def test_a_struct_that_blueprints_never_see_has_every_field_used(struct):
    wanted = [name for name in fields(struct) if f"{struct}.{name}" not in LEFT_OUT]
    users = "\n".join(code for code in (FILES | HOST_LAYER).values() if f"{struct}" in code)
    assert [name for name in wanted if not re.search(rf"(\.|->){name}\b", users)] == []
