"""The commands that change the map as a whole, roads and their nodes."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from msgspec.structs import replace

from drivengine_core.errors import CommandError
from drivengine_core.quantities import Point, Vector
from drivengine_core.roads import curves
from drivengine_core.roads.document import (
    DrivingSide,
    Edit,
    LaneCurve,
    Node,
    NodeIndex,
    ObjectId,
    Road,
    RoadDocument,
    RoadKind,
)
from drivengine_core.roads.spines import Spine
from drivengine_core.roads.storing import (
    arm_of,
    attached_ends,
    claim_id,
    find,
    remove_arm,
    store_arm,
    store_road,
)


class SetDrivingSide(Edit, frozen=True):
    """Choose the side that junctions assume. Each lane keeps its own direction."""

    side: DrivingSide

    def run(self, document: RoadDocument) -> None:
        document.driving_side = self.side


class SetKeepToKerb(Edit, frozen=True):
    """Choose whether drivers on fast roads keep to the kerb side, and overtake on the other."""

    keeps_to_kerb: bool

    def run(self, document: RoadDocument) -> None:
        document.keeps_to_kerb = self.keeps_to_kerb


class AllowTrailers(Edit, frozen=True):
    """Choose whether junctions are opened to articulated lorries, where those fit."""

    is_allowed: bool = True

    def run(self, document: RoadDocument) -> None:
        document.takes_trailers = self.is_allowed


class SetGeoreference(Edit, frozen=True):
    """Say where on Earth the coordinates lie, as a PROJ string."""

    georeference: str | None

    def run(self, document: RoadDocument) -> None:
        document.georeference = self.georeference


class AddRoad(Edit, frozen=True):
    """Add a road with both ends free, and return its id."""

    road: Road
    id: ObjectId | None = None  # None: the next free one

    def run(self, document: RoadDocument) -> int:
        road_id = claim_id(document, self.id)
        store_road(document, road_id, self.road)
        return road_id


class RemoveRoad(Edit, frozen=True):
    """Remove a road, with the arms that held it and the movements through them."""

    road: ObjectId

    def run(self, document: RoadDocument) -> None:
        find(document.roads, "road", self.road)
        for port in attached_ends(document, self.road):
            remove_arm(document, port)
        del document.roads[self.road]


class ChangeRoad(Edit, frozen=True):
    """Change those of a road's properties that are given."""

    road: ObjectId
    name: str | None = None
    kind: RoadKind | None = None
    taper: Literal["smooth", "linear"] | None = None
    lane_curves: tuple[LaneCurve, ...] | None = None

    def run(self, document: RoadDocument) -> None:
        given = {name: getattr(self, name) for name in self.__struct_fields__[1:]}
        changes = {name: value for name, value in given.items() if value is not None}
        store_road(document, self.road, replace(find(document.roads, "road", self.road), **changes))


class InsertNode(Edit, frozen=True):
    """Lead a road through a point, between the nodes that it is nearest to. Returns its index."""

    road: ObjectId
    point: Point

    def run(self, document: RoadDocument) -> int:
        road = find(document.roads, "road", self.road)
        spine, nodes = Spine(self.road, road), list(road.nodes)
        distance = spine.distance_to(self.point)
        index = spine.span_at(distance) + 1
        nodes.insert(index, Node(self.point, spine.node_at(distance).section))
        _store_nodes(document, self.road, nodes)
        return index


class MoveNode(Edit, frozen=True):
    """Move a node. At an attached end, the junction's arm moves with it."""

    road: ObjectId
    node: NodeIndex
    point: Point

    def run(self, document: RoadDocument) -> None:
        nodes = nodes_of(document, self.road, self.node)
        nodes[self.node] = replace(nodes[self.node], point=self.point)
        _store_nodes(document, self.road, nodes)


class TurnNode(Edit, frozen=True):
    """Give the road's direction at a node, or with None let it run smoothly through."""

    road: ObjectId
    node: NodeIndex
    direction: Vector | None

    def run(self, document: RoadDocument) -> None:
        nodes = nodes_of(document, self.road, self.node)
        nodes[self.node] = replace(nodes[self.node], direction=self.direction)
        _store_nodes(document, self.road, nodes)


class RemoveNode(Edit, frozen=True):
    """Remove a node. At an attached end, the junction's arm moves to the next one."""

    road: ObjectId
    node: NodeIndex

    def run(self, document: RoadDocument) -> None:
        nodes = nodes_of(document, self.road, self.node)
        if len(nodes) == 2:
            raise CommandError(f"road {self.road} has only two nodes, and needs both")
        del nodes[self.node]
        _store_nodes(document, self.road, nodes)


def nodes_of(document: RoadDocument, road_id: int, index: int) -> list[Node]:
    """A road's nodes, of which `index` has to name one."""
    nodes = find(document.roads, "road", road_id).nodes
    if index >= len(nodes):
        raise CommandError(f"road {road_id} has no node {index}: its last is {len(nodes) - 1}")
    return list(nodes)


def _store_nodes(document: RoadDocument, road_id: int, nodes: Sequence[Node]) -> None:
    """The lanes' own curves would no longer fit, and the arms follow the ends."""
    road = replace(document.roads[road_id], nodes=tuple(nodes), lane_curves=())
    store_road(document, road_id, road)
    for port in attached_ends(document, road_id):
        junction, arm = arm_of(document, port)
        node = road.nodes[port.index]
        direction = np.array(node.direction or curves.directions(nodes)[port.index])
        outward = curves.triple(port.inward * direction)
        store_arm(document, junction, replace(arm, point=node.point, direction=outward))
