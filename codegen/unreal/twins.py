"""Writes a UENUM for each enumeration, and a USTRUCT for each struct that Blueprints see."""

from codegen.api import Api, Enumeration, Member, Struct
from codegen.errors import CodegenError
from codegen.unreal import layout, names
from codegen.unreal.engine_types import EngineType, has_twin
from codegen.unreal.tooltips import tooltip

_PROPERTY = ["EditAnywhere", "BlueprintReadWrite", 'Category = "DrivEngine"']
_BIT_FLAGS = ', meta = (Bitflags, UseEnumValuesAsMaskValuesInEditor = "true")'
# The header has no macro that says this, and a report of level 0 is refused.
_DEFAULTS = {("de_incident", "level"): "1"}


def header(api: Api, types: dict[str, EngineType]) -> str:
    return layout.paragraphs(
        "// Lengths are centimetres, and angles degrees.\n"
        "// PairUp ties each member to its twin in drivengine.h, for both directions.\n"
        "#pragma once",
        layout.includes("CoreMinimal.h", "drivengine.h"),
        layout.includes("DrivEngineTypes.generated.h"),
        *(_enum(it, api) for it in api.enumerations.values() if has_twin(it.name, types)),
        *(_struct(it, api, types) for it in api.structs.values() if has_twin(it.name, types)),
    )


def _enum(enumeration: Enumeration, api: Api) -> str:
    lines = [
        *layout.doc_comment(tooltip(enumeration.comment, api), 0),
        f"UENUM(BlueprintType{_BIT_FLAGS if enumeration.is_bits else ''})",
        f"enum class {names.of_enumeration(enumeration.name)} : uint8",
        "{",
    ]
    if all(it.value != 0 for it in enumeration.values):  # the engine needs a zero
        lines.append("\tNone = 0 UMETA(Hidden),")
    for it in enumeration.values:
        if not 0 <= it.value <= 255:
            raise CodegenError(f"{it.name} is {it.value}, but Blueprint's values are 0 to 255")
        lines += layout.doc_comment(tooltip(it.comment, api), 1)
        lines.append(f"\t{names.camel(it.word)} = {it.value},")
    return "\n".join([*lines, "};"])


def _struct(struct: Struct, api: Api, types: dict[str, EngineType]) -> str:
    properties, pairs = [], []
    for member in struct.members:
        ours, name = types[member.base], names.of_variable(member.name, member.base)
        kind = f"TArray<{ours.name}>" if member.length else ours.name
        value = _DEFAULTS.get((struct.name, member.name)) or _default(member, ours, api)
        properties += [
            *layout.doc_comment(tooltip(member.comment, api), 1),
            layout.listed("UPROPERTY(", [*_PROPERTY, *filter(None, [ours.meta])], ")", 1),
            f"\t{kind} {name} = {value};" if value else f"\t{kind} {name};",
        ]
        count = f", C.{member.length}" if member.length == f"{member.name}_count" else ""
        pairs.append(f"\t\tPair({name}, C.{member.name}{count});")
    lines = [
        *layout.doc_comment(tooltip(struct.comment, api), 0),
        "USTRUCT(BlueprintType)",
        f"struct {types[struct.name].name}",
        "{",
        "\tGENERATED_BODY()",
        "",
        *properties,
        "",
        "\ttemplate <typename TPairer>",
        f"\tvoid PairUp({struct.name}& C, TPairer Pair)",
        "\t{",
        *pairs,
        "\t}",
        "};",
    ]
    return "\n".join(lines)


def _default(member: Member, ours: EngineType, api: Api) -> str | None:
    """What the struct's macro gives the member, or else zero."""
    if member.length:
        return None
    its_own_macro = member.base.upper()
    if member.default is None or member.default in ("0", "NULL", its_own_macro):
        return ours.zero
    if ours.zero is None:
        raise CodegenError(f"a twin's {member.name} cannot start as {member.default}")
    if member.default.startswith("{"):
        return f"{ours.name}({member.default.strip('{}')})"
    if (enumeration := api.enumerations.get(member.base)) and not enumeration.is_bits:
        word = member.default.removeprefix(f"{member.base.upper()}_")
        return f"{ours.name}::{names.camel(word)}"
    return member.default
