"""A MkDocs hook that writes the API reference, with a section for each name in `__all__`.

mkdocstrings shows the docstrings and the signatures. This adds a table of each type's fields, with
the limits that they declare and the comments that stand beside them in the source.
"""

import ast
import dataclasses
import inspect
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import Enum
from functools import cache
from types import ModuleType
from typing import Any

import msgspec
import numpy as np
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from msgspec import inspect as types

import drivengine
import drivengine.host
import drivengine.roads

_PAGES = {
    "simulation": "Simulation",
    "objects": "Other objects",
    "structs": "Structs and constants",
    "rows": "Rows",
    "enums": "Enumerations",
    "errors": "Errors",
    "host": "drivengine.host",
    "roads": "drivengine.roads",
}

# A simulation's calls, by the class that defines them.
_TOPICS = {
    "Simulation": "The frame",
    "Calls": "The frame",
    "CarCalls": "Single cars",
    "CityCalls": "The population",
    "CatalogueCalls": "Your vehicle types",
    "WeatherCalls": "Weather",
    "TaskCalls": "Tasks and reactions",
    "DispatchCalls": "Dispatch",
    "LightCalls": "Signals",
    "PeopleCalls": "People",
    "KerbsideCalls": "Parked cars and buses",
    "TrailerCalls": "Trailers",
    "RoadCalls": "Roads and destinations",
    "LaneQueries": "Queries",
    "ZoneQueries": "Queries",
    "SavingCalls": "Saving",
    "MetricCalls": "Metrics",
}
_COMMANDS = drivengine.roads.Command.__args__


def on_files(files: Files, config: MkDocsConfig) -> Files:
    pages = {page: [f"# {title}"] for page, title in _PAGES.items()}
    for module in drivengine, drivengine.host, drivengine.roads:
        for name in module.__all__:
            value = getattr(module, name)
            is_repeated = module is not drivengine and name in drivengine.__all__
            if not is_repeated and not inspect.ismodule(value):
                pages[_page_of(module, value)] += _section(f"{module.__name__}.{name}", value)
    for page, blocks in pages.items():
        files.append(File.generated(config, f"reference/{page}.md", content="\n\n".join(blocks)))
    return files


def _page_of(module: ModuleType, value: Any) -> str:
    if module is not drivengine:
        return module.__name__.rpartition(".")[2]
    if value is drivengine.Simulation:
        return "simulation"
    if isinstance(value, np.dtype):
        return "rows"
    kind = value if inspect.isclass(value) else type(value)
    if issubclass(kind, msgspec.Struct | drivengine.Frame):
        return "structs"
    if issubclass(kind, Enum):
        return "enums"
    return "errors" if issubclass(kind, Exception) else "objects"


def _section(path: str, value: Any) -> Iterator[str]:
    if isinstance(value, np.dtype):
        yield _shown(
            path, 2, separate_signature=False, show_attribute_values=False, show_labels=False
        )
        yield _row_table(path.rpartition(".")[2], value)
    elif not inspect.isclass(value):
        yield _shown(path, 2, show_labels=False)
    elif issubclass(value, Enum):
        yield _shown(path, 2)
        rows = {name: [str(it.value)] for name, it in value.__members__.items()}
        yield _table(["Name", "Value"], rows, _comments_of(value))
    else:
        has_fields = issubclass(value, msgspec.Struct) or dataclasses.is_dataclass(value)
        # The others are made by `from_bytes` or by a bake, and their constructors are internal.
        is_made = value not in (drivengine.Network, drivengine.Manifest, drivengine.Recording)
        yield _shown(path, 2, merge_init_into_class=is_made and not has_fields)
        if has_fields:
            yield _field_table(value)
        yield from _methods(path, value)


def _shown(path: str, level: int, **options: bool) -> str:
    lines = [f"      {key}: {it}" for key, it in {"heading_level": level, **options}.items()]
    return "\n".join([f"::: {path}", "    options:", *lines])


def _methods(path: str, kind: type) -> Iterator[str]:
    topics: dict[str, list[str]] = defaultdict(list)
    for owner in kind.__mro__:
        for name, member in vars(owner).items():
            is_call = inspect.isfunction(member) or isinstance(member, property | classmethod)
            is_internal = name.startswith("_") or (name == "run" and kind in _COMMANDS)
            if is_call and not is_internal and owner.__module__.startswith("drivengine"):
                topic = _TOPICS[owner.__name__] if kind is drivengine.Simulation else ""
                topics[topic].append(_shown(f"{path}.{name}", 3))
    for topic in dict.fromkeys(["", *_TOPICS.values()]):
        if topic and topics[topic]:
            yield f"## {topic}"
        yield from topics[topic]


def _field_table(kind: type) -> str:
    rows = {}
    for field in types.type_info(kind).fields:  # type: ignore[attr-defined]
        default = field.default
        shown = f"{type(default).__name__}.{default.name}" if isinstance(default, Enum) else None
        rows[field.name] = [
            _described(field.type),
            "Required" if field.required else f"`{shown or repr(default)}`",
        ]
    if all(default == "Required" for _, default in rows.values()):  # as in a result
        return _table(
            ["Field", "Type"], {key: it[:1] for key, it in rows.items()}, _comments_of(kind)
        )
    return _table(["Field", "Type", "Default"], rows, _comments_of(kind))


def _described(info: types.Type) -> str:
    match info:
        case types.Metadata(type=types.FloatType() as number, extra={"dimension": dimension}):
            return f"`float`{_limits(number)} ({'angle' if dimension == 'yaw' else dimension})"
        case types.Metadata(extra={"dimension": dimension}):
            return f"{'x, y, z, w' if dimension == 'rotation' else 'x, y, z'} ({dimension})"
        case types.Metadata():
            return _described(info.type)
        case types.FloatType():
            return f"`float`{_limits(info)}"
        case types.IntType():
            return f"`int`{_limits(info)}"
        case types.UnionType():
            return ", or ".join(map(_described, info.types))
        case types.LiteralType():
            return ", ".join(f'`"{it}"`' for it in info.values)
        case types.VarTupleType():
            return f"tuple of {_described(info.item_type)}"
        case types.TupleType():
            return f"({'; '.join(map(_described, info.item_types))})"
        case types.StructType() | types.EnumType():
            name = info.cls.__name__
            module = "drivengine" if name in drivengine.__all__ else "drivengine.roads"
            return f"[`{name}`][{module}.{name}]"
    simple = {types.NoneType: "`None`", types.BoolType: "`bool`", types.StrType: "`str`"}
    return simple[type(info)]


def _limits(number: types.FloatType | types.IntType) -> str:
    """Those that only keep out infinity are not worth a reader's time."""
    least, most = number.ge, number.le if number.lt is None else number.lt - 1
    if least is None or least <= -1e6:
        return ""
    return f" from {least:g}" if most is None or most >= 1e6 else f" {least:g} to {most:g}"


def _row_table(name: str, dtype: np.dtype[Any]) -> str:
    rows = {}
    for field in dtype.names or ():
        shape = " by ".join(map(str, dtype[field].shape))
        rows[field] = [f"{shape} `{dtype[field].base.name}`".strip()]
    for module in [it for key, it in sys.modules.items() if key.startswith("drivengine")]:
        if vars(module).get(name) is dtype:
            lines, tree = _source_of(module)
            for node in tree.body:
                match node:
                    case ast.Assign([ast.Name(target)], ast.Call() as call) if target == name:
                        own = {it.arg: it for it in call.keywords if it.lineno > node.lineno}
                        return _table(["Field", "Type"], rows, _comments(lines, own))
    raise LookupError(f"no module defines {name}")


@cache
def _source_of(module: ModuleType) -> tuple[list[str], ast.Module]:
    source = inspect.getsource(module)
    return source.splitlines(), ast.parse(source)


def _comments_of(kind: type) -> dict[Any, tuple[str, str]]:
    lines, tree = _source_of(sys.modules[kind.__module__])
    (own,) = (it for it in tree.body if isinstance(it, ast.ClassDef) and it.name == kind.__name__)
    fields = {}
    for node in own.body:
        match node:
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                fields[name] = node
    return _comments(lines, fields)


def _comments(lines: list[str], fields: Mapping[Any, Any]) -> dict[Any, tuple[str, str]]:
    """Of each field: the comment above it, which may be for the next ones too; and beside it."""
    comments = {}
    for name, node in fields.items():
        first = node.lineno - 1
        while lines[first - 1].lstrip().startswith("#"):
            first -= 1
        above = " ".join(line.lstrip("# ") for line in lines[first : node.lineno - 1])
        beside = "".join(it.partition("  # ")[2] for it in lines[node.lineno - 1 : node.end_lineno])
        comments[name] = above, beside
    return comments


def _table(
    heads: list[str], rows: Mapping[str, list[str]], comments: Mapping[Any, tuple[str, str]]
) -> str:
    width = len(heads) + any(map(any, comments.values()))
    table = [[*heads, "Notes"], ["---"] * width]
    for name, cells in rows.items():
        above, beside = comments.get(name, ("", ""))
        if above:
            table.append([""] * len(heads) + [f"**{above}**"])
        table.append([f"`{name}`", *cells, beside.replace("|", "&#124;")])
    return "\n".join(f"| {' | '.join(cells[:width])} |" for cells in table)
