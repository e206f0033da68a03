"""Few triangles for a grid of heights, with no cracks: right triangles, halved where needed."""

import numpy as np
from numpy.typing import NDArray

from drivengine_demo.arrays import Floats, Indices

TILE = 64  # cells along the side of the largest triangle. A grid is whole tiles.
_STEPS = [1 << level for level in range(TILE.bit_length() - 1)]


def triangulate(heights: Floats, is_fine: NDArray[np.bool], fine: float, coarse: float) -> Indices:
    """(n, 3, 2) anticlockwise corners, which miss no height by more than its tolerance."""
    tolerances = np.where(_accumulated(is_fine.astype(float)) > 0, fine, coarse)
    is_needed = _accumulated(_misses(heights)) > tolerances
    pending, finished = _tile_halves(heights.shape), []
    for _ in range(2 * len(_STEPS)):
        middles = (pending[:, 0] + pending[:, 1]) // 2  # the longest side comes first
        splits = is_needed[middles[:, 0], middles[:, 1]]
        finished.append(pending[~splits])
        a, b, apex = pending[splits].swapaxes(0, 1)
        halves = (apex, a, middles[splits]), (b, apex, middles[splits])
        pending = np.concatenate([np.stack(half, axis=1) for half in halves])
    return np.concatenate([*finished, pending])


def _tile_halves(shape: tuple[int, ...]) -> Indices:
    tiles = np.indices([size // TILE for size in shape]).reshape(2, -1).T
    rising = [[(1, 1), (0, 0), (1, 0)], [(0, 0), (1, 1), (0, 1)]]
    falling = [[(1, 0), (0, 1), (0, 0)], [(0, 1), (1, 0), (1, 1)]]
    halves = np.array([rising, falling])[tiles.sum(axis=1) % 2]
    return np.asarray(TILE * (tiles[:, None, None] + halves)).reshape(-1, 3, 2)


def _misses(heights: Floats) -> Floats:
    """How far each point lies from the middle of the side that it would halve."""
    misses = np.zeros_like(heights)
    for step in _STEPS:
        level, out = heights[::step, ::step], misses[::step, ::step]
        corners = level[::2, ::2]
        out[1::2, ::2] = level[1::2, ::2] - (corners[:-1] + corners[1:]) / 2
        out[::2, 1::2] = level[::2, 1::2] - (corners[:, :-1] + corners[:, 1:]) / 2
        rising, falling = corners[:-1, :-1] + corners[1:, 1:], corners[1:, :-1] + corners[:-1, 1:]
        is_falling = np.indices(rising.shape).sum(axis=0) % 2
        out[1::2, 1::2] = level[1::2, 1::2] - np.where(is_falling, falling, rising) / 2
    return np.abs(misses)


def _accumulated(own: Floats) -> Floats:
    """Each point's value plus the largest total among the points that its split makes possible."""
    totals = own.copy()
    for step in _STEPS:
        level = totals[::step, ::step]
        if step > 1:
            centres = np.pad(totals[step // 2 :: step, step // 2 :: step], 1)
            pairs = np.maximum(centres[:-1], centres[1:])
            around = np.maximum(pairs[:, :-1], pairs[:, 1:])
            level[1::2, ::2] += around[1::2, ::2]
            level[::2, 1::2] += around[::2, 1::2]
        along, across = level[1::2, ::2], level[::2, 1::2]
        sides = np.maximum(along[:, :-1], along[:, 1:]), np.maximum(across[:-1], across[1:])
        level[1::2, 1::2] += np.maximum(*sides)
    return totals
