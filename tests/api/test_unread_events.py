"""A host that never reads events does not grow, and loses none that needs an answer."""

import numpy as np

from drivengine import EVENT, Body, EventKind, RoadEditor, Simulation

ROOM = 4096 + 8 * 10  # for ten cars


def all_events(sim):
    buffer = np.zeros(100_000, EVENT)
    return buffer[: sim.read_events(buffer)]


def neglected(hitches):
    sim = Simulation(RoadEditor.grid_town(1).bake())
    sim.populate(10, physical=3)
    sim.set_traffic_enabled(False)
    for _ in range(hitches):
        sim.step(0.3)
    return sim


def test_nothing_is_dropped_while_there_is_room():
    sim = neglected(ROOM - 13)
    assert (len(all_events(sim)), sim.dropped_events()) == (ROOM, 0)


def test_the_oldest_are_dropped_and_counted_but_none_that_needs_an_answer():
    sim = neglected(ROOM + 500)
    cars, events = sim.car_buffer(), all_events(sim)
    cars = cars[: sim.read_cars(cars)]
    assert sim.dropped_events() == 10 + 500
    assert events["kind"].tolist() == [EventKind.BODY_WANTED] * 3 + [EventKind.HITCH] * ROOM
    assert set(events["car"][:3]) == set(cars["car"][cars["body"] == Body.PENDING])
    assert (np.diff(events["time"]) >= 0).all()


def test_a_snapshot_keeps_the_queue_and_the_count():
    sim, restored = neglected(ROOM + 500), neglected(0)
    restored.restore(sim.snapshot())
    assert restored.dropped_events() == 510
    assert all_events(restored).tolist() == all_events(sim).tolist()
