"""Heights between the roads, from the heights under them."""

import numpy as np

from drivengine_demo.land.ceilings import Floats

_SMOOTHINGS = 4  # at each scale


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
        wide = np.pad(heights, 1, "edge")
        rows = wide[:-2] + wide[1:-1] + wide[2:]
        heights = (rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]) / 9
        np.copyto(heights, known, where=is_known)
    return heights


def cut_back(heights: Floats, rise: float) -> Floats:
    """Lowered until no point is more than `rise` above the next, which opens up bridges."""
    for _ in range(2):
        ramp = rise * np.arange(heights.shape[1])
        onwards = np.minimum.accumulate(heights - ramp, axis=1) + ramp
        back = np.minimum.accumulate((heights + ramp)[:, ::-1], axis=1)[:, ::-1] - ramp
        heights = np.minimum(onwards, back).T
    return heights
