"""Incidents, assignments and their mirrors, on kinematic traffic."""

import math
from functools import cache

import numpy as np
import pytest
from api_scenes import cars_of, events_of
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from drivengine import (
    UNREAL,
    VIEWER,
    Admission,
    Alarm,
    Area,
    ArgumentError,
    Cause,
    CommandSource,
    EventKind,
    Incident,
    IncidentKind,
    Refusal,
    Responders,
    RoadEditor,
    Service,
    Simulation,
    UnknownIdError,
    WantedResponse,
    roads,
)
from tests.driving import scenes
from tests.driving.rig import viewer

WANTED, ARREST, FIRE, INJURY, SCRIPTED = IncidentKind
NO_FLEET = Responders()


@cache
def grid():
    return RoadEditor.grid_town(3).bake()


class Town:
    def __init__(self, network=None, cars=0, seed=1):
        self.sim, self.events = Simulation(network or grid(), seed=seed), []
        self.sim.populate(cars)

    def spot(self, number, east=0.0):
        x, y, z = self.sim.pose_of(self.sim.random_place(number)).position
        return x + east, y, z

    def report(self, kind, spot=1, **fields):
        position = self.spot(spot) if isinstance(spot, int) else spot
        return self.sim.report_incident(Incident(kind=kind, position=position, **fields))

    def station(self, service, spot):
        """A responder of the host's, parked until it is called."""
        spec = self.sim.responder_spec(service)
        place = self.sim.random_place(spot, None, spec.vehicle_class)
        car = self.sim.spawn(place, spec)
        self.sim.set_destination(car, place)
        return car

    def run(self, seconds, until=None):
        for _ in range(round(seconds * 10)):
            self.sim.step(0.1)
            self.events += list(events_of(self.sim))
            if until and until():
                return True
        return False

    def state(self, incident):
        return next((it for it in self.sim.incidents() if it.incident == incident), None)

    def crew(self, incident):
        ours = (it for it in self.sim.assignments() if it.incident == incident)
        return [it.car for it in ours if it.completed_at is None]

    def causes(self, kind):
        return [Cause(it.cause) for it in self.events if it.kind == kind]

    def finish(self, seconds=300):
        assert self.run(seconds, until=lambda: not self.sim.incidents())


@pytest.mark.parametrize(
    ("kind", "level", "demand"),
    [
        (ARREST, 1, Responders(police=1)),
        (ARREST, 5, Responders(police=2)),
        (FIRE, 4, Responders(fire=2)),
        (INJURY, 5, Responders(ambulance=3)),
        (WANTED, 2, Responders(police=2)),
    ],
)
def test_each_kind_is_served_and_its_responders_leave(kind, level, demand):
    town = Town(cars=30)
    incident = town.report(kind, level=level).incident
    town.run(3)
    assert town.state(incident).demand == town.state(incident).assigned == demand
    assert {town.sim.state_of(it).alarm for it in town.crew(incident)} == {Alarm.SIREN}
    town.finish()
    done = town.sim.assignments()
    assert all(it.assigned_at < it.arrived_at <= it.completed_at for it in done)
    assert sum(it.progress for it in done) == pytest.approx(1.0)
    assert town.causes(EventKind.INCIDENT_CLOSED) == [Cause.RESOLVED]
    town.run(45)
    assert (town.sim.assignments(), town.sim.stats().cars) == ([], 30)


def test_refusals_name_their_reason_and_change_nothing():
    town = Town()
    first = town.report(ARREST).incident
    town.report(WANTED, 2, level=4)
    town.sim.set_fleet(Responders(police=4, ambulance=1))
    before = town.sim.state_hash()
    assert town.report(ARREST, town.spot(1, east=1.0)) == Admission(first, Refusal.DUPLICATE)
    assert town.report(ARREST, town.spot(1, east=5000)).refusal == Refusal.UNREACHABLE
    assert town.report(FIRE).refusal == Refusal.UNSERVICEABLE
    assert town.report(ARREST, 3, owner=7).refusal == Refusal.NOT_OURS
    assert town.report(INJURY, is_unsafe=True).refusal == Refusal.UNSAFE
    assert town.report(INJURY, town.spot(2, east=20)).refusal == Refusal.UNSAFE
    assert town.sim.state_hash() == before


def test_the_registry_is_bounded():
    town = Town()
    spots = [town.spot(1, east=4.0 * it - 100) for it in range(65)]
    answers = [town.report(ARREST, it) for it in spots]
    assert [it.refusal for it in answers] == [None] * 64 + [Refusal.REGISTRY_FULL]
    town.sim.cancel_incident(answers[0].incident)
    assert town.report(ARREST, spots[-1]).incident not in [it.incident for it in answers]


def test_a_scene_that_no_responder_of_the_host_can_get_to_is_unreachable():
    town = Town(scenes.straight_road(1, 0))
    town.sim.set_fleet(NO_FLEET)
    police = town.sim.responder_spec(Service.POLICE)
    town.sim.spawn(town.sim.nearest_lane((200, 0, 0), 5.0), police)
    assert town.report(ARREST, (50.0, 0.0, 0.0)).refusal == Refusal.UNREACHABLE
    assert town.report(ARREST, (350.0, 0.0, 0.0)).refusal is None


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "either a position or a car"),
        ({"position": (0, 0, 0), "level": 0}, "must ask for something"),
        ({"position": (0, 0, 0), "level": 6}, "level"),
        ({"position": (math.nan, 0, 0)}, "position"),
        ({"car": 12345}, "no car 12345"),
    ],
)
def test_bad_reports(fields, message):
    sim = Simulation(grid())
    with pytest.raises((ArgumentError, UnknownIdError), match=message):
        sim.report_incident(Incident(kind=ARREST, **fields))
    assert sim.incidents() == []


def test_the_nearest_free_responder_by_travel_time_is_sent():
    town = Town(scenes.straight_road(1, 1))
    police, sim = town.sim.responder_spec(Service.POLICE), town.sim
    far, near, gone_by = (
        sim.spawn(sim.nearest_lane((x, -1.75, 0), 1.0), police) for x in (20, 120, 290)
    )
    first = town.report(ARREST, (260.0, -5.0, 0.0)).incident
    second = town.report(ARREST, (250.0, -5.0, 0.0)).incident
    town.run(1)
    assert (town.crew(first), town.crew(second)) == ([near], [far])
    assert sim.state_of(gone_by).alarm == Alarm.OFF


@pytest.mark.parametrize(
    "wreck",
    [
        lambda sim, car: sim.remove(car),
        lambda sim, car: sim.set_driver_seated(car, False),
        lambda sim, car: sim.set_dummy(car, True),
        lambda sim, car: sim.set_command_source(car, CommandSource.NOBODY),
    ],
)
def test_a_responder_that_fails_the_gate_is_replaced(wreck):
    town = Town()
    town.sim.set_fleet(Responders(ambulance=1))
    incident = town.report(INJURY).incident
    town.run(2)
    wreck(town.sim, first := town.crew(incident)[0])
    town.run(2)
    assert town.causes(EventKind.RESPONDER_RELEASED) == [Cause.WRECKED]
    assert town.crew(incident) not in ([], [first])
    town.finish()


def test_a_police_car_that_is_wanted_leaves_its_duty_and_is_not_sent_after_itself():
    town = Town()
    arrest = town.report(ARREST).incident
    town.run(1)
    (stolen,) = town.crew(arrest)
    chase = town.sim.report_incident(Incident(kind=WANTED, car=stolen)).incident
    town.run(2)
    assert len({stolen, *town.crew(arrest), *town.crew(chase)}) == 3


def test_a_parked_responder_of_the_host_is_called_and_never_removed():
    town = Town()
    town.sim.set_fleet(NO_FLEET)
    engine = town.station(Service.FIRE, 5)
    town.run(20)
    incident = town.report(FIRE).incident
    town.run(1)
    assert town.crew(incident) == [engine]
    town.finish()
    town.run(60)
    assert town.sim.has_car(engine)


def test_responders_come_and_go_out_of_sight():
    town = Town()
    x, y, _ = town.spot(1)
    town.sim.write_viewers(viewers := np.array([viewer((x, y), view_distance=150.0)], VIEWER))
    incident = town.report(INJURY).incident
    assert town.run(5, until=lambda: town.crew(incident))
    crew = town.crew(incident)[0]
    assert math.dist(town.sim.state_of(crew).position, viewers[0].position) > 100
    town.finish()
    assert town.run(600, until=lambda: not town.sim.has_car(crew))
    assert town.causes(EventKind.CAR_REMOVED) == [Cause.NOT_NEEDED]


def test_nearby_suspects_share_one_response_until_they_part():
    town = Town()
    low = town.report(WANTED, level=1).incident
    high = town.report(WANTED, town.spot(1, east=30), level=2).incident
    town.run(3)
    assert town.state(low).merged_into == high
    assert (len(town.crew(low)), len(town.crew(high))) == (0, 2)
    far = max((town.spot(it) for it in range(30)), key=lambda it: math.dist(it, town.spot(1)))
    town.sim.update_incident(low, Incident(kind=WANTED, position=far, level=1))
    town.run(3)
    assert (town.state(low).merged_into, len(town.crew(low))) == (None, 1)


def test_the_wanted_table_is_data_and_demand_follows_the_level():
    town = Town()
    town.sim.set_wanted_response(2, WantedResponse(pursuers=5))
    report = Incident(kind=WANTED, position=town.spot(1), level=2)
    incident = town.sim.report_incident(report).incident
    town.run(4)
    first = town.crew(incident)
    assert len(first) == town.sim.wanted_response(2).pursuers == 5
    town.sim.update_incident(incident, replace(report, level=1))
    town.run(1)
    assert town.crew(incident) == first[:1]
    town.sim.update_incident(incident, replace(report, level=0))
    town.run(1)
    assert town.sim.incidents() == []


def test_fires_cluster_and_close_only_when_fire_and_engines_have_settled():
    town = Town()
    incident = town.report(FIRE, level=2).incident
    joined = town.report(FIRE, town.spot(1, east=12), level=2)
    assert (joined.incident, joined.refusal) == (incident, None)
    town.run(1)
    assert (town.state(incident).level, town.state(incident).radius) == (4, pytest.approx(6))
    assert town.run(300, until=lambda: town.state(incident).level == 0)
    town.run(5)
    assert town.state(incident).arrived.fire > 0
    assert town.report(FIRE, level=1).incident == incident  # it flares up again
    town.run(8)
    assert town.state(incident) is not None
    town.finish()


def test_an_ambulance_is_withdrawn_while_the_scene_is_unsafe():
    town = Town()
    report = Incident(kind=INJURY, position=town.spot(1))
    incident = town.sim.report_incident(report).incident
    town.run(2)
    town.sim.update_incident(incident, replace(report, is_unsafe=True))
    town.run(20)
    assert (town.crew(incident), town.state(incident).progress) == ([], 0.0)
    town.sim.update_incident(incident, report)
    town.finish()


def test_a_scripted_incident_waits_for_all_its_services():
    town = Town(cars=30)
    demand = Responders(police=2, fire=1, ambulance=1)
    incident = town.report(SCRIPTED, demand=demand, duration=10.0).incident
    assert town.run(300, until=lambda: town.state(incident).arrived == demand)
    assert town.state(incident).progress == 0
    assert not town.run(9, until=lambda: not town.sim.incidents())
    town.finish(3)


def test_crews_queued_behind_their_own_on_a_single_lane_go_on_foot():
    town = Town(scenes.straight_road(1, 0), cars=25)
    town.sim.set_fleet(Responders(police=1))
    report = Incident(kind=SCRIPTED, position=(370.0, -5.0, 0.0), demand=Responders(police=2))
    incident = town.sim.report_incident(report).incident
    assert town.run(120, until=lambda: town.state(incident).arrived.police == 1)
    town.sim.populate(0)
    police = town.sim.responder_spec(Service.POLICE)
    assert town.run(60, lambda: town.sim.spawn(town.sim.nearest_lane((8, 0, 0), 5.0), police))
    town.finish()
    assert town.causes(EventKind.RESPONDER_RELEASED) == [Cause.RESOLVED] * 2


def test_a_scene_in_a_closed_area_is_served():
    town = Town(cars=30)
    town.sim.close_area(Area(town.spot(1), 20.0))
    town.report(INJURY)
    town.finish()


def test_a_responder_that_is_stuck_far_away_is_replaced():
    town = Town(scenes.straight_road(1, 0))
    police, sim = town.sim.responder_spec(Service.POLICE), town.sim
    stuck = sim.spawn(sim.nearest_lane((20, 0, 0), 5.0), police)
    sim.set_dummy(sim.spawn(sim.nearest_lane((60, 0, 0), 5.0)), True)
    incident = town.report(ARREST, (370.0, -5.0, 0.0)).incident
    town.run(1)
    assert town.crew(incident) == [stuck]
    town.finish()
    assert town.causes(EventKind.RESPONDER_RELEASED) == [Cause.CUT_OFF, Cause.RESOLVED]


@pytest.mark.parametrize("is_removed", [True, False])
def test_a_pursuit_outlasts_an_edit_of_the_road_where_the_suspect_was_last_seen(is_removed):
    editor = RoadEditor.grid_town(3)
    town = Town(editor.bake())
    incident = town.report(WANTED, (95.0, -2.0, 0.0)).incident
    town.run(0.1)
    town.sim.update_incident(incident, Incident(kind=WANTED, position=(95, -500, 0), level=2))
    road = next(it for it in editor.road_ids() if editor.road(it).name == "Street 1")
    editor.apply(roads.RemoveRoad(road) if is_removed else roads.SplitRoad(road, (60, 0, 0)))
    town.sim.set_network(editor.bake())
    town.run(5)
    assert len(town.crew(incident)) == (1 if is_removed else 2)  # the first is on its trail
    town.sim.update_incident(incident, Incident(kind=WANTED, position=(180, -2, 0), level=2))
    town.finish()


def test_registries_are_mirrored_as_bytes_across_frames():
    ours, theirs = Town(), Simulation(grid(), frame=UNREAL)
    theirs.set_peer(3)
    incident = ours.report(ARREST).incident
    ours.run(2)
    assert theirs.mirror_dispatch(ours.sim.dispatch_bytes()) == 0
    (local,), (remote,) = ours.sim.incidents(), theirs.incidents()
    assert (local.is_remote, remote.is_remote, remote.incident) == (False, True, incident)
    assert remote.position[:2] == pytest.approx((100 * local.position[0], -100 * local.position[1]))
    assert theirs.assignments() == [replace(it, is_remote=True) for it in ours.sim.assignments()]
    again = theirs.report_incident(Incident(kind=ARREST, position=remote.position))
    assert (again.incident, again.refusal) == (incident, Refusal.DUPLICATE)
    with pytest.raises(ArgumentError, match="belongs to peer 0"):
        theirs.cancel_incident(incident)
    theirs.step(1.0)
    assert theirs.stats().cars == 0
    own = theirs.report_incident(Incident(kind=FIRE, position=remote.position)).incident
    ours.sim.mirror_dispatch(theirs.dispatch_bytes())  # only its own records travel
    assert [(it.incident, it.owner) for it in ours.sim.incidents()] == [(incident, 0), (own, 3)]
    theirs.forget_peer(0)
    assert [it.incident for it in theirs.incidents()] == [own]


def test_damaged_registries_are_refused_and_the_last_good_ones_kept():
    ours, theirs = Town(), Simulation(grid())
    ours.report(ARREST)
    data = ours.sim.dispatch_bytes()
    with pytest.raises(ArgumentError, match="own number"):
        theirs.mirror_dispatch(data)
    theirs.set_peer(1)
    theirs.mirror_dispatch(data)
    flipped = (data[:at] + bytes([data[at] ^ 4]) + data[at + 1 :] for at in range(len(data)))
    for damaged in (*flipped, *(data[:at] for at in range(len(data)))):
        with pytest.raises(ArgumentError):
            theirs.mirror_dispatch(damaged)
    assert len(theirs.incidents()) == 1


_NUMBERS = st.integers(0, 40)
_ACTS = st.one_of(
    st.tuples(st.just("report"), _NUMBERS, st.sampled_from(IncidentKind), st.integers(1, 5)),
    st.tuples(st.sampled_from(["cancel", "remove", "unseat", "chase", "relevel"]), _NUMBERS),
    st.tuples(st.just("wait"), st.sampled_from([0, 1, 5, 25])),
)


def act(town, name, number, kind=None, level=None):
    sim = town.sim
    incidents, cars = sim.incidents(), cars_of(sim)
    responders = cars["car"][cars["service"] != Service.CIVILIAN].tolist()
    if name == "report":
        town.report(kind, number, level=level, demand=Responders(1, 1, 1))
    elif name == "chase":
        sim.report_incident(Incident(kind=WANTED, car=int(cars[number % len(cars)].car), level=4))
    elif name == "wait":
        town.run(number)
    elif name == "cancel" and incidents:
        sim.cancel_incident(incidents[number % len(incidents)].incident)
    elif name == "relevel" and incidents:
        old = incidents[number % len(incidents)]
        report = Incident(kind=old.kind, position=town.spot(number), level=number % 6)
        sim.update_incident(old.incident, report)
    elif name == "remove":
        sim.remove((responders or [int(cars[0].car)])[number % max(len(responders), 1)])
    elif name == "unseat" and responders:
        sim.set_driver_seated(responders[number % len(responders)], False)


@settings(max_examples=20, derandomize=True, deadline=None, database=None)
@given(st.lists(_ACTS, min_size=5, max_size=25))
def test_no_order_of_incidents_wrecks_and_cancellations_leaks(acts):
    town = Town(cars=8)
    sim, lanes, rows = town.sim, town.sim.lanes().tobytes(), len(town.sim.car_buffer())
    for one in acts:
        act(town, *one)
        town.run(0.6)
        live = [it for it in sim.assignments() if it.completed_at is None]
        cars = cars_of(sim)
        assert len({it.car for it in live}) == len(live)
        assert {it.car for it in live} == set(cars["car"][cars["alarm"] != Alarm.OFF].tolist())
        assert {it.incident for it in live} <= {it.incident for it in sim.incidents()}
        for state in sim.incidents():
            assert all(state.assigned[it] <= state.demand[it] for it in list(Service)[1:])
    for state in sim.incidents():
        sim.cancel_incident(state.incident)
    town.run(45)
    kinds = [it.kind for it in town.events]
    assert kinds.count(EventKind.RESPONDER_ASSIGNED) == kinds.count(EventKind.RESPONDER_RELEASED)
    assert (sim.incidents(), sim.assignments()) == ([], [])
    assert set(cars_of(sim)["service"].tolist()) <= {Service.CIVILIAN}
    assert sim.lanes().tobytes() == lanes  # no roadblock's closure is left
    assert len(sim.car_buffer()) == rows
    spots = (town.spot(1, east=4.0 * it - 100) for it in range(64))
    assert all(town.report(ARREST, it).refusal is None for it in spots)


def test_a_responder_that_is_held_up_is_not_sent():
    town = Town(scenes.straight_road(1, 0))
    police, sim = town.sim.responder_spec(Service.POLICE), town.sim
    held = sim.spawn(sim.nearest_lane((20, 0, 0), 5.0), police)
    sim.set_dummy(sim.spawn(sim.nearest_lane((40, 0, 0), 5.0)), True)
    town.run(40)
    incident = town.report(ARREST, (370.0, -5.0, 0.0)).incident
    town.run(1)
    assert held not in town.crew(incident)
    town.finish()
    assert town.causes(EventKind.RESPONDER_RELEASED) == [Cause.RESOLVED]


def test_the_time_that_a_responder_was_parked_does_not_count_as_being_stuck():
    town = Town(scenes.straight_road(1, 0))
    sim, place = town.sim, town.sim.nearest_lane((20, 0, 0), 5.0)
    parked = sim.spawn(place, sim.responder_spec(Service.POLICE))
    sim.set_destination(parked, place)
    sim.set_dummy(blocker := sim.spawn(sim.nearest_lane((26, 0, 0), 5.0)), True)
    town.run(90)
    incident = town.report(ARREST, (370.0, -5.0, 0.0)).incident
    town.run(3)
    sim.remove(blocker)
    assert town.crew(incident) == [parked]
    town.finish()
    assert town.causes(EventKind.RESPONDER_RELEASED) == [Cause.RESOLVED]
