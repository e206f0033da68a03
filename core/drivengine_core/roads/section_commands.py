"""The commands that change a road's cross sections.

Each changes the nodes from `first_node` to `last_node`; None is the road's last.
"""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from drivengine_core.errors import CommandError
from drivengine_core.quantities import WIDEST_OFFSET
from drivengine_core.roads.document import (
    CrossSection,
    Edit,
    Node,
    NodeIndex,
    ObjectId,
    Port,
    RoadDocument,
    Slot,
    SlotKey,
)
from drivengine_core.roads.fitting import fit_arms, renew_movements
from drivengine_core.roads.movements import lanes_at
from drivengine_core.roads.road_commands import nodes_of
from drivengine_core.roads.sections import with_lanes
from drivengine_core.roads.storing import arm_of, attached_ends, find, store_road

_LaneCount = Annotated[int, Meta(ge=0, le=8)]


class SetCrossSection(Edit, frozen=True):
    """Replace the cross section of some nodes, or of all."""

    road: ObjectId
    section: CrossSection
    first_node: NodeIndex = 0
    last_node: NodeIndex | None = None

    def run(self, document: RoadDocument) -> None:
        _change(document, self.road, self.first_node, self.last_node, lambda _: self.section)


class SetSlot(Edit, frozen=True):
    """Replace the slot that has this one's key: its width, its limit, its classes."""

    road: ObjectId
    slot: Slot
    first_node: NodeIndex = 0
    last_node: NodeIndex | None = None

    def run(self, document: RoadDocument) -> None:
        nodes = self.first_node, self.last_node
        _change_slot(document, self.road, self.slot.key, nodes, lambda _: self.slot)


class SetLaneChange(Edit, frozen=True):
    """Say whether cars may leave a lane to their left and to their right."""

    road: ObjectId
    slot: SlotKey
    left: bool
    right: bool
    first_node: NodeIndex = 0
    last_node: NodeIndex | None = None

    def run(self, document: RoadDocument) -> None:
        def changed(slot: Slot) -> Slot:
            if slot.kind != "lane":
                raise CommandError(f"slot {self.slot} of road {self.road} is no lane")
            return replace(slot, change_left=self.left, change_right=self.right)

        _change_slot(document, self.road, self.slot, (self.first_node, self.last_node), changed)


class SetLanes(Edit, frozen=True):
    """Give a whole road so many lanes each way, and make room for them in its junctions."""

    road: ObjectId
    forward: _LaneCount
    backward: _LaneCount

    def run(self, document: RoadDocument) -> None:
        if self.forward + self.backward == 0:
            raise CommandError(f"road {self.road} needs a lane")
        sections = [node.section for node in find(document.roads, "road", self.road).nodes]
        fullest = max(sections, key=lambda it: len(it.left) + len(it.right))
        section = with_lanes(fullest, self.forward, self.backward, document.driving_side)
        if abs(section.offset) > WIDEST_OFFSET:
            raise CommandError(f"the lanes of road {self.road} lie too far from its spine")
        _change(document, self.road, 0, None, lambda old: replace(section, bank=old.bank))
        for port in attached_ends(document, self.road):
            junction, arm = arm_of(document, port)
            renew_movements(document, junction)
            fit_arms(document, junction, arm.id)


def _change_slot(
    document: RoadDocument,
    road: int,
    key: int,
    nodes: tuple[int, int | None],
    changed: Callable[[Slot], Slot],
) -> None:
    found: list[Slot] = []

    def change(section: CrossSection) -> CrossSection:
        found.extend(slot for slot in section.left + section.right if slot.key == key)
        left, right = (
            tuple(changed(slot) if slot.key == key else slot for slot in side)
            for side in (section.left, section.right)
        )
        return replace(section, left=left, right=right)

    _change(document, road, *nodes, change)
    if not found:
        raise CommandError(f"road {road} has no slot {key} at those nodes")


def _change(
    document: RoadDocument,
    road_id: int,
    first: int,
    last: int | None,
    change: Callable[[CrossSection], CrossSection],
) -> None:
    nodes = nodes_of(document, road_id, max(first, last or 0))
    if last is not None and last < first:
        raise CommandError(f"the last node, {last}, comes before the first, {first}")
    before = document.roads[road_id]
    for index in range(first, len(nodes) if last is None else last + 1):
        nodes[index] = replace(nodes[index], section=change(nodes[index].section))
    is_in_place = list(map(_shape, nodes)) == list(map(_shape, before.nodes))
    road = replace(before, nodes=tuple(nodes), lane_curves=before.lane_curves * is_in_place)
    store_road(document, road_id, road)
    for port in attached_ends(document, road_id):
        has_moved = _shape(nodes[port.index]) != _shape(before.nodes[port.index])
        _follow_lanes(document, port, has_moved)


def _shape(node: Node) -> tuple[object, ...]:
    section = node.section
    sides = ([(it.key, it.width) for it in side] for side in (section.left, section.right))
    return *sides, section.offset, section.bank


def _follow_lanes(document: RoadDocument, port: Port, has_moved: bool) -> None:
    """Drop the listed movements whose lanes are gone, and the curves of those that have moved."""
    number, arm = arm_of(document, port)
    junction, lanes = document.junctions[number], lanes_at(document.roads[port.road], port)
    if junction.movements:
        movements = tuple(
            replace(it, curve=None) if has_moved and arm.id in (it.from_arm, it.to_arm) else it
            for it in junction.movements
            if (it.from_arm != arm.id or it.from_slot in lanes.incoming)
            and (it.to_arm != arm.id or it.to_slot in lanes.outgoing)
        )
        document.junctions[number] = replace(junction, movements=movements)
