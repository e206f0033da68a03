"""Turns the header's comments into tooltips, with the plugin's names and in centimetres."""

import re

from codegen.api import Api
from codegen.unreal import names

_NUMBER = r"\d+(?:\.\d+)?"
_METRES = re.compile(rf"({_NUMBER}(?: to {_NUMBER})?) m\b")
_ONLY_ABOUT_C = re.compile(r"\b(NULL|de_\w+|DE_\w+)\b")


def tooltip(comment: str, api: Api) -> str:
    """A sentence about NULL, a status or a C call means nothing in a Blueprint, and is left out."""
    text = re.sub(r"`\w+`|\w+", lambda word: _translated(word[0], api), comment)
    text = _METRES.sub(lambda length: f"{re.sub(_NUMBER, _centimetres, length[1])} cm", text)
    sentences = [it for it in re.split(r"\.(?: |$)", text) if it and not _ONLY_ABOUT_C.search(it)]
    return " ".join(f"{it[0].upper()}{it[1:]}." for it in sentences)


def _translated(word: str, api: Api) -> str:
    name = word.strip("`")
    if name in api.structs:
        return names.of_struct(name)
    if name in api.enumerations:
        return names.of_enumeration(name)
    if name.isupper():  # such as NO_ROUTE, but not JSON
        words = {value.word for it in api.enumerations.values() for value in it.values}
        return names.camel(name) if name.lower() in words else name
    return name if name == word or name.startswith("de_") else names.camel(name)


def _centimetres(metres: re.Match[str]) -> str:
    return f"{float(metres[0]) * 100:,g}"
