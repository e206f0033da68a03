"""Writes the enumerations and the structs.

A flag `has_x` is folded into its `x`, which may then be null.
"""

from collections.abc import Iterator, Mapping

from codegen.api import Enumeration, Member, Struct
from codegen.csharp import layout, names
from codegen.csharp.comments import Comments
from codegen.csharp.kinds import Types, is_pointer

_SEQUENTIAL = "[StructLayout(LayoutKind.Sequential)]"
_POOLED_BY = "de_vehicle_spec"  # the mirror compares these in every frame in which a body comes


def enumeration_of(enumeration: Enumeration, comments: Comments) -> list[str]:
    values = [
        line
        for it in enumeration.values
        for line in (*comments.summary(it.comment), f"{names.pascal(it.word)} = {it.value},")
    ]
    head = f"public enum {names.of_type(enumeration.name)} : {names.of_type(enumeration.base)}"
    flags = ["[Flags]"] * enumeration.is_bits
    return layout.block([*comments.summary(enumeration.comment), *flags, head], values)


class StructWriter:
    def __init__(self, struct: Struct, types: Types, comments: Comments) -> None:
        self._struct, self._types, self._comments = struct, types, comments
        self._name = types.public(struct.name)
        by_name = {it.name: it for it in struct.members}
        self._flags = {it: by_name[f"has_{it}"] for it in by_name if f"has_{it}" in by_name}
        self._shown = [it for it in struct.members if it not in self._flags.values()]

    def plain(self) -> list[str]:
        """A game's own struct. Its fields are in the header's order, the private ones too."""
        fields = [line for it in self._struct.members for line in self._field(it)]
        parts = [
            ["internal uint Size;"] * self._struct.is_sized + fields,
            self._constructor(),
            *(self._property(it) for it in self._shown if self._is_private(it)),
            *self._presets(),
            self._comparison() if self._struct.name == _POOLED_BY else [],
        ]
        head = [*self._summary(), _SEQUENTIAL, f"public partial struct {self._name}"]
        return layout.block(head, layout.paragraphs(parts))

    def native(self) -> list[str]:
        """The layout of a struct that a game never sees."""
        fields = ["public uint Size;"] * self._struct.is_sized
        for member in self._struct.members:
            kind, name = self._types.native(member.base), self._name_of(member)
            if is_pointer(member):
                fields += [f"public {kind}* {name};", f"public UIntPtr {name}Count;"]
            else:
                fields.append(f"public {kind} {name};")
        head = f"internal unsafe struct {self._types.native(self._struct.name)}"
        return layout.block([_SEQUENTIAL, head], fields)

    def copy(self) -> list[str]:
        """The object into which a lent struct is copied, with all that it points to."""
        native, name = self._types.native(self._struct.name), self._name
        copies = [f"{self._name_of(it)} = {self._copied(it)};" for it in self._shown]
        loop = [
            f"var copies = new {name}[(int)count];",
            *layout.block(
                ["for (int row = 0; row < copies.Length; row++)"],
                [f"copies[row] = new {name}(rows[row]);"],
            ),
            "return copies;",
        ]
        parts = [
            layout.block([f"internal {name}({native} lent)"], copies),
            *(
                [
                    *self._summary_of(it),
                    f"public {self._type_of(it)} {self._name_of(it)} {{ get; }}",
                ]
                for it in self._shown
            ),
            layout.block(
                [f"internal static {name}[] CopyAll({native}* rows, UIntPtr count)"], loop
            ),
        ]
        head = [*self._summary(), f"public sealed unsafe class {name}"]
        return layout.block(head, layout.paragraphs(parts))

    def _summary(self) -> list[str]:
        return self._comments.summary(self._struct.comment)

    def _summary_of(self, member: Member) -> list[str]:
        return self._comments.summary(member.comment, self._flags.get(member.name, member).comment)

    def _name_of(self, member: Member) -> str:
        return names.of_member(member, self._struct.name)

    def _type_of(self, member: Member) -> str:
        if member.name in self._flags:
            return self._types.optional(member.base)
        return self._types.public(member.base) + "[]" * is_pointer(member)

    def _is_private(self, member: Member) -> bool:
        return member.name in self._flags or not self._types.is_shared(member.base)

    def _field(self, member: Member) -> list[str]:
        kind, name = self._types.native(member.base), self._name_of(member)
        if self._is_private(member):
            return [f"private {kind} _{names.camel(member.name)};"]
        if member.length:  # a fixed buffer can hold only numbers
            name = ", ".join(f"{name.removesuffix('s')}{it}" for it in range(int(member.length)))
        return [*self._summary_of(member), f"public {kind} {name};"]

    def _property(self, member: Member) -> list[str]:
        types, base, field = self._types, member.base, f"_{names.camel(member.name)}"
        if member.name in self._flags:
            flag = f"_{names.camel(self._flags[member.name].name)}"
            setting = [
                f"{flag} = Interop.Byte(value.HasValue);",
                f"{field} = {types.taken(base, 'value.GetValueOrDefault()')};",
            ]
            body = [f"get => {types.given_if(flag, base, field)};", *layout.block(["set"], setting)]
        else:
            getting, taken = types.given(base, field), types.taken(base, "value")
            body = [f"get => {getting};", f"set => {field} = {taken};"]
        head = f"public {self._type_of(member)} {self._name_of(member)}"
        return layout.block([*self._summary_of(member), head], body)

    def _constructor(self) -> list[str]:
        """Only for a few numbers that will never be more, such as a vector."""
        members = self._struct.members
        if self._struct.is_sized or any(it.base != "double" or it.length for it in members):
            return []
        parameters = layout.listed(f"double {names.camel(it.name)}" for it in members)
        body = [f"{self._name_of(it)} = {names.camel(it.name)};" for it in members]
        return layout.block([f"public {self._name}({parameters})"], body)

    def _presets(self) -> Iterator[list[str]]:
        defaults = {it.name: it.default for it in self._struct.members if it.default}
        macros = {"default": defaults} if defaults else {}
        for word, values in {**macros, **self._struct.presets}.items():
            head = f"public static {self._name} {names.pascal(word)} => new {self._name}"
            yield layout.block([head], self._initializers(values), "};")

    def _initializers(self, values: Mapping[str, str]) -> Iterator[str]:
        for member in self._shown:
            flag = self._flags.get(member.name)
            if flag is None or self._types.literal(flag.base, values[flag.name]) == "true":
                value = self._types.literal(member.base, values[member.name])
                yield f"{self._name_of(member)} = {value},"

    def _comparison(self) -> list[str]:
        """The `Equals` that a struct inherits would box it."""
        first, *others = (f"{it} == other.{it}" for it in map(self._name_of, self._shown))
        pieces = f"return {first}", *(f"&& {it}" for it in others)
        head = f"internal bool IsSameAs({self._name} other)"
        return layout.block([head], [f"{layout.joined(*pieces)};"])

    def _copied(self, member: Member) -> str:
        lent = f"lent.{self._name_of(member)}"
        if is_pointer(member):
            return self._types.given_array(member.base, lent, f"{lent}Count")
        if flag := self._flags.get(member.name):
            return self._types.given_if(f"lent.{self._name_of(flag)}", member.base, lent)
        return self._types.given(member.base, lent)
