"""The town follows an edit of its roads, under a simulation that carries on."""

import numpy as np
import pytest
from demo_worlds import DT, run, world_of

from drivengine import RoadEditor
from drivengine.roads import MoveJunction, RemoveJunction, RemoveRoad
from drivengine_demo.world.editing import RoadEditing

RISE = 6.0  # m


@pytest.mark.parametrize("stream", [False, True])
def test_the_player_and_the_traffic_end_up_on_roads_that_have_risen(stream):
    editor = RoadEditor.grid_town(1)
    with world_of(editor.bake(), cars=12, physical=4, stream=stream) as world:
        run(world, 0.5)
        level, car = world.player.position[2], world.player.car
        editing = RoadEditing(world)
        with editor.transaction("clear"):
            editor.apply(*map(RemoveJunction, editor.junction_ids()))
            editor.apply(*map(RemoveRoad, editor.road_ids()))
        world.simulation.set_network(editor.bake())
        for _ in range(60):
            editing.step(DT)
        editor.undo()
        for it in editor.junction_ids():
            editor.apply(MoveJunction(it, np.add(editor.junction(it).point, (30, 30, RISE))))
        editing.change_roads(editor.bake())
        editing.finish()
        run(world, 3.0)
        stats = world.simulation.stats()
        assert world.player.car == car
        assert world.player.position[2] == pytest.approx(level + RISE, abs=0.1)
        assert stats.physical_cars > 1
        assert stats.recoveries == 0
        assert world.cars()["position"][:, 2] == pytest.approx(RISE, abs=0.3)
