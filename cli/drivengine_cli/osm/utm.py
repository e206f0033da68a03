"""Puts longitudes and latitudes where netconvert would have put them."""

import re

import numpy as np
from lxml.etree import _Element as Element
from numpy.typing import NDArray

# Krüger's series for WGS 84, which is within a millimetre inside a zone.
_N = 1 / (2 * 298.257223563 - 1)
_RADIUS = 0.9996 * 6_378_137.0 / (1 + _N) * (1 + _N**2 / 4)  # m, at the zone's scale
_ECCENTRICITY = 2 * _N**0.5 / (1 + _N)
_TERMS = _N / 2 - 2 * _N**2 / 3 + 5 * _N**3 / 16, 13 * _N**2 / 48 - 3 * _N**3 / 5, 61 * _N**3 / 240
_FALSE_EAST, _FALSE_NORTH = 500_000.0, 10_000_000.0  # m: the second only for a southern zone


class Utm:
    """The projection and the offset that a net's <location> states."""

    def __init__(self, net: Element) -> None:
        location = next(net.iterfind("location"))
        projection = location.get("projParameter", "")
        self._meridian = 6 * int(re.findall(r"\+zone=([0-9]+)", projection)[0]) - 183
        east, north = map(float, location.get("netOffset", "").split(",")[:2])
        self._offset = east + _FALSE_EAST, north + _FALSE_NORTH * ("+south" in projection)

    def __call__(self, degrees: NDArray[np.float64]) -> NDArray[np.float64]:
        """From rows of longitude and latitude, to rows of m east and north."""
        turn, sine = np.radians(degrees[:, 0] - self._meridian), np.sin(np.radians(degrees[:, 1]))
        with np.errstate(all="ignore"):  # a pole has no place, and is dropped later
            rise = np.sinh(np.arctanh(sine) - _ECCENTRICITY * np.arctanh(_ECCENTRICITY * sine))
            ball = np.arctan2(rise, np.cos(turn)) + 1j * np.arctanh(
                np.sin(turn) / np.hypot(1, rise)
            )
            place = ball + sum(it * np.sin(2 * k * ball) for k, it in enumerate(_TERMS, 1))
            return np.asarray(_RADIUS * np.column_stack([place.imag, place.real]) + self._offset)
