"""Which of the engine's types stands for each of the header's."""

from typing import NamedTuple

from codegen.api import Api, Enumeration
from codegen.unreal import names


class EngineType(NamedTuple):
    name: str
    zero: str | None = None  # what a property starts as, if it has no constructor that says so
    meta: str | None = None  # the specifier that a property or a pin of this type needs
    can_be_given: bool = True  # DrivEngine::As copies it towards C too


_INT32, _INT64, _DOUBLE = (
    EngineType("int32", "0"),
    EngineType("int64", "0"),
    EngineType("double", "0.0"),
)
# Blueprint has three whole numbers, so the others take one that is at least as wide.
_BUILT_IN = {
    "bool": EngineType("bool", "false"),
    "uint8_t": EngineType("uint8", "0"),
    **dict.fromkeys(("int8_t", "int16_t", "uint16_t", "int32_t"), _INT32),
    **dict.fromkeys(("uint32_t", "int64_t", "uint64_t"), _INT64),
    **dict.fromkeys(("float", "double"), _DOUBLE),
    "char": EngineType("FString", can_be_given=False),
    "de_bytes": EngineType("TArray<uint8>", can_be_given=False),
    "de_vec3": EngineType("FVector", "FVector::ZeroVector"),
    "de_quat": EngineType("FQuat", "FQuat::Identity"),
}
# The plugin's own C++ deals with these. A struct that holds one has no twin either.
_WITHOUT_A_TWIN = {
    "de_status",
    "de_axis",
    "de_start_options",
    "de_region_bytes",
    "de_car_transform",
    "de_ground_tile",
    "de_contact",
    "de_impact",
}


def engine_types(api: Api) -> dict[str, EngineType]:
    """By the header's name. A type that Blueprints never see is not among them."""
    types = dict(_BUILT_IN)
    for name, enumeration in api.enumerations.items():
        if name not in _WITHOUT_A_TWIN:
            types[name] = _of_enumeration(enumeration)
    for name, struct in api.structs.items():
        members = struct.members
        if name not in {*_WITHOUT_A_TWIN, *_BUILT_IN} and all(it.base in types for it in members):
            is_flat = all(types[it.base].can_be_given and not it.length for it in members)
            types[name] = EngineType(names.of_struct(name), can_be_given=is_flat)
    return types


def has_twin(name: str, types: dict[str, EngineType]) -> bool:
    return name in types and name not in _BUILT_IN


def _of_enumeration(enumeration: Enumeration) -> EngineType:
    name = names.of_enumeration(enumeration.name)
    if enumeration.is_bits:  # Blueprint's bit masks are plain numbers
        meta = f'meta = (Bitmask, BitmaskEnum = "/Script/DrivEngine.{name}")'
        return EngineType("uint8", "0", meta)
    zero = next((it.word for it in enumeration.values if it.value == 0), "none")
    return EngineType(name, f"{name}::{names.camel(zero)}")
