"""The inputs that concern people."""

from dataclasses import dataclass

from drivengine_core.errors import ArgumentError
from drivengine_core.lanes.places import Position
from drivengine_core.people import orders
from drivengine_core.people.service import MOST_PEOPLE
from drivengine_core.records import NONE
from drivengine_core.runtime.inputs import Input
from drivengine_core.runtime.runtime import Runtime
from drivengine_core.traffic.state.structs import Activity


@dataclass(slots=True)
class PopulatePeople(Input[None]):
    count: int
    reach: float

    def apply(self, runtime: Runtime) -> None:
        if not 0 <= self.count <= MOST_PEOPLE:
            raise ArgumentError(f"count must be from 0 to {MOST_PEOPLE}, not {self.count}")
        runtime.people.populate(self.count, self.reach)


@dataclass(slots=True)
class AddPerson(Input[int | None]):
    position: Position
    pace: float | None

    def apply(self, runtime: Runtime) -> int | None:
        runtime.people.make_room(1)
        person = orders.put_person(runtime.pool.world, self.position, self.pace or 0.0)
        return None if person == NONE else person


@dataclass(slots=True)
class RemovePerson(Input[None]):
    person: int

    def apply(self, runtime: Runtime) -> None:
        orders.dismiss(runtime.pool.world, runtime.people.slot_of(self.person))


@dataclass(slots=True)
class SendPerson(Input[bool]):
    person: int
    position: Position | None

    def apply(self, runtime: Runtime) -> bool:
        world, slot = runtime.pool.world, runtime.people.slot_of(self.person)
        if self.position is not None:
            return orders.send_to(world, slot, self.position)
        orders.let_stroll(world, slot)
        return True


@dataclass(slots=True)
class TakeOverPerson(Input[None]):
    person: int
    position: Position
    yaw: float

    def apply(self, runtime: Runtime) -> None:
        slot = runtime.people.slot_of(self.person)
        orders.take_over(runtime.pool.world, slot, self.position, self.yaw)


@dataclass(slots=True)
class HandBackPerson(Input[None]):
    person: int

    def apply(self, runtime: Runtime) -> None:
        world, slot = runtime.pool.world, runtime.people.slot_of(self.person)
        if world.crowd.people[slot].activity != Activity.TAKEN_OVER:
            raise ArgumentError(f"person {self.person} has not been taken over")
        orders.hand_back(world, slot)
