"""What Unreal's build tool, header tool and linker would refuse, as far as text can show it."""

import json
import re
from collections import Counter

import pytest
from plugin_source import (
    FILES,
    HEADERS,
    MODULES,
    PLUGIN,
    ROOT,
    SOURCE,
    TYPES,
    includes,
    module_of,
)

DESCRIPTOR = json.loads((PLUGIN / "DrivEngine.uplugin").read_text("utf-8"))
REFLECTED = {name: it for name, it in TYPES.items() if it.macro or "GENERATED_BODY" in it.body}
# The engine's headers that are not in Core, CoreUObject or Engine, and the module of each.
OUTSIDE_THE_ENGINE_MODULE = {
    "ChaosVehicleWheel.h": "ChaosVehicles",
    "ChaosWheeledVehicleMovementComponent.h": "ChaosVehicles",
    "Editor.h": "UnrealEd",
    "Factories/Factory.h": "UnrealEd",
    "Interfaces/IPluginManager.h": "Projects",
    "ProceduralMeshComponent.h": "ProceduralMeshComponent",
    "ScopedTransaction.h": "UnrealEd",
}
PLUGIN_OF = {
    "ChaosVehicles": "ChaosVehiclesPlugin",
    "ProceduralMeshComponent": "ProceduralMeshComponent",
}
BLUEPRINT_VALUES = {"bool", "uint8", "int32", "int64", "double", "FString", "FVector", "FQuat"}


def code_of(module):
    return "\n".join(code for path, code in FILES.items() if module_of(path) == module)


def dependencies(module):
    rules = (SOURCE / module / f"{module}.Build.cs").read_text("utf-8")
    return set(re.findall(r'"(\w+)"', rules))


def repeated(names):
    return [name for name, count in Counter(names).items() if count > 1]


def suits_blueprints(kind):
    kind = re.sub(r"^const |[&*]$", "", kind)
    if inner := re.fullmatch(r"T(?:Array|Map|ObjectPtr|SubclassOf)<(.*)>", kind):
        return all(map(suits_blueprints, inner[1].split(", ")))
    if kind[0] in "EF" and kind in TYPES:
        return "BlueprintType" in TYPES[kind].macro
    return kind in {*BLUEPRINT_VALUES, "FBox"} or bool(re.fullmatch(r"[AU][A-Z]\w+", kind))


def test_every_reflected_declaration_is_read():
    code = "\n".join(HEADERS.values())
    assert len(REFLECTED) == code.count("GENERATED_BODY()") + code.count("UENUM(")
    assert sum(len(it.properties()) for it in TYPES.values()) == code.count("UPROPERTY(")
    assert sum(len(it.functions()) for it in TYPES.values()) == code.count("UFUNCTION(")


def test_the_descriptor_names_the_modules_and_the_plugins_that_they_need():
    listed = {it["Name"]: it["Type"] for it in DESCRIPTOR["Modules"]}
    assert listed == {"DrivEngine": "Runtime", "DrivEngineEditor": "Editor"}
    for rules in SOURCE.rglob("*.Build.cs"):
        name, text = rules.name.removesuffix(".Build.cs"), rules.read_text("utf-8")
        assert f"public class {name} : ModuleRules" in text
        assert (name in listed) != ("ModuleType.External" in text)
    needed = {PLUGIN_OF[it] for name in MODULES for it in dependencies(name) if it in PLUGIN_OF}
    assert {it["Name"] for it in DESCRIPTOR["Plugins"] if it["Enabled"]} == needed


@pytest.mark.parametrize("module", MODULES)
def test_a_module_is_implemented_once_and_depends_on_what_it_includes(module):
    assert re.findall(r"IMPLEMENT_MODULE\(\w+, (\w+)\)", code_of(module)) == [module]
    needed = {OUTSIDE_THE_ENGINE_MODULE.get(it, "Engine") for it in includes(code_of(module))}
    assert needed <= dependencies(module)


def test_the_runtime_module_needs_no_editor():
    assert dependencies("DrivEngine") & {"UnrealEd", "DrivEngineEditor"} == set()


def test_each_of_our_includes_is_within_reach():
    for path, code in FILES.items():
        folders = [
            path.parent,
            SOURCE / module_of(path) / "Public",
            SOURCE / "DrivEngine" / "Public",
            SOURCE / "DrivEngineHost" / "Public",
            ROOT / "bridge" / "drivengine" / "abi",
            *[SOURCE / module_of(path) / "Private"] * ("Private" in path.parts),
        ]
        for name in includes(code):
            if "drivengine" in name.lower() and not name.endswith(".generated.h"):
                assert any((folder / name).is_file() for folder in folders), (path.name, name)


def test_a_reflected_header_includes_its_generated_one_last():
    reflected = {it.path for it in REFLECTED.values()}
    for path, code in HEADERS.items():
        assert "#pragma once" in code, path.name
        generated = [it for it in includes(code) if it.endswith(".generated.h")]
        assert generated == [f"{path.stem}.generated.h"] * (path in reflected)
        assert generated in ([], includes(code)[-1:]), path.name


def test_a_source_file_includes_its_own_header_first():
    stems = {path.stem for path in HEADERS}
    for path, code in FILES.items():
        if path.suffix == ".cpp" and path.stem in stems:
            assert includes(code)[0].endswith(f"{path.stem}.h")


def test_names_that_the_engine_merges_are_unique():
    assert repeated(path.name.lower() for path in FILES) == []
    # Scripts know a type without its prefix. An interface's two classes are one type.
    assert repeated(name[1:].lower() for name in REFLECTED if name[0] != "I") == []
    for module in MODULES:  # a unity build makes one file of a module
        assert repeated(re.findall(r"^static [^(=;]*?(\w+)[(;]", code_of(module), re.M)) == []


def test_a_public_class_is_exported_by_its_own_module():
    for it in REFLECTED.values():
        if it.name[0] in "AUI" and "Public" in it.path.parts:
            assert it.api == module_of(it.path).upper(), it.name


def test_what_is_declared_is_defined_once():
    declared = []
    for it in TYPES.values():
        events = [name for flags, _, name, _ in it.functions() if re.search("Native|Client", flags)]
        members = re.sub(r"\n\tU[A-Z]+\(.*?\)\n|GENERATED_BODY\(\)", "\n", it.body, flags=re.S)
        pattern = r"^\t(?![\t{])[^(=;\n]*?(\w+)\([^;{]*\)(?: const)?(?: override)?;"
        for name in re.findall(pattern, members, re.M):
            if it.name[0] != "I":
                declared.append(f"{it.name}::{name}" + "_Implementation" * (name in events))
    sources = "\n".join(code for path, code in FILES.items() if path.suffix == ".cpp")
    defined = re.findall(r"^(?:\w[^(\n]* )?([AUF]DrivEngine\w+::\w+)\(", sources, re.M)
    assert Counter(declared) == Counter(defined)


def test_what_blueprints_see_is_of_their_types_and_in_a_category():
    for it in REFLECTED.values():
        for flags, kind, name, _ in it.properties():
            if re.search("Blueprint|Anywhere", flags):
                assert "Category" in flags, name
            if "BlueprintRead" in flags:
                assert suits_blueprints(kind), name
        for flags, result, name, parameters in it.functions():
            if "Blueprint" in flags:
                plain = [re.sub(r"^UPARAM\(.*\) | = .*", "", each) for each in parameters]
                kinds = [each.rsplit(" ", 1)[0] for each in plain] + [result] * (result != "void")
                assert "Category" in flags, name
                assert all(map(suits_blueprints, kinds)), name


def test_nothing_private_is_offered_to_blueprints():
    for it in REFLECTED.values():
        assert "Blueprint" not in it.body.partition("\nprivate:")[2], it.name


def test_no_parameter_hides_a_property():
    for it in REFLECTED.values():
        names = {name for _, _, name, _ in it.properties()}
        for _, _, function, parameters in it.functions():
            assert names.isdisjoint(each.split(" = ")[0].split()[-1] for each in parameters), (
                function
            )


def test_every_plain_property_starts_with_a_value():
    for it in REFLECTED.values():
        for _, kind, name, value in it.properties():
            if kind in BLUEPRINT_VALUES - {"FString"} or kind[0] == "E":
                assert value, (it.name, name)


def test_the_sdk_is_loaded_from_where_it_is_staged_and_packaged():
    folder = "Source/ThirdParty/DrivEngineSDK"
    loaded = set(re.findall(rf'"{folder}/(\w+)/(\w+)/', code_of("DrivEngine")))
    assert loaded == {("Linux", "lib"), ("Win64", "bin")}
    rules = (PLUGIN / folder / "DrivEngineSDK.Build.cs").read_text("utf-8")
    assert {"Linux", "Win64", "lib", "bin", "runtime"} <= set(re.findall(r'"(\w+)"', rules))
    assert f"/{folder}/..." in (PLUGIN / "Config" / "FilterPlugin.ini").read_text("utf-8")


def test_the_guide_names_only_what_the_plugin_has():
    guide = (ROOT / "docs" / "unreal.md").read_text("utf-8").partition("## Engine names")[0]
    words = set(re.findall(r"\w+", "\n".join(FILES.values())))
    named = re.findall(r"`([A-Z]\w*[a-z]\w*)`", guide)
    assert len(named) > 20
    assert [name for name in named if not {name, f"b{name}"} & words] == []
