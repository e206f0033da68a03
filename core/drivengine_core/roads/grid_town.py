"""A town of square blocks with signals, as a list of commands."""

from collections.abc import Iterator
from itertools import count, product

import numpy as np

from drivengine_core.roads.commands import Command
from drivengine_core.roads.document import (
    ON_BOTH_SIDES,
    BusLine,
    DrivingSide,
    Junction,
    MovementFilter,
    Node,
    Port,
    Road,
    SignalPlan,
)
from drivengine_core.roads.fitting import KERB_RADIUS
from drivengine_core.roads.junction_commands import AddJunction, AttachRoad, SetControl
from drivengine_core.roads.kerbside_commands import AddBusStop, SetBusLine
from drivengine_core.roads.road_commands import AddRoad, SetDrivingSide
from drivengine_core.roads.sections import LANE_WIDTH, SHOULDER_WIDTH, street_section
from drivengine_core.roads.signal_commands import AddSignalPlan
from drivengine_core.roads.timing import phases_in_turn

MOST_BLOCKS = 100  # a side
_BLOCK = 120.0  # m between junctions
_LANES = 2  # each way
_SPEED_LIMIT = 50 / 3.6
_KERB = _LANES * LANE_WIDTH + SHOULDER_WIDTH  # m from the middle of a street
_SETBACK = _KERB + KERB_RADIUS  # from a junction's centre to its arms
_GREEN = 32.0  # s in a cycle, shared between the two streets

_EAST, _NORTH, _WEST, _SOUTH = range(4)  # arm ids


def grid_town(blocks: int, seed: int, side: DrivingSide) -> Iterator[Command]:
    """`blocks` by `blocks` blocks. The seed staggers the signals."""
    rng = np.random.default_rng(seed)
    section = street_section(_LANES, _LANES, side, _SPEED_LIMIT)
    ids = count(1)
    crossings = {place: next(ids) for place in product(range(blocks + 1), repeat=2)}
    yield SetDrivingSide(side)
    for (column, row), junction in crossings.items():
        yield AddJunction(Junction((column * _BLOCK, row * _BLOCK, 0.0)), junction)
    streets = {}  # by the place of their west ends
    for ((column, row), junction), (dx, dy) in product(crossings.items(), [(1, 0), (0, 1)]):
        if (neighbour := crossings.get((column + dx, row + dy))) is None:
            continue
        nodes = tuple(
            Node((column * _BLOCK + dx * along, row * _BLOCK + dy * along, 0.0), section)
            for along in (_SETBACK, _BLOCK - _SETBACK)
        )
        road = next(ids)
        if dx:
            streets[column, row] = road
            yield AddRoad(Road(nodes, f"Street {row + 1}"), road)
        else:
            yield AddRoad(Road(nodes, f"Avenue {column + 1}", parking=ON_BOTH_SIDES), road)
        yield AttachRoad(Port(road, "start"), junction, arm=_EAST if dx else _NORTH)
        yield AttachRoad(Port(road, "end"), neighbour, arm=_WEST if dx else _SOUTH)
    for (column, row), junction in crossings.items():
        # Traffic that keeps going straight gathers on the town's edge, twice as much as inside.
        flows = np.array([2 if line in (0, blocks) else 1 for line in (row, column)])
        if flows.min() == 2:
            continue  # a corner of the town is only a bend
        plan, greens = next(ids), (_GREEN * flows / flows.sum()).round().tolist()
        yield AddSignalPlan(_two_phase_plan(junction, greens, rng), plan)
        yield SetControl(junction, "signals", plan)
    yield from _bus_lines(blocks, streets, side)


def _bus_lines(
    blocks: int, streets: dict[tuple[int, int], int], side: DrivingSide
) -> Iterator[Command]:
    """Each runs east along one street and back along another. Every other stop is a lay-by."""
    rows, kerb = (blocks // 4, blocks - blocks // 4), _KERB if side == "left" else -_KERB
    for name, (eastwards, westwards) in (("1", rows), ("2", rows[::-1])):
        stops = []
        for row, sense in ((eastwards, 1), (westwards, -1)):
            for column in range(0, blocks, 2)[::sense]:
                stops.append(((column + 0.5) * _BLOCK, row * _BLOCK + sense * kerb, 0.0))
                yield AddBusStop(streets[column, row], stops[-1], lay_by=len(stops) % 2 == 0)
        yield SetBusLine(BusLine(name, tuple(stops)))


def _two_phase_plan(junction: int, greens: list[float], rng: np.random.Generator) -> SignalPlan:
    groups = tuple(
        tuple(MovementFilter(junction, arm) for arm in axis)
        for axis in ((_EAST, _WEST), (_NORTH, _SOUTH))
    )
    phases = phases_in_turn(greens, _SPEED_LIMIT)
    cycle = sum(phase.duration for phase in phases)
    return SignalPlan(groups, phases, offset=float(rng.integers(int(cycle))))
