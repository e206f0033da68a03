"""Reads `drivengine.h`, from which the library and the binding are both derived."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

HEADER = Path(__file__).with_name("drivengine.h")

# These have to work while there is no Python, so the library's own C answers them.
IN_THE_LIBRARY = frozenset({"de_error_message", "de_check_version", "de_start_up"})


class Parameter(NamedTuple):
    type: str  # as in the header, such as "const de_area *"
    name: str


class Function(NamedTuple):
    name: str
    returns: str
    parameters: tuple[Parameter, ...]


@cache
def cdef() -> str:
    """The header's declarations as cffi takes them: no comments, macros or linkage."""
    text = re.sub(r"/\*.*?\*/", "", HEADER.read_text("utf-8"), flags=re.DOTALL)
    text = re.sub(r"#ifdef __cplusplus.*?#endif", "", text, flags=re.DOTALL)
    return re.sub(r"^#.*$|\bDE_API ", "", text, flags=re.MULTILINE)


def functions() -> list[Function]:
    """In the header's order."""
    return functions_in(cdef())


def functions_in(code: str) -> list[Function]:
    """Those of declarations that have no comments or linkage."""
    found = re.findall(r"^(\w[\w *]*?) ?\b(de_\w+)\(([^()]*)\);", code, re.MULTILINE)
    return [Function(name, returns, _parameters(listed)) for returns, name, listed in found]


def _parameters(listed: str) -> tuple[Parameter, ...]:
    found = re.findall(r"\s*([^,]+?) ?\b(\w+)(?:,|$)", " ".join(listed.split()))
    return () if listed == "void" else tuple(map(Parameter._make, found))
