"""Parses a map's XML, with no entities, no network and no namespaces."""

import re
from typing import Any

from lxml import etree

from drivengine_core.errors import MapError

_DEEPEST = 256  # elements within one another: libxml2's own limit
# XML allows none before its declaration, but files pasted from a page have them.
_BLANK_LINES_FIRST = re.compile(rb"\A(?:\xef\xbb\xbf)?(\s+)(<\?xml\s[^>]*>)")
_NOT_UTF_16 = re.compile(rb"<\?xml[^>]*utf-16", re.IGNORECASE)  # whatever it says: it has no zeros


def parse_xml(data: bytes) -> etree._Element:
    """The root element."""
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(_BLANK_LINES_FIRST.sub(rb"\2\1", data), parser)
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in error.msg:
            raise MapError(
                f"line {error.lineno}: the XML is nested deeper than the limit of "
                f"{_DEEPEST} elements"
            ) from None
        if "character encoding" in error.msg or _NOT_UTF_16.match(data):
            raise MapError(
                f"line {error.lineno} is not in the XML's own encoding: save it as UTF-8"
            ) from None
        raise MapError(f"the XML is malformed or cut short: {error.msg}") from None
    dtd: Any = root.getroottree().docinfo.internalDTD
    if dtd is not None and dtd.entities():
        raise MapError("the XML declares entities, which are not expanded")
    if root.tag.startswith("{"):
        for element in root.iter("{*}*"):
            element.tag = etree.QName(element).localname
    return root
