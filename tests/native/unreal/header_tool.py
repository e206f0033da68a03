"""Stands in for Unreal's header tool: it writes each `.generated.h`, and the code behind events."""

import re

from tests.unreal.plugin_source import TYPES

_EVENT = re.compile(r"BlueprintNativeEvent|\bClient\b")


def write(folder):
    """Returns, for each header that has events, the source that defines them."""
    sources = {}
    for path in {it.path for it in TYPES.values() if it.macro}:
        text, file_id = path.read_text("utf-8"), f"FID_{path.stem}"
        lines = ["#undef CURRENT_FILE_ID", f"#define CURRENT_FILE_ID {file_id}"]
        definitions = []
        pattern = r"^(?:class|struct) (?:\w+_API )?(\w+)(.*)\n\{\n\tGENERATED_BODY\(\)"
        for found in re.finditer(pattern, text, re.M):
            line, name = text.count("\n", 0, found.end()) + 1, found[1]
            events = [it for it in TYPES[name].functions() if _EVENT.search(it[0])]
            body = _body(name, re.findall(r"public (\w+)", found[2]), events)
            lines.append(f"#define {file_id}_{line}_BODY {body}")
            definitions += [_definition(name, *it) for it in events if name[0] != "I"]
        header = "\n".join(['#include "UObject/Object.h"', *lines, ""])
        (folder / f"{path.stem}.generated.h").write_text(header, "utf-8")
        if definitions:
            sources[path] = folder / f"{path.stem}.gen.cpp"
            sources[path].write_text("\n".join([f'#include "{path}"', *definitions, ""]), "utf-8")
    return sources


def _body(name, bases, events):
    if name[0] == "F":
        return ""
    if name[0] == "I":
        members = " ".join(_of_interface(name, *it[1:]) for it in events)
        return f"public: using UClassType = U{name[1:]}; {members} private:"
    members = " ".join(
        f"virtual {result} {event}_Implementation({', '.join(parameters)});"
        for _, result, event, parameters in events
    )
    return f"public: {members} STAND_IN_CLASS({name}, {', '.join(bases)})"


def _of_interface(name, result, event, parameters):
    return (
        f"virtual {result} {event}_Implementation({', '.join(parameters)}) {{ return {result}(); }}"
        f" static {result} Execute_{event}({', '.join(['UObject* O', *parameters])})"
        f" {{ return StandIn::InterfaceOf<{name}>(O)->{_call(event, parameters)}; }}"
    )


def _definition(name, flags, result, event, parameters):
    body = f"return {_call(event, parameters)};"
    if "Client" in flags:
        copy = f"StandIn::ClientCopyOf(this, {str('Unreliable' not in flags).lower()})"
        body = f"if (auto* Copy = Cast<{name}>({copy})) Copy->{_call(event, parameters)};"
    return f"{result} {name}::{event}({', '.join(parameters)}) {{ {body} }}"


def _call(event, parameters):
    return f"{event}_Implementation({', '.join(it.split()[-1] for it in parameters)})"
