"""The commands that change junctions, their arms and the movements between those."""

from typing import TypeVar

import numpy as np
from msgspec.structs import replace

from drivengine_core.errors import CommandError
from drivengine_core.quantities import Point, Vector
from drivengine_core.roads import curves
from drivengine_core.roads.document import (
    MOST_ARMS,
    Arm,
    ArmId,
    Control,
    Edit,
    Junction,
    Movement,
    MovementFilter,
    ObjectId,
    Port,
    RoadDocument,
    Sign,
    Waypoint,
)
from drivengine_core.roads.movements import lanes_at, usual_movements
from drivengine_core.roads.storing import (
    arm_of,
    claim_id,
    find,
    forget_movements,
    remove_arm,
    store_arm,
    store_junction,
)

_Placed = TypeVar("_Placed", Arm, Waypoint)


class AddJunction(Edit, frozen=True):
    """Add a junction, snap the road ends in its ports to its arms, and return its id."""

    junction: Junction
    id: ObjectId | None = None  # None: the next free one

    def run(self, document: RoadDocument) -> int:
        junction_id = claim_id(document, self.id)
        store_junction(document, junction_id, self.junction)
        return junction_id


class RemoveJunction(Edit, frozen=True):
    """Remove a junction. Its roads stay, with free ends, and a plan that only it used goes."""

    junction: ObjectId

    def run(self, document: RoadDocument) -> None:
        for arm in find(document.junctions, "junction", self.junction).arms:
            del document.ports[arm.port]
        del document.junctions[self.junction]
        forget_movements(document, self.junction, lambda _: True)


class MoveJunction(Edit, frozen=True):
    """Move a junction, and with it the road ends that are attached to it."""

    junction: ObjectId
    point: Point

    def run(self, document: RoadDocument) -> None:
        junction = find(document.junctions, "junction", self.junction)
        shift = np.subtract(self.point, junction.point)

        def moved(part: _Placed) -> _Placed:
            return replace(part, point=curves.triple(part.point + shift))

        movements = junction.movements and tuple(
            replace(movement, curve=movement.curve and tuple(map(moved, movement.curve)))
            for movement in junction.movements
        )
        arms = tuple(map(moved, junction.arms))
        junction = replace(junction, point=self.point, arms=arms, movements=movements)
        store_junction(document, self.junction, junction)


class RenameJunction(Edit, frozen=True):
    """Give a junction the name by which messages call it."""

    junction: ObjectId
    name: str

    def run(self, document: RoadDocument) -> None:
        junction = find(document.junctions, "junction", self.junction)
        document.junctions[self.junction] = replace(junction, name=self.name)


class AttachRoad(Edit, frozen=True):
    """Give a junction a new arm where a road ends, and return the arm's id."""

    port: Port
    junction: ObjectId
    sign: Sign | None = None
    arm: ArmId | None = None  # None: the lowest free one

    def run(self, document: RoadDocument) -> int:
        junction = find(document.junctions, "junction", self.junction)
        nodes = find(document.roads, "road", self.port.road).nodes
        free = set(range(MOST_ARMS)) - {arm.id for arm in junction.arms}
        if not free:
            raise CommandError(f"junction {self.junction} has {MOST_ARMS} arms, which is the limit")
        index, outward = self.port.index, self.port.inward
        direction = curves.triple(outward * curves.directions(nodes)[index])
        arm_id = min(free) if self.arm is None else self.arm
        arm = Arm(arm_id, nodes[index].point, direction, self.port, self.sign)
        store_junction(document, self.junction, replace(junction, arms=(*junction.arms, arm)))
        return arm_id


class DetachRoad(Edit, frozen=True):
    """Free a road end. Its arm goes, with the movements through it."""

    port: Port

    def run(self, document: RoadDocument) -> None:
        arm_of(document, self.port)
        remove_arm(document, self.port)


class ChangeArm(Edit, frozen=True):
    """Change those of an arm's properties that are given. Its road end follows."""

    junction: ObjectId
    arm: ArmId
    point: Point | None = None
    direction: Vector | None = None
    is_entry: bool | None = None
    is_exit: bool | None = None

    def run(self, document: RoadDocument) -> None:
        arms = {it.id: it for it in find(document.junctions, "junction", self.junction).arms}
        given = {name: getattr(self, name) for name in self.__struct_fields__[2:]}
        changes = {name: value for name, value in given.items() if value is not None}
        store_arm(document, self.junction, replace(find(arms, "arm", self.arm), **changes))


class SetMovements(Edit, frozen=True):
    """List the ways through a junction, or with None leave them to the bake."""

    junction: ObjectId
    movements: tuple[Movement, ...] | None

    def run(self, document: RoadDocument) -> None:
        junction = find(document.junctions, "junction", self.junction)
        store_junction(document, self.junction, replace(junction, movements=self.movements))


class AddMovement(Edit, frozen=True):
    """Permit one more way through a junction, or replace the one between the same lanes."""

    junction: ObjectId
    movement: Movement

    def run(self, document: RoadDocument) -> None:
        same = MovementFilter.of(self.junction, self.movement)
        listed = _listed_movements(document, self.junction)
        others = (it for it in listed if not same.matches(self.junction, it))
        SetMovements(self.junction, (*others, self.movement)).run(document)


class RemoveMovements(Edit, frozen=True):
    """Forbid the ways through a junction that match."""

    matching: MovementFilter

    def run(self, document: RoadDocument) -> None:
        junction = self.matching.junction
        listed = _listed_movements(document, junction)
        kept = tuple(it for it in listed if not self.matching.matches(junction, it))
        if len(kept) == len(listed):
            raise CommandError(f"junction {junction} has no movement that matches")
        SetMovements(junction, kept).run(document)


class SetControl(Edit, frozen=True):
    """Choose how a junction gives right of way."""

    junction: ObjectId
    control: Control
    signal_plan: ObjectId | None = None

    def run(self, document: RoadDocument) -> None:
        junction = find(document.junctions, "junction", self.junction)
        if self.control != junction.control:
            junction = _without_priorities(junction)
        junction = replace(junction, control=self.control, signal_plan=self.signal_plan)
        store_junction(document, self.junction, junction)


class SetSign(Edit, frozen=True):
    """Put a sign on an arm, or with None take it away."""

    junction: ObjectId
    arm: ArmId
    sign: Sign | None

    def run(self, document: RoadDocument) -> None:
        junction = find(document.junctions, "junction", self.junction)
        arms = {arm.id: arm for arm in junction.arms}
        arms[self.arm] = replace(find(arms, "arm", self.arm), sign=self.sign)
        junction = replace(_without_priorities(junction), arms=tuple(arms.values()))
        store_junction(document, self.junction, junction)


def _without_priorities(junction: Junction) -> Junction:
    """A new rule would change nothing while the movements list whom they give way to."""
    movements = junction.movements and tuple(
        replace(movement, gives_way_to=None) for movement in junction.movements
    )
    return replace(junction, movements=movements)


def _listed_movements(document: RoadDocument, junction_id: int) -> tuple[Movement, ...]:
    junction = find(document.junctions, "junction", junction_id)
    if junction.movements is not None:
        return junction.movements
    lanes = {it.id: lanes_at(document.roads[it.port.road], it.port) for it in junction.arms}
    return tuple(usual_movements(junction, lanes, document.driving_side == "left"))
