"""Streams of random numbers that kernels draw from (SplitMix64)."""

import numpy as np

from drivengine_core.records import Row
from drivengine_kernels import helper


@helper
def draw(stream: Row) -> float:
    """The next number in [0, 1), from any record that has a `random` field."""
    stream.random += np.uint64(0x9E3779B97F4A7C15)
    bits = stream.random
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return float((bits ^ (bits >> np.uint64(31))) >> np.uint64(11)) / (1 << 53)
