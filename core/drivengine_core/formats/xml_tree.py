"""Parses a map's XML, with no entities, no network and no namespaces."""

import re

from lxml import etree

from drivengine_core.errors import MapError

_DEEPEST = 256  # elements within one another: libxml2's own limit


def parse_xml(data: bytes, text: str) -> etree._Element:
    """The root element. `text` is `data` decoded without regard to its declaration."""
    # Before parsing, because libxml2 expands entities in attributes whatever it is told.
    if "<!DOCTYPE" in text and "<!ENTITY" in text:
        raise MapError("the XML declares entities, which are not expanded")
    declared = re.match(rb"""<\?xml[^>]*encoding=["'](?!utf)""", data, re.IGNORECASE)
    is_as_declared = declared and text.encode() != data  # neither UTF-8 nor claiming to be
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(data if is_as_declared else _without_declaration(text), parser)
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in error.msg:
            raise MapError(
                f"line {error.lineno}: the XML is nested deeper than the limit of "
                f"{_DEEPEST} elements"
            ) from None
        raise MapError(f"the XML is malformed or cut short: {error.msg}") from None
    if root.tag.startswith("{"):
        for element in root.iter("{*}*"):
            element.tag = etree.QName(element).localname
    return root


def _without_declaration(text: str) -> bytes:
    """As UTF-8, whatever it claims: editors change a file's encoding and leave the claim."""
    return re.sub(r"\A(\s*)<\?xml\s[^>]*\?>", r"\1", text).encode()
