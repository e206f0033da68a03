"""The generated files of the plugin: one with all the twins, and two for each category."""

from pathlib import Path

from codegen.api import Api
from codegen.unreal import by_hand, forwarders, libraries, names, twins
from codegen.unreal.engine_types import engine_types
from codegen.unreal.tooltips import tooltip

MODULE = Path("plugin_unreal/DrivEngine/Source/DrivEngine")


def files(api: Api, root: Path) -> dict[Path, str]:
    types = engine_types(api)
    written = list(by_hand.nodes(root / MODULE / "Private/CallsByHand"))
    nodes = [*written, *forwarders.nodes(api, types, written)]
    code = {"Public/DrivEngineTypes.h": twins.header(api, types)}
    for category in {node.category for node in nodes}:
        own = [node for node in nodes if node.category == category]
        name = f"Calls/DrivEngine{category}"
        code[f"Public/{name}.h"] = libraries.header(category, _headings(category, api), own)
        code[f"Private/{name}.cpp"] = libraries.source(category, own)
    return {MODULE / name: f"{text}\n" for name, text in code.items()}


def _headings(category: str, api: Api) -> list[str]:
    headings = (call.heading for call in api.calls if names.camel(call.subject) == category)
    return [tooltip(heading, api) for heading in dict.fromkeys(headings)]
