"""Writes a call as a method, or as a constructor if its name says `create`.

It returns its first result, or null if `found` says so, and any others are `out`. What the library
lends is copied, so that no game can read it too late.
"""

from itertools import takewhile
from typing import NamedTuple

from codegen.api import Api, Call
from codegen.csharp import layout, names
from codegen.csharp.comments import Comments
from codegen.csharp.kinds import Kind, Types
from codegen.csharp.passing import LISTENER, Parameter, Passer, declared, given_by, local_of
from drivengine.abi.roles import Role, Slot

_REUSING = "It copies into `buffer`, and makes a new one only if that is null or too short"


class _Outcome(NamedTuple):
    type: str
    value: str


def import_of(call: Call, types: Types) -> list[str]:
    parameters = layout.listed(it for slot in call.slots for it in declared(slot, types))
    returns = "byte*" if call.name == "de_error_message" else "Status"
    return [
        "[DllImport(Name, CallingConvention = CallingConvention.Cdecl)]",
        f"public static extern {returns} {call.name}({parameters});",
    ]


class MethodWriter:
    def __init__(self, call: Call, api: Api, types: Types, comments: Comments) -> None:
        self._call, self._types, self._comments = call, types, comments
        self._owner, self._action = names.owner_of(call, api), names.action_of(call, api)
        self._passings = [Passer(call, api, types).of(slot) for slot in call.slots]
        self._results = given_by(call)
        self._is_on_handle = self._owner is not None and call.handle == self._owner

    def overloads(self) -> list[list[str]]:
        if self._action == "destroy":
            head = "internal override Status Destroy(IntPtr pointer)"
            return [layout.block([head], [f"return Native.{self._call.name}(pointer);"])]
        if self._action.split("_")[0] == "create":
            ending = f"Pointer = {names.camel(self._results[0].name)};"
            return [self._method(f"public {names.of_class(self._owner)}", [], [ending])]
        return [self._returning(), self._reusing()]

    def _returning(self) -> list[str]:
        if not self._results:
            return self._method(self._head("void"), [], [])
        first, *others = map(self._outcome, self._results)
        outs, ending = [], []
        for slot, outcome in zip(self._results[1:], others, strict=True):
            outs.append(Parameter(f"out {outcome.type}", names.camel(slot.name)))
            ending.append(f"{outs[-1].name} = {outcome.value};")
        is_heard = any(LISTENER in it for passing in self._passings for it in passing.scopes)
        value = f"{LISTENER}.Finish({first.value})" if is_heard else first.value
        return self._method(self._head(first.type), outs, [*ending, f"return {value};"])

    def _reusing(self) -> list[str]:
        """The overload that makes no garbage, if all that the call gives is rows or bytes."""
        if len(self._call.results) != 1:
            return []
        (slot,) = self._call.results
        name, is_array = names.camel(slot.name), slot.role is Role.LENT_ARRAY
        if is_array and self._types.is_shared(slot.base):
            row, value = self._types.public(slot.base), f"Interop.Copy({name}, count, ref buffer)"
        elif self._types.kind(slot.base) is not Kind.BYTES:
            return []
        elif is_array:
            row, value = "ArraySegment<byte>", f"NativeBytes.CopyAll({name}, count, ref buffer)"
        else:
            row, value = "byte", f"{name}.Copy(ref buffer)"
        head, buffer = self._head(f"ReadOnlySpan<{row}>"), Parameter(f"ref {row}[]", "buffer")
        return self._method(head, [buffer], [f"return {value};"], _REUSING)

    def _head(self, returns: str) -> str:
        return (
            f"public {'static ' * (not self._is_on_handle)}{returns} {names.pascal(self._action)}"
        )

    def _outcome(self, slot: Slot) -> _Outcome:
        types, base, name = self._types, slot.base, local_of(slot, self._call)
        if slot.role is Role.BUFFER:
            return _Outcome("int", "(int)count")
        if slot.role is Role.LENT_ARRAY:
            return _Outcome(f"{types.public(base)}[]", types.given_array(base, name, "count"))
        if self._results != self._call.results:
            return _Outcome(types.optional(base), types.given_if("found", base, name))
        return _Outcome(types.public(base), types.given(base, name))

    def _method(
        self, head: str, added: list[Parameter], ending: list[str], remark: str = ""
    ) -> list[str]:
        call, passings = self._call, self._passings
        arguments = layout.listed(it for passing in passings for it in passing.arguments)
        body = [it for passing in passings for it in passing.setup]
        body += [f"Interop.Check(Native.{call.name}({arguments}));", *ending]
        if scopes := [it for passing in passings for it in passing.scopes]:
            body = layout.block(scopes, body)
        if not call.handle and call.name != "de_check_version":  # a game begins with one of these
            body.insert(0, f"{names.LIBRARY}.CheckVersion({names.LIBRARY}.ApiVersion);")
        parameters = _in_order([it for passing in passings for it in passing.parameters], added)
        quoted = {"buffer", *(it.name for it in call.slots if it not in self._results)}
        summary = self._comments.summary(call.comment, remark, parameters=quoted)
        return layout.block([*summary, f"{head}({layout.listed(parameters)})"], body)


def _in_order(parameters: list[Parameter], added: list[Parameter]) -> list[str]:
    """Only the last ones can be optional, so those that are added stand before them."""
    optional = list(takewhile(lambda it: it.default, reversed(parameters)))[::-1]
    required = [*parameters[: len(parameters) - len(optional)], *added]
    return [
        *(f"{it.type} {it.name}" for it in required),
        *(f"{it.type} {it.name} = {it.default}" for it in optional),
    ]
