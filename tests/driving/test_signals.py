"""Signal plans, and the facade that shows them."""

from itertools import groupby

import numpy as np
import pytest

from benchmarks.sketch import Sketch
from drivengine import (
    Advice,
    Approach,
    ArgumentError,
    Bulb,
    Colour,
    EventKind,
    RoadEditor,
    Simulation,
    Turn,
    UnknownIdError,
)
from drivengine.host import SignalDirector
from drivengine.roads import MovementFilter, Phase, SignalPlan
from drivengine_core.traffic.signals.aspects import Aspect, stop_policy
from tests.driving import scenes
from tests.driving.scenes import EAST_ARM, NORTH_ARM, SOUTH_ARM, WEST_ARM, inbound, outbound


def readings(sim):
    signals = sim.signal_buffer()
    sim.read_signals(signals)
    return signals


def light_of(sim, arm, turn=Turn.STRAIGHT):
    lights = sim.network.lights()
    lights = lights[lights["turn"] == turn]
    return int(
        lights["lane"][
            np.linalg.norm(lights["position"][:, :2] - inbound(arm, 12), axis=1).argmin()
        ]
    )


def reading(sim, light):
    signals = readings(sim)
    return signals[signals["lane"] == light][0]


def crossroads_with(phases, left_hand=False, **options):
    sketch, junction = scenes.crossroads("signals", left_hand=left_hand)
    sketch.signals(junction, SignalPlan(scenes.axis_groups(junction), tuple(phases), **options))
    return sketch.bake()


def in_turn(**green):
    return [
        phase
        for group in (0, 1)
        for phase in (Phase(permitted=(group,), **green), Phase(3, amber=(group,)), Phase(1))
    ]


def test_fixed_time_lights_depend_on_the_clock_alone():
    network = RoadEditor.grid_town(2).bake()
    server, late_client = Simulation(network, seed=1), Simulation(network, seed=2)
    server.populate(40)
    server.set_clock(1.7e9)
    for step in range(1, 500):
        server.step(0.125)
        late_client.set_clock(1.7e9 + step * 0.125)
        assert readings(server).tobytes() == readings(late_client).tobytes()


def test_a_plan_runs_from_its_offset_and_counts_down_to_each_change():
    sim = Simulation(crossroads_with(in_turn(duration=10), offset=5.0))
    light, seen = light_of(sim, WEST_ARM), []
    for clock in (5, 14, 15.5, 18.5, 32, 33):
        sim.set_clock(clock)
        seen.append(reading(sim, light)[["colour", "remaining", "has_remaining"]].tolist())
    green, amber, red = Colour.GREEN, Colour.AMBER, Colour.RED
    expected = [(green, 10), (green, 1), (amber, 2.5), (red, 14.5), (red, 1), (green, 10)]
    assert seen == [(*state, True) for state in expected]


def test_an_actuated_light_rests_on_green_until_a_car_calls(rig):
    run = rig(crossroads_with(in_turn(duration=5, longest=20)))
    main, side = light_of(run.sim, WEST_ARM), light_of(run.sim, SOUTH_ARM)
    run.run(60, 0.1)
    assert (reading(run.sim, main).colour, reading(run.sim, side).colour) == (
        Colour.GREEN,
        Colour.RED,
    )
    assert not reading(run.sim, main).has_remaining
    run.spawn(inbound(SOUTH_ARM, 40))
    assert run.run(4.5, until=lambda: reading(run.sim, side).colour == Colour.GREEN)


def test_traffic_extends_an_actuated_green_up_to_its_longest(rig):
    run = rig(crossroads_with(in_turn(duration=5, longest=20)))
    main = light_of(run.sim, WEST_ARM)
    run.spawn(inbound(SOUTH_ARM, 16))
    for distance in range(16, 118, 7):
        run.spawn(inbound(WEST_ARM, distance), to=outbound(EAST_ARM, 40))
    run.run(30, until=lambda: reading(run.sim, main).colour != Colour.GREEN)
    assert run.time == pytest.approx(20, abs=0.2)


def test_actuated_all_red_is_held_for_a_car_inside_but_not_for_ever(rig):
    run = rig(crossroads_with(in_turn(duration=5, longest=20)))
    run.park_player(inbound(WEST_ARM, 6))
    run.spawn(inbound(SOUTH_ARM, 16))
    side = light_of(run.sim, SOUTH_ARM)
    assert run.run(20, until=lambda: reading(run.sim, side).colour == Colour.GREEN)
    assert run.time == pytest.approx(5 + 3 + 1 + 6, abs=0.2)


@pytest.mark.parametrize("protected", [True, False])
def test_a_protected_turn_goes_first_and_a_permitted_one_gives_way(rig, protected):
    sketch, junction = scenes.crossroads("signals")
    turn = (MovementFilter(junction, WEST_ARM, to_arm=NORTH_ARM),)
    first = Phase(30, protected=(0,), permitted=(1,)) if protected else Phase(30, permitted=(0, 1))
    phases = first, Phase(5, permitted=(2,))
    sketch.signals(junction, SignalPlan((turn, *scenes.axis_groups(junction)), phases))
    run = rig(sketch.bake(), knows_brakes=True)
    turner = run.spawn(inbound(WEST_ARM, 70), 11.0, to=outbound(NORTH_ARM, 30))
    oncoming = run.spawn(inbound(EAST_ARM, 80), 11.0, to=outbound(WEST_ARM, 30))
    run.run(22)
    assert reading(run.sim, light_of(run.sim, WEST_ARM, Turn.LEFT)).is_protected == protected
    assert run.reported(EventKind.ARRIVED) == (
        [turner, oncoming] if protected else [oncoming, turner]
    )
    run.assert_clean()


@pytest.mark.parametrize("left_hand", [False, True], ids=["right", "left"])
@pytest.mark.parametrize("allowed", [True, False])
def test_turn_on_red_is_to_the_kerb_side_after_a_stop_and_gives_way(rig, allowed, left_hand):
    run = rig(crossroads_with(in_turn(duration=60), left_hand, turn_on_red=allowed))
    kerb_side, far_side = (WEST_ARM, EAST_ARM) if left_hand else (EAST_ARM, WEST_ARM)

    def send(origin, distance, target):
        start, goal = inbound(origin, distance, 0, left_hand), outbound(target, 30, 0, left_hand)
        return run.spawn(start, 10.0, to=goal)

    turner, crosser = send(SOUTH_ARM, 45, kerb_side), send(NORTH_ARM, 45, SOUTH_ARM)
    on_green = send(far_side, 115, kerb_side)
    run.run(25)
    assert run.reported(EventKind.ARRIVED) == ([on_green, turner] if allowed else [on_green])
    assert run.track(turner)["speed"].min() < 0.3 < 9 < run.track(on_green)["speed"].min()
    assert run.explain(crosser)["reason"] == "light"
    run.assert_clean()


def test_nobody_moves_in_a_pedestrian_phase_not_even_to_turn_on_red(rig):
    phases = [Phase(15, pedestrians=True), *in_turn(duration=20)]
    run = rig(crossroads_with(phases, turn_on_red=True))
    car = run.spawn(inbound(SOUTH_ARM, 20), to=outbound(EAST_ARM, 30))
    run.run(14.9)
    assert readings(run.sim)["pedestrians"].all()
    assert run.state(car).position[1] < -14
    assert run.run(10, until=lambda: run.reported(EventKind.ARRIVED))
    assert not readings(run.sim)["pedestrians"].any()


@pytest.fixture(scope="module")
def level_crossing():
    sketch = Sketch()
    junction = sketch.junction((0, 0), "rail_crossing", 5)
    sketch.road((-200, 0), junction)
    sketch.road(junction, (200, 0))
    return sketch.bake(), junction


def test_a_rail_crossing_is_empty_while_each_announced_train_passes(rig, level_crossing):
    network, junction = level_crossing
    run, trains, colours = rig(network), [(80, 10), (30, 10), (45, 5)], []
    run.sim.populate(16, physical=16)
    for arrives_in, duration in trains:
        run.sim.announce_train(junction, arrives_in=arrives_in, duration=duration)
    for _ in range(110):
        colours.append(Colour(readings(run.sim)[0].colour))
        run.run(1)
    on_the_rails = np.concatenate([t["time"][np.abs(t["x"]) < 7] for t in run.tracks().values()])
    for arrives_in, duration in trains:
        assert not ((on_the_rails > arrives_in - 5) & (on_the_rails < arrives_in + duration)).any()
    cycle = [Colour.GREEN, Colour.AMBER, Colour.RED]
    assert [colour for colour, _ in groupby(colours)] == [*cycle, *cycle, Colour.GREEN]
    assert (on_the_rails > 90).any()
    run.assert_clean()


def test_a_train_can_be_announced_only_at_a_rail_crossing():
    sketch, junction = scenes.crossroads("signals")
    sim = Simulation(sketch.bake())
    with pytest.raises(ArgumentError, match="rail crossing"):
        sim.announce_train(junction, arrives_in=20, duration=5)
    with pytest.raises(UnknownIdError):
        sim.announce_train(999, arrives_in=20, duration=5)


@pytest.mark.parametrize(
    ("clock", "turn", "distance", "amber_braking", "advice"),
    [
        (1, Turn.STRAIGHT, 30, 3.0, Advice.GO),
        (1, Turn.LEFT, 30, 3.0, Advice.SLOW),
        (10, Turn.STRAIGHT, 50, 3.0, Advice.STOP),
        (10, Turn.STRAIGHT, 10, 3.0, Advice.GO),
        (10, Turn.STRAIGHT, 27, 2.0, Advice.GO),
        (10, Turn.STRAIGHT, 27, 4.0, Advice.STOP),
        (20, Turn.STRAIGHT, 30, 3.0, Advice.STOP),
        (20, Turn.STRAIGHT, -2, 3.0, Advice.GO),
    ],
)
def test_the_stop_policy(clock, turn, distance, amber_braking, advice):
    sim = Simulation(crossroads_with(in_turn(duration=10)))
    sim.set_clock(clock)
    before = sim.state_hash()
    approach = Approach(distance=distance, speed=12.0, amber_braking=amber_braking)
    assert sim.advise(light_of(sim, WEST_ARM, turn), approach) == advice
    assert sim.state_hash() == before


@pytest.mark.parametrize(("distance", "advice"), [(41.0, Advice.STOP), (35.0, Advice.GO)])
def test_weak_brakes_are_used_rather_than_the_last_moment_of_amber(distance, advice):
    assert stop_policy((Aspect.AMBER, 3.0), False, distance, 13.8, 0.0, 1.8, 3.2) == advice


def test_an_override_changes_the_lamp_and_neither_the_phase_nor_the_drivers(rig):
    run = rig(scenes.light_on_a_straight(("red", 30), ("green", 30)))
    light, car = int(readings(run.sim)[0].lane), run.spawn((-30, 0))
    run.sim.override_light(light, Colour.GREEN)
    run.run(15)
    assert reading(run.sim, light)[["colour", "phase_colour"]].tolist() == (
        Colour.GREEN,
        Colour.RED,
    )
    assert run.state(car).position[0] < 0
    run.sim.override_light(light, None)
    assert reading(run.sim, light).colour == Colour.RED


def test_a_broken_bulb_stays_dark_and_the_others_work():
    sim = Simulation(scenes.light_on_a_straight(("green", 5), ("amber", 3), ("red", 5)))
    light, shown, director = int(readings(sim)[0].lane), [], SignalDirector(sim)
    director.add_light(light, shown.append)
    sim.set_light_damage(light, Bulb.AMBER)
    for _ in range(120):
        sim.step(0.1)
        director.update()
    assert shown == [Colour.GREEN, Colour.DARK, Colour.RED]
    assert reading(sim, light).damage == Bulb.AMBER
    with pytest.raises(UnknownIdError, match="no light"):
        sim.set_light_damage(int(sim.network.lights()["approach"][0]), Bulb.RED)


def test_lights_stand_out_more_at_dusk_at_night_and_under_cloud():
    sim = Simulation(scenes.light_on_a_straight(("green", 5)))

    def brightness(hour, overcast=0.0):
        sim.set_daylight(hour=hour, overcast=overcast)
        return readings(sim)[0].brightness

    assert 0 < brightness(12) < brightness(12, overcast=1) < brightness(18) < brightness(0) == 1
    with pytest.raises(ArgumentError):
        sim.set_daylight(hour=float("nan"))
