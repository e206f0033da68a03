"""All the generated files of a checkout. Paths are relative to its root."""

from pathlib import Path

from codegen import call_table
from codegen.csharp import binding
from codegen.reading import read
from codegen.unreal import plugin

_FIRST_LINE = "// Generated from drivengine.h by `make generate`. Do not edit.\n"
_FOLDERS = call_table.FOLDER, plugin.MODULE, binding.FOLDER


def wanted(root: Path, header: str) -> dict[Path, str]:
    api = read(header)
    files = call_table.files(api) | plugin.files(api, root)
    if (root / binding.FOLDER).is_dir():  # a copy of the plugin alone has no place for C#
        files |= binding.files(api)
    return {path: _FIRST_LINE + code for path, code in files.items()}


def present(root: Path) -> dict[Path, str]:
    """They are known by their first line, so one that is no longer wanted is found too."""
    paths = (path for folder in _FOLDERS for path in (root / folder).rglob("*.[ch]*"))
    files = {path.relative_to(root): path.read_text("utf-8") for path in paths}
    return {path: code for path, code in files.items() if code.startswith(_FIRST_LINE)}


def update(root: Path, header: str) -> list[Path]:
    """Returns those that were written or removed. The others are not touched, so not rebuilt."""
    new, old = wanted(root, header), present(root)
    changed = sorted(path for path in new | old if new.get(path) != old.get(path))
    for path in changed:
        if path in new:
            (root / path).write_text(new[path], "utf-8", newline="\n")
        else:
            (root / path).unlink()
    return changed
