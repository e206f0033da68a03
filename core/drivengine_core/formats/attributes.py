"""The numbers in a map's XML, and errors that say where in it they arose."""

import math

from lxml.etree import _Element as Element

from drivengine_core.errors import MapError


class FlawError(MapError):
    """One part of the file cannot be used. The rest can do without it."""


def _located(element: Element, what: str) -> str:
    return f"line {element.sourceline}: <{element.tag}> {what}"


def flaw(element: Element, what: str) -> FlawError:
    return FlawError(_located(element, what))


def refusal(element: Element, what: str) -> MapError:
    """For a malformed number or an exceeded limit, after which nothing in the file is trusted."""
    return MapError(_located(element, what))


def number(element: Element, name: str, default: float | None = None) -> float:
    text = element.get(name)
    if text is None:
        if default is None:
            raise flaw(element, f"lacks the attribute {name}")
        return default
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise refusal(element, f"has {name}={text!r}, which is not a finite number")
    return value


def whole_number(element: Element, name: str) -> int:
    if not (value := number(element, name)).is_integer():
        raise refusal(element, f"has {name}={element.get(name)!r}, which is not a whole number")
    return int(value)
