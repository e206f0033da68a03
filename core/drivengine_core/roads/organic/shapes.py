"""The curves that streets follow, as places at even steps."""

import cmath
import math

import numpy as np

from drivengine_core.roads.organic.streets import STEP, Places

_WAVELENGTHS = (190.0, 420.0)  # m, of a street's meander
_MEANDER = 0.06  # its greatest swing to one side, as a share of its wavelength
_LEAD_IN = 16.0  # m: streets that face each other across a junction are then in line
_LOBE = 55.0  # m of a town's radius for each lobe of its outline
_MOST_LOBES = 24


def outline(radius: float, rng: np.random.Generator) -> Places:
    """A lumpy loop about the origin, anticlockwise."""
    lobes = np.arange(2, min(3 + int(radius / _LOBE), _MOST_LOBES))
    depths = 0.36 * lobes**-1.2 * rng.uniform(0.4, 1.0, len(lobes))
    angles = np.linspace(0.0, 2 * np.pi, int(4 * np.pi * radius / STEP))
    swell = depths @ np.cos(np.outer(lobes, angles) + rng.uniform(0, 2 * np.pi, (len(lobes), 1)))
    return _evened(radius * (1 + swell) * np.exp(1j * angles))[:-1]


def winding(
    start: complex, leaving: complex, end: complex, arriving: complex, rng: np.random.Generator
) -> Places:
    """A cubic between two straight lead-ins, with a meander that dies away at both ends."""
    chord = end - start - _LEAD_IN * (leaving + arriving)
    length = abs(chord)
    t = np.linspace(0.0, 1.0, 2 + int(3 * length / STEP))
    bend = abs(cmath.phase(leaving / chord)) + abs(cmath.phase(arriving / chord))
    first, last = (it * length / math.cos(bend / 4) ** 2 for it in (leaving, arriving))
    cubic = t * (first + t * (3 * chord - 2 * first - last + t * (first + last - 2 * chord)))
    wavelength = rng.uniform(*_WAVELENGTHS) * max(1.0, length / 1000) ** 0.5
    swing = _MEANDER * min(wavelength, length**2 / wavelength) * rng.uniform(0.3, 1.0)
    wave = np.sin(2 * np.pi * (t * length / wavelength + rng.random())) * np.sin(np.pi * t) ** 2
    middle = start + _LEAD_IN * leaving + cubic + 1j * chord / length * swing * wave
    return _evened(np.concatenate([[start], middle, [end]]))


def arc(start: complex, leaving: complex, length: float, turn: float) -> Places:
    steps = round(length / STEP)
    ways = leaving * np.exp(1j * turn * (np.arange(steps) * STEP - _LEAD_IN).clip(min=0) / length)
    return np.append(start, start + STEP * ways.cumsum())


def tightest_radius(places: Places) -> float:
    steps = places[1:] - places[:-1]
    return float(abs(steps[0]) / max(np.abs(np.angle(steps[1:] / steps[:-1])).max(), 1e-9))


def _evened(places: Places) -> Places:
    along = np.append(0.0, np.abs(places[1:] - places[:-1]).cumsum())
    wanted = np.linspace(0.0, along[-1], 1 + round(along[-1] / STEP))
    return np.asarray(np.interp(wanted, along, places), complex)
