"""The generated town, with a named zone for each of its districts."""

from drivengine import RoadEditor
from drivengine.roads import AddZone, Zone

_BLOCKS, _BLOCK = 5, 120.0  # a side; m
# The west, south, east and north edge of each, in blocks.
_DISTRICTS = {
    "Old Town": (1.5, 1.5, 3.5, 3.5),
    "Northside": (-0.5, 3.5, 5.5, 5.5),
    "Southside": (-0.5, -0.5, 5.5, 1.5),
    "West End": (-0.5, 1.5, 1.5, 3.5),
    "East End": (3.5, 1.5, 5.5, 3.5),
}


def generated_town(seed: int, left_hand: bool) -> RoadEditor:
    editor = RoadEditor.grid_town(_BLOCKS, seed=seed, left_hand=left_hand)
    for name, (west, south, east, north) in _DISTRICTS.items():
        corners = (west, south), (east, south), (east, north), (west, north)
        editor.apply(AddZone(Zone(name, tuple((x * _BLOCK, y * _BLOCK, 0.0) for x, y in corners))))
    return editor
