"""Where a car may be added, and how `populate` keeps its count."""

from drivengine import EventKind, RoadEditor, Simulation
from tests.driving import scenes


def test_a_car_is_not_added_where_it_could_not_stop_for_the_one_ahead(rig):
    run = rig(scenes.straight_road(1, 1))
    run.spawn((100, -1.75))
    assert run.spawn((90, -1.75), 13.0) is None
    assert run.spawn((90, -1.75), 0.0) is not None


def test_a_car_is_not_added_on_what_the_host_has_only_just_put_there(rig):
    run = rig(scenes.straight_road(1, 1))
    run.obstacles((300, -1.75, 4, 2))
    run.frame()
    run.adopt((100, -1.75))
    run.obstacles((200, -1.75, 4, 2))
    assert [run.spawn((x, -1.75)) for x in (100, 200)] == [None, None]
    assert run.spawn((300, -1.75)) is not None


def test_a_car_is_not_added_too_fast_for_a_junction_or_across_a_car_inside_one(rig):
    run = rig(scenes.crossroads("signals")[0].bake())
    assert run.spawn((-22, -1.75), 13.0) is None
    assert run.spawn((-5, -1.75)) is not None
    assert run.spawn((1.75, -5)) is None


def test_a_shortfall_is_made_up_on_a_network_that_has_room():
    sim = Simulation(RoadEditor().bake())
    sim.populate(30)
    assert sim.stats().shortfall == 30
    sim.set_network(RoadEditor.grid_town(1).bake())
    sim.step(0.3)
    assert (sim.stats().cars, sim.stats().shortfall) == (30, 0)


def test_when_a_body_is_refused_another_car_is_offered():
    sim = Simulation(RoadEditor.grid_town(1).bake())
    sim.populate(5, physical=1)
    events, offered = sim.event_buffer(), []
    for _ in range(90):
        for event in events[: sim.read_events(events)]:
            if event.kind == EventKind.BODY_WANTED:
                offered.append(int(event.car))
                sim.refuse_body(event.car)
        sim.step(0.1)
    assert len(offered) == len(set(offered)) == 5
