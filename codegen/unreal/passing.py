"""How a node passes each parameter of its call. A call is plain if there is a way for them all."""

from typing import NamedTuple

from codegen.api import Call
from codegen.unreal import names
from codegen.unreal.engine_types import EngineType
from codegen.unreal.node import Pin
from drivengine.abi.roles import Role, Slot

# A result that is so named is no pin: the node returns it.
_ANSWERS = "found", "has_", "is_", "was_", "can_", "wants_"


class Passing(NamedTuple):
    pin: Pin | None  # None for the answer that the node returns
    arguments: tuple[str, ...]  # of DE_CALL
    local: str | None = None  # a statement that has to come first


def obstacle(call: Call, types: dict[str, EngineType]) -> str | None:
    """The first parameter that keeps a call from being plain."""
    return next((it.name for it in call.slots if not _is_plain(it, types)), None)


def passings(call: Call, types: dict[str, EngineType]) -> list[Passing]:
    """For a plain call, one for each slot."""
    return [_answer(it) if _is_answer(it, call) else _pin(it, types) for it in call.slots]


def _is_plain(slot: Slot, types: dict[str, EngineType]) -> bool:
    match slot.role:
        case Role.HANDLE:
            return slot.base in names.OWNERS
        case Role.TEXT | Role.BYTES:
            return True
        case Role.VALUE | Role.POINTED_TO | Role.ROWS:
            return slot.base in types and types[slot.base].can_be_given
        case Role.RESULT:
            return slot.base in types
        case Role.LENT_ARRAY:  # Blueprint has no arrays of arrays
            return slot.base in types and slot.base != "de_bytes"
        case Role.BUFFER | Role.NEW_HANDLE:
            return False


def _is_answer(slot: Slot, call: Call) -> bool:
    return call.results[:1] == [slot] and slot.base == "bool" and slot.name.startswith(_ANSWERS)


def _answer(slot: Slot) -> Passing:
    name = names.of_variable(slot.name, slot.base)
    return Passing(None, (name,), f"bool {name} = false;")


def _pin(slot: Slot, types: dict[str, EngineType]) -> Passing:
    name = names.of_pin(slot.name, slot.base)
    match slot.role:
        case Role.HANDLE:
            owner = names.OWNERS[slot.base]
            pin = Pin(f"{owner.type}*", owner.pin if slot.at == 0 else name)
        case Role.TEXT:
            pin = Pin("const FString&", name)
        case Role.BYTES:
            return Passing(Pin("const TArray<uint8>&", name), _array(name))
        case Role.ROWS:
            copy = f"DrivEngine::ArrayOf<{slot.base}>({', '.join(_array(name))})"
            pin = Pin(f"const TArray<{types[slot.base].name}>&", name)
            return Passing(pin, _array(f"C{name}"), f"const auto C{name} = {copy};")
        case Role.LENT_ARRAY:
            pin = Pin(f"TArray<{types[slot.base].name}>&", name)
        case Role.RESULT:
            pin = Pin(f"{types[slot.base].name}&", name, types[slot.base].meta)
        case _:
            pin = Pin(types[slot.base].name, name, types[slot.base].meta)
    return Passing(pin, (pin.name,))


def _array(name: str) -> tuple[str, str]:
    return f"{name}.GetData()", f"{name}.Num()"
