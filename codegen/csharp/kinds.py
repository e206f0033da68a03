"""Sorts the header's types by how they cross into C#."""

import re
from enum import Enum, auto

from codegen.api import Api, Member
from codegen.csharp import layout, names
from codegen.errors import CodegenError


class Kind(Enum):
    NUMBER = auto()  # or an enumeration
    BOOL = auto()
    COUNT = auto()  # size_t, which a game sees as an int
    TEXT = auto()
    BYTES = auto()
    PROGRESS = auto()
    HANDLE = auto()
    PLAIN = auto()  # a struct that is the same in both, byte for byte
    LENT = auto()  # a struct with pointers, which is copied into an object
    OPTIONS = auto()  # a struct whose members become optional parameters


_BUILT_IN = {
    "bool": Kind.BOOL,
    "size_t": Kind.COUNT,
    "char": Kind.TEXT,
    "de_bytes": Kind.BYTES,
    "de_progress": Kind.PROGRESS,
}
# A bool is a byte, as a struct that holds one could not be passed without marshalling.
_NATIVE = {Kind.BOOL: "byte", Kind.COUNT: "UIntPtr", Kind.TEXT: "byte*", Kind.HANDLE: "IntPtr"}
_PUBLIC = {
    Kind.BOOL: "bool",
    Kind.COUNT: "int",
    Kind.TEXT: "string",
    Kind.BYTES: "byte[]",
    Kind.PROGRESS: "Action<double>",
}
_VALUES = Kind.NUMBER, Kind.BOOL, Kind.COUNT, Kind.PLAIN


def is_pointer(member: Member) -> bool:
    """Whether it is an array whose length is the member that follows."""
    return member.length is not None and not member.length.isdigit()


class Types:
    def __init__(self, api: Api) -> None:
        self._constants = names.of_constants(api)
        self._kinds = dict.fromkeys([*names.NUMBERS, *api.enumerations], Kind.NUMBER)
        self._kinds |= dict.fromkeys(api.handles, Kind.HANDLE) | _BUILT_IN
        for name, struct in api.structs.items():
            if name.endswith("_options"):
                self._kinds[name] = Kind.OPTIONS
            elif name not in _BUILT_IN:
                is_plain = all(
                    self.is_value(it.base) and not is_pointer(it) for it in struct.members
                )
                self._kinds[name] = Kind.PLAIN if is_plain else Kind.LENT

    def kind(self, base: str) -> Kind:
        if base not in self._kinds:
            raise CodegenError(f"C# has no type for {base}")
        return self._kinds[base]

    def is_value(self, base: str) -> bool:
        return self.kind(base) in _VALUES

    def is_shared(self, base: str) -> bool:
        """Whether an array of it is the same memory to the library and to a game."""
        return self.kind(base) in (Kind.NUMBER, Kind.PLAIN)

    def native(self, base: str) -> str:
        """The type that has its layout."""
        if self.is_shared(base):
            return names.of_type(base)
        return _NATIVE.get(self.kind(base), f"Native{names.of_type(base)}")

    def public(self, base: str) -> str:
        """The type that a game sees."""
        return _PUBLIC.get(self.kind(base), names.of_type(base))

    def optional(self, base: str) -> str:
        return self.public(base) + "?" * self.is_value(base)

    def given(self, base: str, native: str) -> str:
        """An expression of the public type, from one of the native type."""
        form = {
            Kind.BOOL: "{} != 0",
            Kind.COUNT: "(int){}",
            Kind.TEXT: "Interop.Text({})",
            Kind.BYTES: "{}.ToArray()",
            Kind.HANDLE: f"new {self.public(base)}({{}})",
            Kind.LENT: f"new {self.public(base)}({{}})",
        }
        return form.get(self.kind(base), "{}").format(native)

    def given_if(self, flag: str, base: str, native: str) -> str:
        absent = f"({self.optional(base)})null" if self.is_value(base) else "null"
        return layout.joined(f"{flag} != 0", f"? {self.given(base, native)}", f": {absent}")

    def given_array(self, base: str, start: str, count: str) -> str:
        copiers = {
            Kind.TEXT: "Interop.Texts",
            Kind.BYTES: "NativeBytes.CopyAll",
            Kind.LENT: f"{self.public(base)}.CopyAll",
        }
        copier = copiers.get(self.kind(base), f"Interop.Copy<{self.public(base)}>")
        return f"{copier}({layout.listed([start, count])})"

    def taken(self, base: str, public: str) -> str:
        """An expression of the native type, from a value of the public type."""
        form = {Kind.BOOL: "Interop.Byte({})", Kind.COUNT: "(UIntPtr){}"}
        return form.get(self.kind(base), "{}").format(public)

    def literal(self, base: str, value: str) -> str:
        """What one of the header's macros gives for a member."""
        if self.kind(base) is Kind.BOOL:
            return "false" if value in ("0", "false") else "true"
        if value in self._constants:
            return self._constants[value]
        if re.fullmatch(r"-?[\d.]+", value):
            return value
        if re.fullmatch(r"\{[-\d., ]+\}", value):
            return f"new {self.public(base)}({value[1:-1]})"
        raise CodegenError(f"C# has no {self.public(base)} for {value}")
