"""The passages of an OpenDRIVE file that can be driven, with the curves of their movements."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from drivengine_core.formats.attributes import FlawError
from drivengine_core.formats.fitting import waypoints_through
from drivengine_core.formats.opendrive.access import EVERYONE, Classes
from drivengine_core.formats.opendrive.repairs import Repairs
from drivengine_core.formats.opendrive.roads import checked, slot_key
from drivengine_core.formats.opendrive.source import stations
from drivengine_core.formats.opendrive.speeds import Speeds
from drivengine_core.formats.opendrive.topology import Passage, Piece, Topology
from drivengine_core.progress import Progress, tracked
from drivengine_core.roads.document import (
    CrossSection,
    Curve,
    Movement,
    Node,
    Port,
    Road,
    RoadEnd,
    Slot,
)
from drivengine_core.roads.sections import NARROWEST_LANE

# The id and the road of the document for each file's road id and section index.
_Laid = Mapping[tuple[str, int], tuple[int, Road]]


class Mouth(NamedTuple):
    """Where a lane meets a junction."""

    port: Port
    node: Node
    slot: Slot

    @property
    def width(self) -> float:
        """That a car has there. On a single track it has that of both directions."""
        slots = self.node.section.left + self.node.section.right
        lanes = [slot for slot in slots if slot.kind == "lane"]
        is_pair = sorted(slot.direction for slot in lanes) == ["backward", "forward"]
        is_single_track = is_pair and all(slot.width < NARROWEST_LANE for slot in lanes)
        return sum(slot.width for slot in lanes) if is_single_track else self.slot.width


class Way(NamedTuple):
    passage: Passage
    origin: Mouth
    target: Mouth
    curve: Curve | None
    speed_limit: float | None
    classes: Classes

    def movement(self, arms: Mapping[Port, int]) -> Movement:
        return Movement(
            arms[self.origin.port],
            self.origin.slot.key,
            arms[self.target.port],
            self.target.slot.key,
            self.curve,
            self.speed_limit,
            None if self.classes == EVERYONE else tuple(sorted(self.classes)),
        )


def drivable_ways(
    topology: Topology, laid: _Laid, speeds: Speeds, repairs: Repairs, progress: Progress
) -> Iterator[Way]:
    passages = list(topology.passages())
    joined: set[tuple[Piece, Piece]] = set()
    for passage in tracked(passages, progress):
        origin, via, target = passage
        if origin[:2] not in laid or target[:2] not in laid:
            continue  # that road's absence has been reported
        mouths = (
            _mouth(topology, laid, origin, origin.leaving_end),
            _mouth(topology, laid, target, target.entering_end),
        )
        s = topology.section(origin).s_at(origin.leaving_end)
        name = f"the way from lane {origin.lane} at s={s:g} to lane {target.lane} of road"
        with repairs.leaving_out(topology.roads[origin.road].element, s, f"{name} {target.road}"):
            if (origin, target) in joined:
                raise FlawError("another connecting road joins the same lanes")
            if all(mouth.width < NARROWEST_LANE for mouth in mouths):
                continue  # a lane that has closed is linked all the same, and loses nothing
            _check_widths(mouths)
            curve, classes = _curve(topology, via), _admitted(topology, via)
            yield Way(passage, *mouths, curve, speeds.lowest(via), classes)
            joined.add((origin, target))


def loose_lanes(topology: Topology, repairs: Repairs) -> Iterator[Road]:
    """The lanes in junctions that do not lead from one road to another, each as a closed road."""
    used = {(piece.road, piece.lane) for passage in topology.passages() for piece in passage.via}
    for piece in topology.pieces():
        section, source = topology.section(piece), topology.roads[piece.road]
        if section.junction and (piece.road, piece.lane) not in used:
            what = f"lane {piece.lane} is closed, as it does not lead from one road to another"
            repairs.add(source.element, section.start, what)
            width = round(
                float(section.widths(stations(section.start, section.end))[piece.lane].max()), 4
            )
            with suppress(FlawError):  # then there is nothing left of it to show
                if width >= NARROWEST_LANE and (curve := _curve(topology, (piece,))):
                    lane = CrossSection(
                        right=(Slot(1, "lane", width, classes=()),), offset=width / 2
                    )
                    nodes = tuple(Node(it.point, lane, it.direction) for it in curve)
                    yield checked(Road(nodes, f"Road {piece.road}", taper="linear"), source)


def _mouth(topology: Topology, laid: _Laid, piece: Piece, end: RoadEnd) -> Mouth:
    road_id, road = laid[piece.road, piece.section]
    node = road.nodes[0 if end == "start" else -1]
    slots, key = (
        node.section.left + node.section.right,
        slot_key(topology.lane(piece), piece.forward),
    )
    return Mouth(Port(road_id, end), node, next(slot for slot in slots if slot.key == key))


def _check_widths(mouths: tuple[Mouth, Mouth]) -> None:
    for mouth, verb in zip(mouths, ("leaves", "enters"), strict=True):
        if mouth.width < NARROWEST_LANE:
            raise FlawError(f"the lane that it {verb} is only {mouth.width:.1f} m wide there")


def _admitted(topology: Topology, via: tuple[Piece, ...]) -> Classes:
    middles = ((topology.section(it).start + topology.section(it).end) / 2 for it in via)
    return EVERYONE.intersection(
        *(topology.lane(it).classes.at(s) for it, s in zip(via, middles, strict=True))
    )


def _curve(topology: Topology, via: tuple[Piece, ...]) -> Curve | None:
    stretches = []
    for piece in via:
        section = topology.section(piece)
        s = stations(section.start, section.end)
        centre = topology.roads[piece.road].lane_centre(section, piece.lane, s)
        stretches.append(centre if piece.forward else centre[::-1])
    if not (curve := waypoints_through(np.concatenate(stretches)) if via else None):
        return None
    nodes = tuple(Node(it.point, CrossSection(), it.direction) for it in curve)
    checked(Road(nodes), topology.roads[via[0].road])  # a spine has the same limits
    return curve
