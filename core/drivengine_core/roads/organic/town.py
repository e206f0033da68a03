"""A grown town, as a list of commands."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import count

import numpy as np
from msgspec.structs import replace

from drivengine_core.roads.commands import Command
from drivengine_core.roads.document import (
    ON_BOTH_SIDES,
    Arm,
    BusLine,
    Control,
    DrivingSide,
    Junction,
    MovementFilter,
    Node,
    Port,
    Road,
    SignalPlan,
)
from drivengine_core.roads.junction_commands import AddJunction
from drivengine_core.roads.kerbside_commands import AddBusStop, SetBusLine
from drivengine_core.roads.organic.growth import grow, has_signals
from drivengine_core.roads.organic.hills import Hills, ramp
from drivengine_core.roads.organic.links import End, Link, links_of, set_back
from drivengine_core.roads.organic.ranks import SPEED_LIMITS, half_width, names_of, section_of
from drivengine_core.roads.organic.streets import Rank, Spot, places_of
from drivengine_core.roads.road_commands import AddRoad, SetDrivingSide
from drivengine_core.roads.signal_commands import AddSignalPlan
from drivengine_core.roads.spines import Spine
from drivengine_core.roads.timing import phases_in_turn

_NODE_SPACING = 30.0  # m, at most
_STOP_SPACING, _ROOM_FOR_A_STOP = 280.0, 30.0  # m
_GREENS = {Rank.STREET: 10.0, Rank.ROAD: 15.0, Rank.ARTERIAL: 20.0}  # s


def organic_town(blocks: int, seed: int, side: DrivingSide) -> Iterator[Command]:
    """About `blocks` by `blocks` blocks, round the origin. The side changes no street's course."""
    rng = np.random.default_rng(seed)
    plan = grow(blocks, rng)
    links, names = links_of(plan, rng), names_of(plan.streets, rng)
    hills, ids = Hills(plan.bridged, rng), count(1)
    meetings: dict[Spot, list[End]] = defaultdict(list)
    for link in links:
        for end in link.ends:
            meetings[end.spot].append(end)
    for ends in meetings.values():
        set_back(ends)
    junction_ids = {spot: next(ids) for spot in meetings}
    road_ids = {link: next(ids) for link in links}
    roads = {
        link: _furnished(Road(_nodes(link, hills, side), names[link.street]), link)
        for link in links
    }
    yield SetDrivingSide(side)
    for link in links:
        yield AddRoad(roads[link], road_ids[link])
    heights = hills.at(places_of(list(meetings)))[0].tolist()
    for (spot, ends), height in zip(meetings.items(), heights, strict=True):
        control, signal_plan, arms = _control(spot), None, []
        for number, end in enumerate(ends):
            port = Port(road_ids[end.link], "start" if end.sense > 0 else "end")
            arrives = end.sense < 0 or not end.link.is_one_way
            gives_way = control == "priority" and arrives and not _is_through(end)
            arms.append(Arm.at(number, roads[end.link], port, "give_way" if gives_way else None))
        if control == "signals":
            signal_plan = next(ids)
            yield AddSignalPlan(_signal_plan(junction_ids[spot], ends, rng), signal_plan)
        point = round(spot.place.real, 3), round(spot.place.imag, 3), round(height, 3)
        junction = Junction(point, control=control, arms=tuple(arms), signal_plan=signal_plan)
        yield AddJunction(junction, junction_ids[spot])
    ring = {road_ids[it]: roads[it] for it in links if it.street is plan.streets[0]}
    yield from _bus_lines(ring, half_width(plan.streets[0].rank, False), side)


def _furnished(road: Road, link: Link) -> Road:
    """Arterials have cycle lanes, and other streets parking."""
    if link.flyover():
        return road
    if link.street.rank is Rank.ARTERIAL:
        return replace(road, cycle_lanes=("left", "right"))
    return replace(road, parking=ON_BOTH_SIDES)


def _bus_lines(ring: dict[int, Road], kerb: float, side: DrivingSide) -> Iterator[Command]:
    """One each way round the ring road, whose pieces are in order."""
    middles, driven = {}, math.inf
    for number, road in ring.items():
        spine = Spine(number, road)
        if driven + spine.length / 2 > _STOP_SPACING and spine.length > _ROOM_FOR_A_STOP:
            middles[number], driven = spine.node_at(spine.length / 2), -spine.length / 2
        driven += spine.length
    for name, sense in (("1", 1), ("2", -1)) if len(middles) > 1 else ():
        out, stops = kerb * sense * (1 if side == "left" else -1), []
        for number, node in [*middles.items()][::sense]:
            (x, y, z), (east, north, _) = node.point, node.direction or (1.0, 0.0, 0.0)
            stops.append((round(x - out * north, 3), round(y + out * east, 3), round(z, 3)))
            yield AddBusStop(number, stops[-1], lay_by=True)
        yield SetBusLine(BusLine(name, tuple(stops)))


def _control(spot: Spot) -> Control:
    if spot.is_roundabout:
        return "roundabout"
    return "signals" if spot.branches and has_signals(spot) else "priority"


def _is_through(end: End) -> bool:
    """Whether it belongs to the street that was there first."""
    street = end.link.spots[1 if end.sense > 0 else -2].street
    return all(street is not it.street for it in end.spot.branches)


def _nodes(link: Link, hills: Hills, side: DrivingSide) -> tuple[Node, ...]:
    """Laid on the land, and banked with it. Each end lies in the plane of its junction."""
    first, last = (it.distance for it in link.ends)
    distances = np.linspace(first, last, 1 + math.ceil((last - first) / _NODE_SPACING))
    places, ways = link.poses(distances)
    touching = places.copy()  # where the plane that each node lies in touches the land
    touching[[0, -1]] = [it.spot.place for it in link.ends]
    heights, gradients = hills.at(touching)
    heights += ((places - touching) * gradients.conj()).real
    slopes = gradients * ways.conj()
    grades, banks = slopes.real, np.arctan(slopes.imag).round(5).tolist()
    if flyover := link.flyover():
        rises, climbs = ramp(distances - flyover[0], flyover[1])
        heights, grades = heights + rises, grades + climbs
    sections = [section_of(link.street.rank, link.is_one_way, side)] * len(places)
    sections[0], sections[-1] = (
        section_of(link.street.rank, link.is_one_way, side, it.spot.is_roundabout)
        for it in link.ends
    )
    points = np.array([places.real, places.imag, heights]).T.round(3).tolist()
    directions = np.array([ways.real, ways.imag, grades]).T.round(5).tolist()
    return tuple(
        Node(tuple(point), replace(section, bank=bank), tuple(direction))
        for point, section, bank, direction in zip(points, sections, banks, directions, strict=True)
    )


def _signal_plan(junction: int, ends: list[End], rng: np.random.Generator) -> SignalPlan:
    """A green for the street that was there first, and one for its branches."""
    groups, greens = [], []
    for is_through in (True, False):
        arms = {
            number: end.link.street.rank
            for number, end in enumerate(ends)
            if _is_through(end) == is_through and (end.sense < 0 or not end.link.is_one_way)
        }
        groups.append(tuple(MovementFilter(junction, it) for it in arms))
        greens.append(_GREENS[max(arms.values(), default=Rank.STREET)])
    phases = phases_in_turn(greens, SPEED_LIMITS[Rank.ARTERIAL])
    cycle = sum(phase.duration for phase in phases)
    return SignalPlan(tuple(groups), phases, offset=float(rng.integers(int(cycle))))
