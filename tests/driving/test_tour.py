"""A short cut of the tour in the benchmarks."""

import gc

from benchmarks.tour import tour
from drivengine import RoadEditor


def test_a_player_who_rams_and_blocks_sees_no_pop_and_makes_no_body():
    found = tour(RoadEditor.grid_town(6).bake(), blocks=6, cars=300, physical=40, seconds=75)
    gc.unfreeze()
    assert found["player"]["rams"] >= 1
    assert found["stats"]["contacts"] >= 1
    assert found["stats"]["recycled"] > 50
    assert found["pops"] == []
    assert found["bodies_made_after_warm_up"] == 0
    assert found["mean_cars_and_bodies"][1] > 39
