"""Recognises OpenStreetMap files by their content."""

import re
from typing import Literal

_Format = Literal["pbf", "xml", "json"]

_HEAD = 1 << 20  # bytes that are looked at
_PBF = re.compile(rb"\0\0..\n\tOSMHeader", re.DOTALL)
_XML = re.compile(
    rb"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*(?:\[.*?\]\s*)?>)*+<osm[\s/>]", re.DOTALL
)
_JSON = re.compile(rb'\s*\{.*?"elements"\s*:\s*\[', re.DOTALL)
_NOT_ASCII = bytes([0, *range(128, 256)])  # without these, every encoding reads alike


def format_of(data: bytes) -> _Format | None:
    """None if it is not OpenStreetMap."""
    if _PBF.match(data):
        return "pbf"
    head = data[:_HEAD].translate(None, _NOT_ASCII)
    return "xml" if _XML.match(head) else "json" if _JSON.match(head) else None
