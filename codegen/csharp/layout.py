"""Lays C# out: braces on lines of their own, four spaces a level, and at most 100 columns."""

import textwrap
from collections.abc import Iterable, Sequence

_COLUMNS = 100
_INDENT = "    "
# What is joined by this stands on one line if it fits, and is otherwise broken there.
_BREAK = "\0"


def listed(items: Iterable[str]) -> str:
    return f",{_BREAK}".join(items)


def joined(*pieces: str) -> str:
    return _BREAK.join(pieces)


def block(opening: Sequence[str], lines: Iterable[str], closing: str = "}") -> list[str]:
    return [*opening, "{", *(line and _INDENT + line for line in lines), closing]


def paragraphs(parts: Iterable[Sequence[str]]) -> list[str]:
    """Their lines, with an empty one between two parts."""
    return [line for part in parts if part for line in ("", *part)][1:]


def source_file(usings: Sequence[str], parts: Iterable[Sequence[str]]) -> str:
    heads = [f"using {it};" for it in usings]
    lines = paragraphs([heads, block(["namespace DrivEngine"], paragraphs(parts))])
    return "".join(f"{piece}\n" for line in lines for piece in _fitted(line))


def _fitted(line: str) -> list[str]:
    code = line.lstrip(" ")
    margin = line.removesuffix(code)
    if code.startswith("//"):
        slashes, _, text = code.partition(" ")
        start = f"{margin}{slashes} "
        return [start + it for it in textwrap.wrap(text, _COLUMNS - len(start))]
    first, *others = line.split(_BREAK)
    lines = [first]
    for piece in others:
        if len(f"{lines[-1]} {piece}") <= _COLUMNS:
            lines[-1] += f" {piece}"
        else:
            lines.append(margin + _INDENT + piece)
    return lines
