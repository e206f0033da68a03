"""Writes the Blueprint function library of one category."""

import re
from collections.abc import Sequence

from codegen.unreal import layout, names
from codegen.unreal.node import Node, Pin


def header(category: str, headings: Sequence[str], nodes: Sequence[Node]) -> str:
    declarations = layout.paragraphs(*map(_declaration, nodes))
    classes = sorted(set(re.findall(r"\b([AU]DrivEngine\w+)\*", declarations)))
    library = [
        "UCLASS()",
        f"class DRIVENGINE_API {names.of_library(category)} : public UBlueprintFunctionLibrary",
        "{",
        "\tGENERATED_BODY()",
        "",
        "public:",
        declarations,
        "};",
    ]
    return layout.paragraphs(
        "".join(f"// {it}\n" for it in headings) + "#pragma once",
        layout.includes("CoreMinimal.h", "DrivEngineTypes.h", "Kismet/BlueprintFunctionLibrary.h"),
        layout.includes(f"DrivEngine{category}.generated.h"),
        "\n".join(f"class {it};" for it in classes),
        "\n".join(library),
    )


def source(category: str, nodes: Sequence[Node]) -> str:
    return layout.paragraphs(
        layout.includes(f"Calls/DrivEngine{category}.h"),
        layout.includes("DrivEngineCall.h", "DrivEngineHandles.h", "DrivEngineTraffic.h"),
        *(_definition(node) for node in nodes if node.body),
    )


def _declaration(node: Node) -> str:
    lines = [
        *layout.doc_comment(node.tooltip, 1),
        f'\tUFUNCTION(BlueprintCallable, Category = "DrivEngine|{node.category}")',
        layout.listed(f"static {node.returns} {node.name}(", [*map(_declared, node.pins)], ");", 1),
    ]
    return "\n".join(lines)


def _declared(pin: Pin) -> str:
    meta = f"UPARAM({pin.meta}) " if pin.meta else ""
    default = f" = {pin.default}" if pin.default else ""
    return f"{meta}{pin.type} {pin.name}{default}"


def _definition(node: Node) -> str:
    opening = f"{node.returns} {names.of_library(node.category)}::{node.name}("
    signature = layout.listed(opening, [f"{pin.type} {pin.name}" for pin in node.pins], ")", 0)
    return f"{signature}\n{{\n{node.body}\n}}"
