"""Reads the Unreal plugin as text, for the rules of the engine's own tools."""

import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
PLUGIN = ROOT / "plugin_unreal" / "DrivEngine"
SOURCE = PLUGIN / "Source"
MODULES = ("DrivEngine", "DrivEngineEditor")


def without_comments(text):
    tokens = r'"(?:\\.|[^"\\\n])*"|//[^\n]*|/\*.*?\*/'
    return re.sub(tokens, lambda it: it[0] if it[0][0] == '"' else "", text, flags=re.S)


def _read(folder, *suffixes):
    paths = sorted(it for it in folder.rglob("*") if it.suffix in suffixes)
    return {it: without_comments(it.read_text("utf-8")) for it in paths}


FILES = {
    path: code for name in MODULES for path, code in _read(SOURCE / name, ".h", ".cpp").items()
}
HEADERS = {path: code for path, code in FILES.items() if path.suffix == ".h"}
HOST_LAYER = _read(SOURCE / "DrivEngineHost", ".hpp")


def module_of(path):
    return path.relative_to(SOURCE).parts[0]


def includes(code):
    return re.findall(r'^#include "(.*)"', code, re.M)


def arguments(code, start, opening="({[", closing=")}]"):
    """Those of the call whose opening bracket is at `start`."""
    found, depth = [""], 0
    for letter in code[start + 1 :]:
        depth += (letter in opening) - (letter in closing)
        if depth < 0:
            break
        if letter == "," and depth == 0:
            found.append("")
        else:
            found[-1] += letter
    return [" ".join(it.split()) for it in found if it.strip()]


class Type(NamedTuple):
    path: Path
    macro: str  # such as "USTRUCT(BlueprintType)", or "" if it is not reflected
    api: str
    name: str
    body: str

    def properties(self):
        """Each UPROPERTY's specifiers, type, name and initialiser."""
        pattern = r"UPROPERTY\(([^;]*?)\)\n\t([\w<>, :*]+) (\w+)(?: = ([^;]+))?;"
        return re.findall(pattern, self.body)

    def functions(self):
        """Each UFUNCTION's specifiers, result, name and parameters."""
        pattern = r"UFUNCTION\((.*)\)\n\t(?:static )?(\S+) (\w+)\("
        return [
            (*it.groups(), arguments(self.body, it.end() - 1, "({[<", ")}]>"))
            for it in re.finditer(pattern, self.body)
        ]


_TYPE = (
    r"^(?:(U[A-Z]+\([^\n]*\))\n)?(?:enum class|class|struct) (?:(\w+)_API )?(\w+)[^\n;]*\n"
    r"\{(.*?)^\};"
)
TYPES = {
    found[2]: Type(path, *found)
    for path, code in HEADERS.items()
    for found in re.findall(_TYPE, code, re.S | re.M)
}


def blueprint_surface():
    """A line for each struct, enumeration and library function, with all that an asset names."""
    for it in TYPES.values():
        if it.macro.startswith(("USTRUCT", "UENUM")):
            yield it.name
        elif "Calls" in it.path.parts:
            for flags, result, name, parameters in it.functions():
                category = re.search(r'Category = "(.*?)"', flags)[1]
                yield f"{category}: {result} {it.name}::{name}({', '.join(parameters)})"
