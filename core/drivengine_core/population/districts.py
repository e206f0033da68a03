"""Divides the lanes by the zones that have a mix or a density of their own."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from drivengine_core.lanes.zones import holds
from drivengine_core.population.catalogue import Catalogue
from drivengine_core.records import Table
from drivengine_kernels import portable


class District(NamedTuple):
    """The stretches that lie in the very same zones."""

    zones: tuple[str, ...]  # the smallest first
    stretches: Table
    weight: float  # m of lane, times the densities of those zones


def divide(stretches: Table, catalogue: Catalogue) -> list[District]:
    """Those that are to have no cars are left out."""
    named = catalogue.zones
    zones = [it for it in catalogue.zoning().zones if it.name in named]
    inside = np.zeros((len(stretches), len(zones)), np.bool)
    for column, zone in enumerate(zones):
        inside[:, column] = holds(zone, *(stretches[axis] for axis in "xyz"))
    patterns, labels = np.unique(inside, axis=0, return_inverse=True)
    districts = []
    for label, pattern in enumerate(patterns):
        names = tuple(zones[it].name for it in np.flatnonzero(pattern))
        own = stretches.take(np.flatnonzero(labels == label))
        density = math.prod(catalogue.densities.get(it, 1.0) for it in names)
        districts.append(District(names, own, density * float(own["length"].sum())))
    return [it for it in districts if it.weight > 0]


def in_turn(districts: list[District], rng: np.random.Generator) -> Iterator[District]:
    """In a random order, in which each comes first as often as its weight says."""
    waits = [-portable.log(rng.random()) / it.weight for it in districts]
    return (districts[it] for it in np.argsort(waits, kind="stable"))
