"""Holds the plugin to drivengine.h and to its release, where generating it does not."""

import re
from pathlib import Path

import pytest
from plugin_source import FILES, HOST_LAYER, TYPES, arguments, blueprint_surface

from codegen.reading import read
from codegen.unreal import names
from drivengine.abi import declarations

LEFT_OUT = {
    "de_start_options.runtime_folder": "the SDK lies whole in the plugin",
    "de_bake_options.workers": "it would fork the engine",
    "de_bake_options.on_progress": "BakeFor and GetBakeProgress do this without a callback",
    "de_import_options.on_progress": "no Blueprint can run while an import holds the game thread",
    "de_verify_options.on_progress": "as for an import",
    "de_progress": "as for those three",
    "de_frame": "it is always DE_FRAME_UNREAL, with the asset's origin",
    "de_capacities": "a read that is short says how much room it needs",
    "de_sim_capacities": "as for its struct",
}

CALLS = {it.name: it for it in declarations.functions()}
STRUCTS = read(declarations.HEADER.read_text("utf-8")).structs
# calls.hpp lists every call, whether or not anything makes it.
PRODUCT = "\n".join(
    code
    for path, code in (FILES | HOST_LAYER).items()
    if "Tests" not in path.parts and path.name != "calls.hpp"
)


def fields(struct):
    return [member.name for member in STRUCTS[struct].members]


def test_what_is_left_out_is_in_the_header():
    known = {*CALLS, *STRUCTS, *(f"{it}.{name}" for it in STRUCTS for name in fields(it))}
    assert set(LEFT_OUT) - known == set()


def test_every_call_is_made():
    assert set(CALLS) - set(re.findall(r"\bde_\w+", PRODUCT)) <= set(LEFT_OUT)


def test_each_call_exists_and_gets_its_arguments():
    for path, code in FILES.items():
        code = re.sub(r"#define.*", "", code)
        for found in re.finditer(r"\bDE_CALL\(", code):
            name, *given = arguments(code, found.end() - 1)
            wanted = CALLS[name].parameters
            # One TArray stands for lent rows and their count.
            is_lent = wanted[-1] == ("size_t *", "count") and given[-1][0] != "&"
            assert len(given) == len(wanted) - is_lent, (path.name, name)


UNSEEN = [it for it in STRUCTS if names.of_struct(it) not in TYPES and it not in LEFT_OUT]


@pytest.mark.parametrize("struct", UNSEEN)
def test_a_struct_that_blueprints_never_see_has_every_field_used(struct):
    wanted = [name for name in fields(struct) if f"{struct}.{name}" not in LEFT_OUT]
    users = "\n".join(code for code in (FILES | HOST_LAYER).values() if f"{struct}" in code)
    assert [name for name in wanted if not re.search(rf"(\.|->){name}\b", users)] == []


def test_what_a_released_blueprint_may_use_is_unchanged():
    """Names follow from the header's names and headings, so an edit there could rename a node."""
    released = Path(__file__).with_name("released.txt").read_text("utf-8").splitlines()
    assert len(released) > 200
    assert set(released) - set(blueprint_surface()) == set()
