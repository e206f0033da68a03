"""The generated files of the C# binding."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from codegen.api import Api, Call
from codegen.csharp import layout, names
from codegen.csharp.comments import Comments
from codegen.csharp.kinds import Kind, Types
from codegen.csharp.methods import MethodWriter, import_of
from codegen.csharp.structs import StructWriter, enumeration_of

FOLDER = Path("bridge/drivengine/abi/sdk/csharp/Generated")
_USINGS = "System", "System.Runtime.InteropServices"


def files(api: Api) -> dict[Path, str]:
    types, comments = Types(api), Comments(api)

    def structs(*kinds: Kind) -> list[StructWriter]:
        wanted = (it for it in api.structs.values() if types.kind(it.name) in kinds)
        return [StructWriter(it, types, comments) for it in wanted]

    imports = [['private const string Name = "drivengine";']]
    imports += [import_of(call, types) for call in api.calls]
    parts = {
        "Enums": [enumeration_of(it, comments) for it in api.enumerations.values()],
        "Structs": [it.plain() for it in structs(Kind.PLAIN)],
        "Copies": [it.copy() for it in structs(Kind.LENT)],
        "Native": [
            *(it.native() for it in structs(Kind.LENT, Kind.OPTIONS)),
            layout.block(["internal static unsafe class Native"], layout.paragraphs(imports)),
        ],
    }
    parts |= {names.of_class(it): [_class(it, api, types, comments)] for it in [None, *api.handles]}
    return {FOLDER / f"{name}.cs": layout.source_file(_USINGS, it) for name, it in parts.items()}


def _described_calls(api: Api) -> Iterator[Call]:
    """Where several handles have one call under one heading, the header comments only the first."""
    firsts: dict[tuple[str, str], Call] = {}
    for call in api.calls:
        first = firsts.setdefault((call.heading, call.action), call)
        yield replace(call, comment=call.comment or first.comment)


def _class(handle: str | None, api: Api, types: Types, comments: Comments) -> list[str]:
    name = names.of_class(handle)
    if handle:
        summary = comments.summary(api.handles[handle])
        head = [*summary, f"public sealed unsafe partial class {name} : Handle"]
        parts = [layout.block([f"internal {name}(IntPtr pointer)"], ["Pointer = pointer;"])]
    else:
        summary = comments.summary("The calls that belong to no object")
        head = [*summary, f"public static unsafe class {name}"]
        version = comments.summary("That of the header from which this binding was made")
        parts = [[*version, f"public const uint ApiVersion = {api.version};"]]
    heading = ""
    for call in _described_calls(api):
        # The error message reaches a game in its exception.
        if names.owner_of(call, api) == handle and call.name != "de_error_message":
            parts += [[f"// {call.heading}"]] * (call.heading != heading)
            parts += MethodWriter(call, api, types, comments).overloads()
            heading = call.heading
    return layout.block(head, layout.paragraphs(parts))
