"""Writes the list from which the C++ layer makes its table of functions."""

from pathlib import Path

from codegen.api import Api

FOLDER = Path("plugin_unreal/DrivEngine/Source/DrivEngineHost/Public/drivengine")


def files(api: Api) -> dict[Path, str]:
    rows = ["#define DRIVENGINE_CALLS(CALL)", *(f"    CALL({call.name})" for call in api.calls)]
    return {FOLDER / "calls.hpp": "#pragma once\n\n" + " \\\n".join(rows) + "\n"}
