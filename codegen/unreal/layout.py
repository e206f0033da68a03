"""Lays C++ out as the plugin's own is: with tabs, in lines of at most 100 columns."""

import textwrap
from collections.abc import Sequence

_COLUMNS = 100
_TAB = 4


def listed(opening: str, items: Sequence[str], closing: str, depth: int) -> str:
    """The items between two brackets, with commas. It breaks a line only between two items."""
    first, *others = [*(f"{it}," for it in items[:-1]), "".join(items[-1:]) + closing]
    lines = ["\t" * depth + opening + first]
    for piece in others:
        if len(f"{lines[-1]} {piece}".expandtabs(_TAB)) <= _COLUMNS:
            lines[-1] += f" {piece}"
        else:
            lines.append("\t" * (depth + 1) + piece)
    return "\n".join(lines)


def doc_comment(text: str, depth: int) -> list[str]:
    """The engine shows it as the tooltip of what follows. No text gives no lines."""
    width = _COLUMNS - _TAB * depth
    lines = [f"/** {text} */"] if text else []
    if lines and len(lines[0]) > width:
        lines = ["/**", *(f" * {line}" for line in textwrap.wrap(text, width - len(" * "))), " */"]
    return ["\t" * depth + line for line in lines]


def includes(*headers: str) -> str:
    return "\n".join(f'#include "{it}"' for it in headers)


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))
