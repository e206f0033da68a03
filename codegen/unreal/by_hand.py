"""Finds the nodes that are written by hand, so that their libraries can declare them.

The engine wants all the functions of a class in one header, and that header is generated. So a
definition says all there is to say: its comment is the tooltip, and `/* = 5 */` gives a default.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from codegen.unreal.node import Node, Pin

_DEFINITION = re.compile(
    r"^(?:/\*\*(?P<tooltip>(?:(?!\*/).)*)\*/\n)?"
    r"(?P<returns>\S+) UDrivEngine(?P<category>\w+)Library::(?P<name>\w+)\((?P<pins>[^{]*)\)\n"
    r"\{(?P<body>.*?)^\}",
    re.MULTILINE | re.DOTALL,
)
_PIN = re.compile(r" ?(?P<type>.+?) (?P<name>\w+)(?: /\* = (?P<default>.+?) \*/)?(?:,|$)")


def nodes(folder: Path) -> Iterator[Node]:
    for path in sorted(folder.glob("*.cpp")):
        for found in _DEFINITION.finditer(path.read_text("utf-8")):
            pins = _PIN.finditer(" ".join(found["pins"].split()))
            yield Node(
                category=found["category"],
                name=found["name"],
                returns=found["returns"],
                pins=tuple(Pin(it["type"], it["name"], default=it["default"]) for it in pins),
                tooltip=" ".join((found["tooltip"] or "").replace("\n *", " ").split()),
                calls=tuple(re.findall(r"DE_CALL\((\w+)", found["body"])),
                body=None,
            )
