"""How each parameter of a C call is declared, and what its method does to pass it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from codegen.api import Api, Call, Member
from codegen.csharp import layout, names
from codegen.csharp.kinds import Kind, Types
from codegen.errors import CodegenError
from drivengine.abi.roles import Role, Slot

LISTENER = "listener"  # the local that stands between a progress callback and the library


class Parameter(NamedTuple):
    type: str
    name: str
    default: str | None = None


@dataclass(frozen=True)
class Passing:
    arguments: Sequence[str]  # of the C call
    parameters: Sequence[Parameter] = ()  # of the method
    scopes: Sequence[str] = ()  # `fixed` and `using`, which stand round the call
    setup: Sequence[str] = ()


def may_be_null(slot: Slot, call: Call, api: Api) -> bool:
    """A number is passed by pointer only so that it can be missing. Where a comment speaks of
    NULL, it means the last of the structs that are not options."""
    if slot.role is not Role.POINTED_TO:
        return False
    pointers = [it for it in call.slots if it.role is Role.POINTED_TO and it.name != "options"]
    return slot.base not in api.structs or ("NULL" in call.comment and [slot] == pointers[-1:])


def given_by(call: Call) -> list[Slot]:
    """The results that its method gives: it returns the first, and the others are `out`."""
    return [it for it in call.results if it.name != "found"]


def local_of(slot: Slot, call: Call) -> str:
    """Its name in the method, but a result that is `out` leaves that name to the parameter."""
    return names.camel(slot.name) + "Given" * (slot in given_by(call)[1:])


def declared(slot: Slot, types: Types) -> list[str]:
    """The parameters of the imported function."""
    name = names.camel(slot.name)
    kind = "byte" if slot.role in (Role.BYTES, Role.TEXT) else types.native(slot.base)
    match slot.role:
        case Role.HANDLE | Role.VALUE:
            return [f"{kind} {name}"]
        case Role.BYTES | Role.ROWS:
            return [f"{kind}* {name}", f"UIntPtr {name}Count"]
        case Role.BUFFER:
            return [f"{kind}* {name}", "UIntPtr capacity", "UIntPtr* count"]
        case Role.LENT_ARRAY:
            return [f"{kind}** {name}", "UIntPtr* count"]
        case _:
            return [f"{kind}* {name}"]


class Passer:
    """Passes the parameters of one call."""

    def __init__(self, call: Call, api: Api, types: Types) -> None:
        self._call, self._api, self._types = call, api, types

    def of(self, slot: Slot) -> Passing:
        types, base, name = self._types, slot.base, local_of(slot, self._call)
        match slot.role:
            case Role.HANDLE if slot.at == 0 and base == names.owner_of(self._call, self._api):
                return Passing(["Pointer"])
            case Role.HANDLE:
                argument = f"PointerOf({name}, nameof({name}))"
                return Passing([argument], [Parameter(types.public(base), name)])
            case Role.VALUE if types.is_value(base):
                return Passing([types.taken(base, name)], [Parameter(types.public(base), name)])
            case Role.TEXT:
                pin = f"fixed (byte* {name}Text = Interop.Utf8({name}, nameof({name})))"
                return Passing([f"{name}Text"], [Parameter("string", name)], [pin])
            case Role.BYTES:
                return _span("ReadOnlySpan", "byte", name)
            case Role.ROWS if types.is_shared(base):
                return _span("ReadOnlySpan", types.public(base), name)
            case Role.BUFFER if types.is_shared(base):
                span = _span("Span", types.public(base), name)
                arguments = [*span.arguments, "&count"]
                return Passing(arguments, span.parameters, span.scopes, ["UIntPtr count;"])
            case Role.POINTED_TO if types.kind(base) is Kind.OPTIONS:
                return self._options(base)
            case Role.POINTED_TO if types.is_shared(base):
                return self._pointed_to(slot)
            case Role.RESULT | Role.NEW_HANDLE:
                return self._result(base, name)
            case Role.LENT_ARRAY:
                setup = [f"{types.native(base)}* {name};", "UIntPtr count;"]
                return Passing([f"&{name}", "&count"], setup=setup)
        raise CodegenError(f"C# cannot pass `{slot.name}` of {self._call.name}")

    def _sizing(self, base: str, name: str) -> list[str]:
        is_sized = base in self._api.structs and self._api.structs[base].is_sized
        return [f"{name}.Size = (uint)sizeof({self._types.native(base)});"] * is_sized

    def _result(self, base: str, name: str) -> Passing:
        """It is zeroed, so that its padding is, and whatever `found` leaves unwritten."""
        kind = self._types.native(base)
        return Passing(
            [f"&{name}"], setup=[f"var {name} = default({kind});", *self._sizing(base, name)]
        )

    def _pointed_to(self, slot: Slot) -> Passing:
        base, name, kind = slot.base, names.camel(slot.name), self._types.public(slot.base)
        if not may_be_null(slot, self._call, self._api):
            return Passing([f"&{name}"], [Parameter(kind, name)], setup=self._sizing(base, name))
        value = f"{name}Value"
        setup = [f"var {value} = {name}.GetValueOrDefault();", *self._sizing(base, value)]
        argument = f"{name}.HasValue ? &{value} : null"
        return Passing([argument], [Parameter(f"{kind}?", name, "null")], setup=setup)

    def _options(self, base: str) -> Passing:
        members = self._api.structs[base].members
        parts = [self._option(it) for it in members]
        setup = [
            f"var options = default({self._types.native(base)});",
            *self._sizing(base, "options"),
            *(
                f"options.{names.of_member(member, base)} = {part.arguments[0]};"
                for member, part in zip(members, parts, strict=True)
            ),
        ]
        parameters = [it for part in parts for it in part.parameters]
        return Passing(
            ["&options"], parameters, [it for part in parts for it in part.scopes], setup
        )

    def _option(self, member: Member) -> Passing:
        """An optional parameter, whose one argument is the member's value."""
        types, base, name = self._types, member.base, names.camel(member.name)
        nothing = [Parameter(types.optional(base), name, "null")]
        if member.default is None:
            raise CodegenError(f"the option `{member.name}` of {self._call.name} needs a default")
        match types.kind(base):
            case Kind.PROGRESS:
                scope = f"using (var {LISTENER} = new ProgressListener({name}))"
                return Passing([f"{LISTENER}.Progress"], nothing, [scope])
            case Kind.TEXT:
                text = f"{name} == null ? null : Interop.Utf8({name}, nameof({name}))"
                scope = layout.joined(f"fixed (byte* {name}Text =", f"{text})")
                return Passing([f"{name}Text"], nothing, [scope])
            case Kind.PLAIN:  # in full, as a method may have the name of the type
                return Passing(
                    [f"{name} ?? DrivEngine.{types.literal(base, member.default)}"], nothing
                )
        parameter = Parameter(types.public(base), name, types.literal(base, member.default))
        return Passing([types.taken(base, name)], [parameter])


def _span(span: str, row: str, name: str) -> Passing:
    """The library works on the game's own memory, which is pinned meanwhile."""
    pin = layout.joined(f"fixed ({row}* {name}Start =", f"&MemoryMarshal.GetReference({name}))")
    arguments = [f"{name}Start", f"(UIntPtr){name}.Length"]
    return Passing(arguments, [Parameter(f"{span}<{row}>", name)], [pin])
