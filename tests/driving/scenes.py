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


@cache
def control_course():
    """One way: a light at x = 0, turns of radius 8 and 12 m, and an S of radius 60 m."""
    sketch = Sketch()
    junction, section = sketch.junction((8, 0), setback=8), sketch.section(1, 0)
    slant = (0.866, 0.5, 0.0)
    points = [(8, 50), (20, 62), (90, 62), (120, 70.04), (150, 78.08), (220, 78.08)]
    sketch.road((-120, 0), junction, section=section)
    directions = [NORTH, NORTH, EAST, EAST, slant, EAST, EAST]
    sketch.road(junction, *points, section=section, directions=directions)
    sketch.signals(junction, one_group_plan(junction, ("red", 20), ("green", 100)))
    return sketch.bake()


WEST_ARM, EAST_ARM, SOUTH_ARM, NORTH_ARM = range(4)


def crossroads(control, lanes=1, setback=12.0, reach=120.0, signs=(None,) * 4, left_hand=False):
    """Four open arms round the origin. Returns the sketch and the junction's id."""
    sketch = Sketch(left_hand)
    junction = sketch.junction((0, 0), control, setback)
    for end, sign in zip([(-reach, 0), (reach, 0), (0, -reach), (0, reach)], signs, strict=True):
        sketch.road(end, junction, section=sketch.section(lanes, lanes), signs=(None, sign))
    return sketch, junction


def axis_groups(junction):
    """Group 0 is east-west, and group 1 north-south."""
    axes = (WEST_ARM, EAST_ARM), (SOUTH_ARM, NORTH_ARM)
    return tuple(tuple(MovementFilter(junction, arm) for arm in axis) for axis in axes)


def inbound(arm, distance, lane=0, left_hand=False):
    """The point of an arm's inbound lane (0 is the inner one) at a distance from the origin."""
    outward = [-1, 1, -1j, 1j][arm]
    place = outward * (distance + 1j * (1.75 + 3.5 * lane) * (-1 if left_hand else 1))
    return place.real, place.imag


def outbound(arm, distance, lane=0, left_hand=False):
    return inbound(arm, distance, lane, not left_hand)


@cache
def straight_road(forward, backward, left_hand=False):
    """400 m along y = 0."""
    sketch = Sketch(left_hand)
    sketch.road((0, 0), (400, 0), section=sketch.section(forward, backward))
    return sketch.bake()
