"""Bad viewers, ground, ranges and areas are refused by name, and change nothing."""

import numpy as np
import pytest

from drivengine import (
    GROUND_TILE,
    UNREAL,
    VIEWER,
    Area,
    ArgumentError,
    CommandSource,
    Ranges,
    RoadEditor,
    Simulation,
    UnknownIdError,
)
from tests.driving import scenes
from tests.driving.rig import viewer


def viewers(**changes):
    rows = np.array([viewer((0, 0)), viewer((9, 9))], VIEWER)
    for name, value in changes.items():
        rows[name][1] = value
    return rows


@pytest.mark.parametrize(
    ("call", "arguments", "message"),
    [
        ("write_viewers", [viewers(position=np.nan)], "row 1.*not finite"),
        ("write_viewers", [viewers(direction=0)], "row 1.*direction"),
        ("write_viewers", [viewers(field_of_view=0)], "row 1.*field of view"),
        ("write_viewers", [viewers(field_of_view=90)], "row 1.*field of view"),
        ("write_viewers", [viewers(view_distance=-1)], "row 1.*view distance"),
        ("write_viewers", [np.tile(viewers(), 200)], "256 viewers"),
        ("write_viewers", [[viewer((0, 0))]], "VIEWER"),
        ("write_ground", [np.zeros(1, GROUND_TILE)], "row 0.*no area"),
        ("write_ground", [np.zeros(5000, GROUND_TILE)], "4096 tiles"),
        ("write_ground", [np.array([(np.inf,)], GROUND_TILE)], "not finite"),
        ("set_ranges", [Ranges(inner=100, bodies=50, outer=100)], "inner must be less than outer"),
        ("set_ranges", [Ranges(inner=10, bodies=50, outer=1e6)], "outer"),
        ("set_density", [-1], "cars_per_km"),
        ("set_density", [float("nan")], "cars_per_km"),
        ("clear_area", [Area((0, 0, 0), 0)], "radius"),
        ("clear_area", [(0, 0, 0)], "Area"),
        ("add_speed_zone", [Area((0, 0, 0), 9), 0], "limit"),
        ("set_command_source", [1 << 20, 7], "source"),
    ],
)
def test_a_bad_argument_changes_nothing(call, arguments, message):
    refused, untouched = (Simulation(scenes.straight_road(1, 1)) for _ in range(2))
    for sim in (refused, untouched):
        sim.populate(5)
    with pytest.raises(ArgumentError, match=message):
        getattr(refused, call)(*arguments)
    for sim in (refused, untouched):
        sim.step(1.0)
    assert refused.state_hash() == untouched.state_hash()


@pytest.mark.parametrize(
    "call", ["set_dummy", "set_driver_seated", "set_protected", "set_command_source"]
)
def test_a_stale_id_is_refused(call):
    with pytest.raises(UnknownIdError, match="no car 5"):
        getattr(Simulation(scenes.straight_road(1, 1)), call)(5, CommandSource.PLAYER)


def test_the_registry_of_speed_zones_is_bounded_and_gives_the_lowest_limit():
    sim = Simulation(RoadEditor.grid_town(1).bake(), frame=UNREAL)
    zones = [sim.add_speed_zone(Area((0, 0, 0), 1000), 900 - number) for number in range(64)]
    with pytest.raises(ArgumentError, match="64 speed zones"):
        sim.add_speed_zone(Area((0, 0, 0), 1000), 500)
    assert sim.speed_zone_limit((900, 0, 0)) == pytest.approx(837)
    assert sim.speed_zone_limit((1100, 0, 0)) is None
    for zone in zones[:0:-1]:
        sim.remove_speed_zone(zone)
    assert sim.speed_zone_limit((900, 0, 0)) == pytest.approx(900)
    with pytest.raises(UnknownIdError, match=f"no speed zone {zones[1]}"):
        sim.remove_speed_zone(zones[1])
    assert sim.add_speed_zone(Area((0, 0, 0), 1000), 500) not in zones
