"""Small named maps. Unless said otherwise, traffic keeps right and enters along +x."""

from functools import cache

from benchmarks.sketch import Sketch
from drivengine.roads import MovementFilter, Phase, SignalPlan

LANE_Y = -1.75  # of the eastbound lane next to the spine
EAST, NORTH = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0)


def one_group_plan(junction, *phases):
    """Phases are pairs of a colour and a duration, for everything that comes from arm 0."""
    steps = tuple(
        Phase(
            seconds,
            protected=(0,) if colour == "green" else (),
            amber=(0,) if colour == "amber" else (),
        )
        for colour, seconds in phases
    )
    return SignalPlan(((MovementFilter(junction, 0),),), steps)


@cache
def s_bend_and_turn():
    """One way: an S of radius 60 m, then a left turn of radius 12 m."""
    sketch = Sketch()
    slant = (0.866, 0.5, 0.0)
    points = [(0, 0), (50, 0), (80, 8.04), (110, 16.08), (150, 16.08), (162, 28.08), (162, 90)]
    directions = [EAST, EAST, slant, EAST, EAST, NORTH, NORTH]
    sketch.road(*points, directions=directions, section=sketch.section(1, 0))
    return sketch.bake()


@cache
def light_then_turn(*phases):
    """One way along y = 0, with a light at x = 0 and beyond it a left turn of radius 11 m."""
    sketch = Sketch()
    junction, section = sketch.junction((11, 0), setback=11), sketch.section(1, 0)
    sketch.road((-150, 0), junction, section=section)
    sketch.road(junction, (11, 100), section=section)
    sketch.signals(junction, one_group_plan(junction, *phases))
    return sketch.bake()


@cache
def light_on_a_straight(*phases, grade=0.0):
    """One way along y = 0, with a light at x = 0, where the height is 0."""
    sketch = Sketch()
    junction, section = sketch.junction((10, 0, 10 * grade), setback=10), sketch.section(1, 0)
    sketch.road((-200, 0, -200 * grade), junction, section=section)
    sketch.road(junction, (150, 0, 150 * grade), section=section)
    sketch.signals(junction, one_group_plan(junction, *phases))
    return sketch.bake()
