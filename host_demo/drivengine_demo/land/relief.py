"""Heights between the roads, from the heights under them."""

import numpy as np

from drivengine_demo.arrays import Floats

_SMOOTHINGS = 4  # at each scale
_LEAST_CUT = 1e-6  # m: less is rounding


def filled(known: Floats) -> Floats:
    """A smooth surface through the finite heights of a grid, of which there has to be one."""
    is_known = np.isfinite(known)
    if is_known.all():
        return known
    padding = [(0, size % 2) for size in known.shape]
    sums, counts = (
        it[::2, ::2] + it[1::2, ::2] + it[::2, 1::2] + it[1::2, 1::2]
        for it in (np.pad(np.where(is_known, part, 0.0), padding) for part in (known, 1.0))
    )
    coarse = filled(np.divide(sums, counts, out=np.full_like(sums, np.inf), where=counts > 0))
    heights = coarse.repeat(2, axis=0).repeat(2, axis=1)[: known.shape[0], : known.shape[1]]
    for _ in range(_SMOOTHINGS):
        heights = _blurred(heights)
        np.copyto(heights, known, where=is_known)
    return heights


def cut_back(heights: Floats, rise: float) -> Floats:
    """Lowered to banks that climb about `rise` from a point to the next, which opens up bridges."""
    banks = heights
    for _ in range(2):
        ramp = rise * np.arange(banks.shape[1])
        onwards = np.minimum.accumulate(banks - ramp, axis=1) + ramp
        back = np.minimum.accumulate((banks + ramp)[:, ::-1], axis=1)[:, ::-1] - ramp
        banks = np.minimum(onwards, back).T
    is_cut = banks < heights - _LEAST_CUT
    for _ in range(_SMOOTHINGS if is_cut.any() else 0):  # the grid furrows a bank that runs askew
        np.copyto(banks, np.minimum(_blurred(banks), heights), where=is_cut)
    return banks


def _blurred(heights: Floats) -> Floats:
    wide = np.pad(heights, 1, "edge")
    rows = wide[:-2] + wide[1:-1] + wide[2:]
    return (rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]) / 9
