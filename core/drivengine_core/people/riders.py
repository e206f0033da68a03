"""Kernels for people who wait at a bus stop, get on and get off."""

from drivengine_core.chance import draw
from drivengine_core.lanes.places import Position
from drivengine_core.people.orders import head_for, stand_at
from drivengine_core.people.population import remove_person
from drivengine_core.people.routes import pick_place
from drivengine_core.records import NONE
from drivengine_core.traffic.state.crowd import Errand, is_crossing
from drivengine_core.traffic.state.world import ANY_WORLD, World, time_of
from drivengine_kernels import kernel, portable, wide

_CATCHMENT, _BOARDS_WITHIN = 30.0, 14.0  # m from a stop
_BESIDE = 4.0  # m from the kerb, within which a stop has to have a pavement
_SPREAD = 8.0  # m along the kerb, over which people wait
_WAITS_FOR = 420.0  # s
_ANY_POINT = 0.0, 0.0, 0.0


@kernel(ANY_WORLD, int, _ANY_POINT, float, int)
def call_to_stop(world: World, stop: int, kerb: Position, yaw: float, most: int) -> None:
    """The nearest passer-by goes to wait there, unless so many do already."""
    crowd, best, least, now = world.crowd, wide(NONE), _CATCHMENT, time_of(world)
    for slot in range(crowd.tally[0].slots_used):
        person = crowd.people[slot]
        most -= person.stop == stop
        gap = abs(person.x - kerb[0]) + abs(person.y - kerb[1])
        is_idle = person.is_ambient and person.errand == Errand.STROLL and now > person.flees_until
        is_free = is_idle and gap < least and person.leg != NONE
        if is_free and not is_crossing(crowd.ways[person.leg >> 1]):
            best, least = slot, gap
    if best != NONE and most > 0:
        person, (cos, sin) = crowd.people[best], portable.cos_sin(yaw)
        along = _SPREAD * (draw(person) - 0.5)
        place = kerb[0] + along * cos, kerb[1] + along * sin, kerb[2]
        if head_for(world, person, place, _BESIDE, 2 * _CATCHMENT):
            person.stop, person.stroll_until = stop, now + _WAITS_FOR


@kernel(ANY_WORLD, int, _ANY_POINT)
def board(world: World, stop: int, door: Position) -> tuple[int, int]:
    """Returns the look of one who has got on, or NONE; and how many are on their way to that."""
    crowd, look, coming = world.crowd, wide(NONE), 0
    for person in crowd.people[: crowd.tally[0].slots_used]:
        if person.stop != stop or person.leg == NONE:
            continue
        if person.is_boarding and person.errand == Errand.STAY and look == NONE:
            look = person.look
            remove_person(crowd, person)
            continue
        is_near = portable.hypot(person.x - door[0], person.y - door[1]) < _BOARDS_WITHIN
        if is_near and not person.is_boarding:
            person.is_boarding = head_for(world, person, door, _BESIDE, 2 * _BOARDS_WITHIN)
        coming += person.is_boarding
    return look, coming


@kernel(ANY_WORLD, int)
def close_doors(world: World, stop: int) -> None:
    """Those who were too slow wait for the next bus."""
    for person in world.crowd.people[: world.crowd.tally[0].slots_used]:
        person.is_boarding &= person.stop != stop


@kernel(ANY_WORLD, _ANY_POINT, int)
def alight(world: World, door: Position, look: int) -> bool:
    """Unless there is no pavement. There has to be a free slot."""
    slot = stand_at(world, door, _BESIDE, True)
    if slot != NONE:
        person = world.crowd.people[slot]
        person.look, person.errand = look, Errand.STROLL
        person.leg ^= draw(person) < 0.5
        pick_place(world, person)
    return slot != NONE
