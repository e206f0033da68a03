"""How far from the viewers things happen."""

from typing import Annotated

from msgspec import Struct

from drivengine_core.quantities import measure

FARTHEST = 5000.0  # m
LEAVING = 1.25  # what is given at one distance is taken away only this much farther out

_Range = Annotated[float, measure("length", 0.0, FARTHEST)]


class Ranges(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Distances from the nearest viewer."""

    # Not `near` and `far`, which are macros in Windows' headers.
    inner: _Range  # within it no car appears, and none goes just for being unseen
    bodies: _Range  # within it cars get bodies, the nearest first
    outer: _Range  # within it cars appear. It widens to hold the budget, and to pass the view.


DEFAULT_RANGES = Ranges(inner=50.0, bodies=150.0, outer=350.0)
