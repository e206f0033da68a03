"""Reads OpenStreetMap's XML, as its servers, Overpass and editors write it."""

import io
import re
from typing import Any

from lxml import etree

from drivengine import MapError
from drivengine_cli.osm.extract import Extract, Line, Member, Node, check_remark

# XML allows none before its declaration.
_BLANK_LINES_FIRST = re.compile(rb"\A(?:\xef\xbb\xbf)?(\s+)(<\?xml\s[^>]*>)")
_NOT_UTF_16 = re.compile(rb"<\?xml[^>]*utf-16", re.IGNORECASE)  # whatever it says: it has no zeros


def read_xml(data: bytes) -> Extract:
    extract = Extract()
    events: Any = etree.iterparse(
        io.BytesIO(_BLANK_LINES_FIRST.sub(rb"\2\1", data)),
        tag=("node", "way", "relation", "remark"),
        resolve_entities=False,
        no_network=True,
    )
    try:
        for _, element in events:
            _add(extract, element)
            element.clear()
    except etree.XMLSyntaxError as error:
        if "character encoding" in error.msg or _NOT_UTF_16.match(data):
            raise MapError(
                f"line {error.lineno} is not in the XML's own encoding: save it as UTF-8"
            ) from None
        raise MapError(f"the XML is malformed or cut short: {error.msg}") from None
    if (dtd := events.root.getroottree().docinfo.internalDTD) is not None and dtd.entities():
        raise MapError("the XML declares entities, which are not expanded")
    return extract


def _add(extract: Extract, element: etree._Element) -> None:
    if element.tag == "remark":
        check_remark(element.text or "")
        return
    # JOSM keeps what was deleted in the file.
    if element.get("action") == "delete" or element.get("visible") == "false":
        return
    tags = {it.get("k", ""): it.get("v", "") for it in element.iterchildren("tag")}
    if element.tag == "node":
        _add_place(extract, element, _number(element, "id"), tags)
    elif element.tag == "way":
        extract.add_line(_number(element, "id"), _line(element), tags)
        if "highway" in tags:
            nodes = [_node_of_way(extract, it) for it in element.iterchildren("nd")]
            extract.add_way(_number(element, "id"), nodes, tags)
    elif element.tag == "relation":
        members = [
            Member(it.get("type", "")[:1], _number(it, "ref"), it.get("role", ""))
            for it in element.iterchildren("member")
        ]
        extract.add_relation(_number(element, "id"), members, tags)
        ways = [
            (it.get("role", ""), _line(it) or _number(it, "ref"))
            for it in element.iterfind("member[@type='way']")
        ]
        extract.add_multipolygon(_number(element, "id"), ways, tags)


def _line(way: etree._Element) -> Line:
    return [
        Node(*_place(it), {}) if "lat" in it.attrib else _number(it, "ref")
        for it in way.iterchildren("nd")
        if it.attrib
    ]


def _node_of_way(extract: Extract, element: etree._Element) -> int:
    """With `out geom`, Overpass gives each its place."""
    number = _number(element, "ref") if "ref" in element.attrib else None
    return _add_place(extract, element, number, {})


def _add_place(
    extract: Extract, element: etree._Element, number: int | None, tags: dict[str, str]
) -> int:
    """One with no place is cut out of its way later."""
    return extract.add_node(number, *_place(element), tags)


def _place(element: etree._Element) -> tuple[float, float]:
    longitude, latitude = element.get("lon", "inf"), element.get("lat", "inf")
    try:
        return float(longitude), float(latitude)
    except ValueError:
        raise _damaged(element, f"lat={latitude!r} and lon={longitude!r}") from None


def _number(element: etree._Element, name: str) -> int:
    try:
        return int(element.get(name, ""))
    except ValueError:
        raise _damaged(element, f"{name}={element.get(name)!r}") from None


def _damaged(element: etree._Element, what: str) -> MapError:
    return MapError(
        f"the OpenStreetMap data is damaged: line {element.sourceline}: <{element.tag}> has {what}"
    )
