"""What the header's names are in C#. Games compile against these, so a released one stays."""

import re

from codegen.api import Api, Call, Member

NUMBERS = {
    "double": "double",
    "int8_t": "sbyte",
    "uint8_t": "byte",
    "int32_t": "int",
    "uint32_t": "uint",
    "int64_t": "long",
    "uint64_t": "ulong",
}
LIBRARY = "Library"  # the class of the calls that belong to no handle

# Beside Python's own names, those that UnityEngine, Godot or System would make ambiguous.
_IRREGULAR = {
    "de_sim": "Simulation",
    "de_editor": "RoadEditor",
    "de_network": "RoadNetwork",
    "de_event": "TrafficEvent",
    "de_light": "SignalLight",
    "de_material": "SurfaceMaterial",
    "de_pose": "GroundPose",
    "de_task": "ResponderTask",
    "de_transform": "BodyTransform",
}


def pascal(name: str) -> str:
    return "".join("AI" if word == "ai" else word.capitalize() for word in name.lower().split("_"))


def camel(name: str) -> str:
    return re.sub(r"_(\w)", lambda found: found[1].upper(), name)


def of_type(name: str) -> str:
    return NUMBERS.get(name) or _IRREGULAR.get(name) or pascal(name.removeprefix("de_"))


def of_member(member: Member, struct: str) -> str:
    """C# lets no member have the name of its type, so the `lane` of a `de_lane` is its Id, and
    the `weight` of a `de_weight` its Value."""
    if pascal(member.name) != of_type(struct):
        return pascal(member.name)
    return "Id" if member.base == "int64_t" else "Value"


def owner_of(call: Call, api: Api) -> str | None:
    """The handle that its name begins with: `de_sim_create` is the simulation's."""
    return next((it for it in api.handles if call.name.startswith(f"{it}_")), None)


def action_of(call: Call, api: Api) -> str:
    return call.name.removeprefix(f"{owner_of(call, api) or 'de'}_")


def of_class(handle: str | None) -> str:
    return of_type(handle) if handle else LIBRARY


def of_constants(api: Api) -> dict[str, str]:
    """What C# has for each enumerator and each preset, by its name in the header."""
    constants = {
        value.name: f"{of_type(name)}.{pascal(value.word)}"
        for name, enumeration in api.enumerations.items()
        for value in enumeration.values
    }
    return constants | {
        f"{name}_{word}".upper(): f"{of_type(name)}.{pascal(word)}"
        for name, struct in api.structs.items()
        for word in struct.presets
    }
