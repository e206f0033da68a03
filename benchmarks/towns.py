"""A town as large as the 5-block grid that has every kind of junction control at least twice."""

from itertools import product

from benchmarks.sketch import Sketch
from drivengine.roads import MovementFilter, Phase, SetSign, SignalPlan

_BLOCK = 120.0
_RAMP_SPEED = 80 / 3.6

# North is up. The edges and two avenues each way have two lanes each way, and the rest one.
_LAYOUT = """
    P F G A P P
    G W R S O F
    T O A F W G
    S R T A S P
    F W G S R T
    P P A G F P
"""
_CONTROLS = {
    "P": "priority",  # the straightest road goes first
    "G": "priority",  # with give-way signs
    "S": "priority",  # with stop signs
    "W": "all_way_stop",
    "R": "priority_to_the_right",
    "O": "roundabout",
    "F": "signals",  # fixed-time
    "A": "signals",  # actuated, with turns on red
    "T": "signals",  # fixed-time, with protected turns and a pedestrian phase
}
_WIDE_LINES = (0, 2, 3, 5)
_EAST, _NORTH = (1, 0), (0, 1)


def mixed_town(left_hand=False):
    sketch = Sketch(left_hand)
    rows = [line.split() for line in _LAYOUT.strip().splitlines()][::-1]
    codes = {(x, y): rows[y][x] for x, y in product(range(6), repeat=2)}
    junctions = {
        (x, y): sketch.junction(
            (x * _BLOCK, y * _BLOCK), _CONTROLS[code], 24 if code == "O" else 15
        )
        for (x, y), code in codes.items()
    }
    arms = {place: [] for place in codes}  # the direction of each, in order of id
    for (x, y), (dx, dy) in product(codes, (_EAST, _NORTH)):
        if (there := (x + dx, y + dy)) in codes:
            lanes = 2 if (y if dx else x) in _WIDE_LINES else 1
            sketch.road(junctions[x, y], junctions[there], section=sketch.section(lanes, lanes))
            arms[x, y].append((dx, dy))
            arms[there].append((-dx, -dy))
    for place, code in codes.items():
        junction, directions = junctions[place], arms[place]
        if code in "GS":
            has_both_ends = _EAST in directions and (-1, 0) in directions
            for arm, (dx, _) in enumerate(directions):
                if (dx == 0) == has_both_ends:
                    sketch.editor.apply(
                        SetSign(junction, arm, "give_way" if code == "G" else "stop")
                    )
        elif code in "AT":
            plan = _actuated_plan if code == "A" else _protected_plan
            sketch.signals(junction, plan(junction, directions, left_hand))
    _add_bypass(sketch, junctions[1, 0], junctions[4, 0], -1)
    _add_bypass(sketch, junctions[1, 5], junctions[4, 5], 1)
    return sketch


def _axes(junction, directions):
    return tuple(
        tuple(MovementFilter(junction, arm) for arm, way in enumerate(directions) if way[axis])
        for axis in (0, 1)
    )


def _actuated_plan(junction, directions, _left_hand):
    phases = [
        (Phase(6, permitted=(group,), longest=25), Phase(3, amber=(group,)), Phase(1))
        for group in (0, 1)
    ]
    return SignalPlan(_axes(junction, directions), (*phases[0], *phases[1]), turn_on_red=True)


def _protected_plan(junction, directions, left_hand):
    """Turns across the east-west road get an arrow after its green. Then pedestrians walk."""
    side = -1 if left_hand else 1
    turns = tuple(
        MovementFilter(junction, arm, to_arm=directions.index((0, -side * dx)))
        for arm, (dx, _) in enumerate(directions)
        if (0, -side * dx) in directions
    )
    phases = (
        Phase(14, protected=(1,), permitted=(0,)),
        Phase(3, amber=(1,), permitted=(0,)),
        Phase(5, protected=(0,)),
        Phase(3, amber=(0,)),
        Phase(14, permitted=(2,)),
        Phase(3, amber=(2,)),
        Phase(5, pedestrians=True),
    )
    return SignalPlan((turns, *_axes(junction, directions)), phases)


def _add_bypass(sketch, west, east, outward):
    """A fast one-way road outside the town: a fork, a merge, a zipper and a rail crossing."""

    def at(along, out):
        return along, (0 if outward < 0 else 5 * _BLOCK) + outward * out

    one, two = sketch.section(1, 0, _RAMP_SPEED), sketch.section(2, 0, _RAMP_SPEED)
    ramp_side = 1 if (outward < 0) != sketch.left_hand else -1
    fork, merge = (
        sketch.junction(at(190, 70), setback=22),
        sketch.junction(at(330, 70), "merge", 25),
    )
    zipper, rail = (
        sketch.junction(at(420, 70), "zipper", 12),
        sketch.junction(at(480, 38), "rail_crossing", 4),
    )
    along, away, back = (1, 0, 0), (0, outward, 0), (0, -outward, 0)
    sketch.road(
        west, at(120, 40), at(150, 70), fork, section=two, directions=[away, away, along, along]
    )
    sketch.road(fork, merge, section=two)
    sketch.road(fork, at(260, 70 + 28 * ramp_side), merge, section=one)
    sketch.road(merge, zipper, section=two)
    sketch.road(
        zipper, at(455, 70), at(480, 45), rail, section=one, directions=[along, along, back, back]
    )
    sketch.road(rail, east, section=one)
