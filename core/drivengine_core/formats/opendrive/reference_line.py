"""The plan view of an OpenDRIVE road: lines, arcs, spirals and cubics, densely sampled."""

import numpy as np
from lxml.etree import _Element as Element

from drivengine_core.formats.attributes import flaw, number, refusal
from drivengine_core.formats.opendrive.elements import length_of
from drivengine_core.records import Floats
from drivengine_core.roads.storing import LONGEST_CURVE

_ADDITIONAL_DATA = ("userData", "include", "dataQuality")  # allowed within any element


def _local_shape(geometry: Element, length: float) -> tuple[Floats, Floats, Floats]:
    """Distances, positions (as complex numbers) and headings in the piece's own frame."""
    s = np.linspace(0.0, length, 2 + int(length / 0.1))
    shape = next((child for child in geometry if child.tag not in _ADDITIONAL_DATA), None)
    if shape is None:
        raise flaw(geometry, "has no shape")
    if shape.tag in ("line", "arc", "spiral"):
        ends = ("curvStart", "curvEnd") if shape.tag == "spiral" else ("curvature", "curvature")
        first, last = (0.0 if shape.tag == "line" else number(shape, name) for name in ends)
        rate = (last - first) / length
        middles = (s[1:] + s[:-1]) / 2
        steps = np.diff(s) * np.exp(1j * middles * (first + rate * middles / 2))
        return s, np.concatenate([[0], np.cumsum(steps)]), s * (first + rate * s / 2)
    if shape.tag == "poly3":
        terms = [1j * number(shape, name) + (name == "b") for name in "abcd"]
        parameter = s
    elif shape.tag == "paramPoly3":
        terms = [number(shape, f"{n}U") + 1j * number(shape, f"{n}V") for n in "abcd"]
        parameter = s if shape.get("pRange") == "arcLength" else s / length
    else:
        raise flaw(shape, "is not a kind of geometry")
    curve = np.polynomial.Polynomial(terms)
    points = curve(parameter)
    along = np.concatenate([[0.0], np.cumsum(np.abs(np.diff(points)))])
    if shape.tag == "paramPoly3":
        along *= length / max(along[-1], 1e-12)
    return along, points, np.unwrap(np.angle(curve.deriv()(parameter)))


def reference_line(road: Element) -> Floats:
    """Rows of s, x, y and heading, a decimetre apart."""
    pieces = []
    geometries = sorted(road.findall("planView/geometry"), key=lambda piece: number(piece, "s"))
    if sum(map(length_of, geometries)) > LONGEST_CURVE:
        raise refusal(road, f"is longer than the limit of {LONGEST_CURVE / 1000:.0f} km")
    for geometry in geometries:
        if (length := length_of(geometry)) < 1e-9:
            continue
        along, local, turned = _local_shape(geometry, length)
        heading = number(geometry, "hdg")
        points = number(geometry, "x") + 1j * number(geometry, "y") + local * np.exp(1j * heading)
        rows = np.column_stack([number(geometry, "s") + along, points.real, points.imag, turned])
        pieces.append(rows[along <= length + 0.1] + (0, 0, 0, heading))
    if not pieces:
        raise flaw(road, "has no geometry")
    line = np.concatenate(pieces)
    line[:, 0] = np.maximum.accumulate(line[:, 0])
    line[:, 3] = np.unwrap(line[:, 3])
    return line
