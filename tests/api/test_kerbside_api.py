"""Parked cars, buses and cyclists with saving, streaming, edits, frames and bad arguments."""

import math

import numpy as np
import pytest
from api_scenes import cars_of, editor_of, events_of, road, run_for
from streamed import FRAMES, Game, loaded, split_town, town, viewer

from drivengine import (
    ArgumentError,
    BayKind,
    Cause,
    CommandError,
    DriverTask,
    EventKind,
    Network,
    Recording,
    RoadEditor,
    Simulation,
    TaskKind,
    UnknownIdError,
    roads,
)
from drivengine_cli.headless import mix_in


def stage(sim):
    """One of everything. Returns the car that is to park."""
    mix_in(sim, bikes=0.2)
    sim.populate(120), sim.populate_people(300), sim.populate_bays(0.5), sim.populate_bus_lines(4)
    run_for(sim, 90, 0.1)
    car = sim.spawn(sim.nearest_lane((300, 118, 0), 5)) or int(cars_of(sim)["car"][0])
    sim.set_task(car, DriverTask(kind=TaskKind.PARK, position=(368, 180, 0)))
    run_for(sim, 20, 0.1)
    return car


def test_a_snapshot_and_two_threads_give_the_same_run():
    sim, threaded = Simulation(town()), Simulation(town(), threads=2)
    stage(sim), stage(threaded)
    for _ in range(6):
        restored = Simulation(town())
        restored.restore(sim.snapshot())
        for it in (sim, restored, threaded):
            run_for(it, 11, 0.1)
        assert sim.state_hash() == restored.state_hash() == threaded.state_hash()


def test_a_recording_verifies_and_shows_who_is_parked():
    sim = Simulation(town())
    sim.start_recording()
    stage(sim)
    now, cars = sim.stats().time, sim.car_details()
    run_for(sim, 1, 0.1)
    recording = Recording.from_bytes(sim.stop_recording())
    assert (recording.verify().difference, recording.verify().state_hash) == (
        None,
        sim.state_hash(),
    )
    assert recording.car_details_at(now)["is_parked"].sum() == cars["is_parked"].sum() > 100


def test_all_of_it_outlasts_another_bake():
    manifest, regions = split_town()
    car, before = stage(sim := loaded(manifest, regions, regions)), sim.car_details()
    manifest, regions = town().split(400)
    other = loaded(manifest, regions, regions)
    other.restore(sim.snapshot())
    assert (other.car_details()["is_parked"] == before["is_parked"]).all()
    events_of(other)
    run_for(other, 150, 0.1)
    kinds = [it.kind for it in events_of(other)]
    assert car in other.car_details()["car"][other.car_details()["is_parked"]]
    assert kinds.count(EventKind.BUS_ARRIVED) >= 4
    assert other.stats().recoveries == 0


def test_parked_cars_and_buses_keep_round_a_viewer_who_streams_the_map():
    manifest, regions = split_town()
    game = Game(sim := Simulation(manifest), regions.get)
    sim.write_viewers(viewer((120, 0, 2)))
    game.run(1)
    sim.populate(30), sim.populate_bays(0.5, reach=100), sim.populate_bus_lines(2)
    buffer, bays = sim.car_buffer(), town().bays()
    for step in range(1, 800):
        sim.write_viewers(viewer(eye := (120 + 0.45 * step, 0.7 * step, 2)))
        game.run(0.1)
    parked = cars_of(sim)[sim.car_details()["is_parked"]]
    near = np.linalg.norm(bays["position"] - eye, axis=1) < 115
    assert len(parked) == pytest.approx(near.sum() / 2, rel=0.4)
    assert np.linalg.norm(parked["position"] - eye, axis=1).max() < 130
    assert game.count(EventKind.BUS_ARRIVED) > 0
    assert sim.read_cars(buffer) > 30
    game.assert_clean()


def test_parked_cars_go_with_their_bays_and_with_a_lower_share():
    editor = RoadEditor.grid_town(1)
    sim = Simulation(editor.bake())
    sim.populate_bays(1.0)
    count = len(cars_of(sim))
    avenue = next(it for it in editor.road_ids() if editor.road(it).parking)
    editor.apply(roads.RemoveParking(avenue, "left"))
    sim.set_network(editor.bake())
    run_for(sim, 3, 0.1)
    assert len(cars_of(sim)) == count * 3 / 4
    sim.populate_bays(0.0)
    assert len(cars_of(sim)) == 0
    assert Cause.SURPLUS in {it.cause for it in events_of(sim)}


def test_commands_lay_bays_stops_and_lines_and_leave_the_lanes_alone():
    editor = editor_of(road((0, 0), (300, 0)))
    before = editor.bake()
    line = roads.BusLine("Night", ((150, -4, 0), (150, 4, 0), (150, 90, 0)))
    editor.apply(
        roads.AddParking(1, "right", (20, 0, 0), (60, 0, 0)),
        roads.AddBusStop(1, line.stops[0], lay_by=True),
        roads.AddBusStop(1, line.stops[1]),
        roads.SetBusLine(line),
    )
    network = Network.from_bytes(RoadEditor.from_bytes(editor.to_bytes()).bake().to_bytes())
    bays = network.bays()
    assert bays["kind"].tolist() == [BayKind.LAY_BY, BayKind.STOP, *[BayKind.PARKING] * 5]
    assert bays["position"][:3, :2] == pytest.approx(
        np.array([(150, -5.15), (150, 1.75), (28, -4.65)])
    )
    assert [(it.name, it.stops) for it in network.bus_lines()] == [("Night", (*bays["bay"][:2],))]
    assert (network.lane_points() == before.lane_points()).all()
    assert network.surface()["corners"][..., 1].min() == pytest.approx(-6.8)
    with pytest.raises(CommandError, match="there is no bus line 'Day'"):
        editor.apply(roads.RemoveBusLine("Day"))
    editor.apply(roads.RemoveBusStop(1, (150, 4, 0)))
    assert len(editor.bake().bus_lines()[0].stops) == 1


@pytest.mark.parametrize("name", FRAMES)
def test_bays_speak_the_hosts_frame(name):
    frame, point, yaw = FRAMES[name]
    native, bay = town().bays()[-1], town().in_frame(frame).bays()[-1]
    assert bay["position"] == pytest.approx(point(*native["position"]))
    assert bay["length"] == pytest.approx(native["length"] * frame.units_per_metre)
    turn = 360 if name != "native" else math.tau
    assert math.remainder(bay["yaw"] - yaw(math.degrees(native["yaw"])), turn) == pytest.approx(0)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda sim: sim.populate_bays(1.5), ArgumentError, "share"),
        (lambda sim: sim.populate_bays(math.nan), ArgumentError, "share"),
        (lambda sim: sim.populate_bays(0.5, reach=2), ArgumentError, "reach"),
        (lambda sim: sim.populate_bus_lines(-1), ArgumentError, "count"),
        (lambda sim: sim.bus_of(5), UnknownIdError, "no car 5"),
    ],
)
def test_a_bad_call_is_refused_and_changes_nothing(call, error, words):
    sim = Simulation(town())
    before = sim.state_hash()
    with pytest.raises(error, match=words):
        call(sim)
    assert sim.state_hash() == before
