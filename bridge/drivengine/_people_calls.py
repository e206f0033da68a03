"""A simulation's calls about people on foot."""

from typing import Annotated

import numpy as np

from drivengine._boundary import check_buffer, integer
from drivengine._calls import Calls
from drivengine._queries import Pose
from drivengine_core.people import exchange
from drivengine_core.people.service import USUAL_REACH
from drivengine_core.quantities import Point, measure
from drivengine_core.records import Table
from drivengine_core.runtime import people_inputs
from drivengine_core.traffic.state.structs import PERSON_STATE, WALK_SIGNAL_STATE

_Point = tuple[float, float, float]
_Reach = Annotated[float, measure("length", 30.0, 2000.0)]
_Pace = Annotated[float, measure("length", 0.3, 3.0)]


class PeopleCalls(Calls):
    def populate_people(self, count: int, reach: float | None = None) -> None:
        """Keep `count` ambient people on the pavements: round the viewers, if there are any.

        `reach` is how far from a viewer you draw them; None is 150 m.
        """
        metres = self._boundary.take(reach, _Reach | None, "reach") or USUAL_REACH
        self._submit(people_inputs.PopulatePeople(integer(count, "count"), metres))

    def people_buffer(self) -> Table:
        """A `PERSON_STATE` buffer for the people that there are, and those that may yet come."""
        return np.zeros(self._runtime.people.most, PERSON_STATE)

    def read_people(self, buffer: Table) -> int:
        """Fill a `people_buffer` with a `PERSON_STATE` row for everybody, and return how many."""
        check_buffer(buffer, PERSON_STATE, "PERSON_STATE", self._runtime.people.count)
        count = exchange.write_people(self._runtime.pool.world, buffer)
        self._boundary.give_table(buffer[:count])
        return count

    def walk_signal_buffer(self) -> Table:
        """A `WALK_SIGNAL_STATE` buffer, already filled. It is empty until you ask for people."""
        return exchange.walk_signals(self._runtime.pool.world)

    def read_walk_signals(self, buffer: Table) -> int:
        """The lights of every crossing that has some, as `WALK_SIGNAL_STATE` rows by walkway."""
        check_buffer(buffer, WALK_SIGNAL_STATE, "WALK_SIGNAL_STATE", 0)
        count = exchange.write_walk_signals(self._runtime.pool.world, buffer)
        check_buffer(buffer, WALK_SIGNAL_STATE, "WALK_SIGNAL_STATE", count)
        return count

    def add_person(self, position: _Point, pace: float | None = None) -> int | None:
        """Stand a person of your own on the nearest pavement. None if there is none within 50 m.

        It walks at `pace`, or with None at one of its own.
        """
        point = self._boundary.take(position, Point, "position")
        speed = self._boundary.take(pace, _Pace | None, "pace")
        return self._submit(people_inputs.AddPerson(point, speed))

    def remove_person(self, person: int) -> None:
        """Remove a person. For an ambient one, another will come."""
        self._submit(people_inputs.RemovePerson(integer(person, "person")))

    def send_person(self, person: int, position: _Point | None) -> bool:
        """Have a person walk to the pavement nearest to a point and stand there; or stroll.

        It returns False, and changes nothing, if no way leads there. One that you have sent
        somewhere is no longer ambient.
        """
        point = self._boundary.take(position, Point | None, "position")
        return self._submit(people_inputs.SendPerson(integer(person, "person"), point))

    def take_over_person(self, person: int, pose: Pose) -> None:
        """Move a person yourself, as for a ragdoll. Call it again whenever the pose changes."""
        native: Pose = self._boundary.take(pose, Pose, "pose")
        self._submit(
            people_inputs.TakeOverPerson(integer(person, "person"), native.position, native.yaw)
        )

    def hand_back_person(self, person: int) -> None:
        """Let a person whom you have taken over walk on, from where you left it.

        Raises `ArgumentError` for any other person.
        """
        self._submit(people_inputs.HandBackPerson(integer(person, "person")))
