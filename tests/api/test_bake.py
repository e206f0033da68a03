import math

import numpy as np
import pytest
from api_scenes import (
    ONE_WAY,
    TWO_WAY,
    arc,
    cars_of,
    centre_lines,
    crossroads,
    densely,
    editor_of,
    events_of,
    lane,
    quick,
    road,
    run_for,
)
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from drivengine import (
    ArgumentError,
    EventKind,
    LanePlace,
    Material,
    ProblemKind,
    RoadEditor,
    Simulation,
    VehicleClass,
)
from drivengine.roads import (
    AddJunction,
    AddRoad,
    AddSignalPlan,
    AttachRoad,
    CrossSection,
    Junction,
    LaneCurve,
    MoveJunction,
    Movement,
    MovementFilter,
    Node,
    Phase,
    Port,
    RemoveJunction,
    RemoveRoad,
    Road,
    SetControl,
    SetMovements,
    SignalPlan,
    Slot,
    Waypoint,
)
from drivengine_core.lanes.layouts import Overlap
from drivengine_core.vehicles import TWO_WHEELERS


def straight(*sections, span=100.0, **rest):
    nodes = (Node((span * index, 0.0, 0.0), section) for index, section in enumerate(sections))
    return Road(tuple(nodes), **rest)


def open_sources(network):
    lanes = network.lanes()
    return set(lanes["source"][lanes["classes"] != 0].tolist())


@quick
@given(st.floats(15, 500), st.floats(10, 270), st.floats(2.5, 4), st.floats(-2, 2))
def test_offset_lanes_lie_within_a_centimetre_of_the_true_curve(radius, degrees, width, offset):
    section = CrossSection(
        (lane(1, "backward", width),),
        (Slot(9, "median", 1.0), lane(2, width=width), lane(3, width=width)),
        offset,
    )
    network = editor_of(arc(radius, degrees, section)).bake()
    outwards = [-width / 2, 1 + width / 2, 1 + 1.5 * width]
    for line, out in zip(centre_lines(network).values(), outwards, strict=True):
        x, y, _ = densely(line["position"]).T
        assert_allclose(np.hypot(x, y), radius - offset + out, atol=0.01, rtol=0)
        turned = np.unwrap(np.arctan2(y, x))
        assert math.degrees(turned[-1] - turned[0]) == pytest.approx(math.copysign(degrees, out))


@pytest.mark.parametrize(
    ("taper", "blend"), [("linear", lambda t: t), ("smooth", lambda t: t * t * (3 - 2 * t))]
)
def test_a_widening_slot_pushes_its_neighbour_out(taper, blend):
    sections = (CrossSection(right=(lane(1, width=width), lane(2))) for width in (3, 5))
    inner, outer = centre_lines(editor_of(straight(*sections, taper=taper)).bake()).values()
    x, y, _ = densely(outer["position"]).T
    assert_allclose(y, -(3 + 2 * blend(x / 100)) - 1.75, atol=0.01)
    assert_allclose(inner["width"], 3 + 2 * blend(inner["position"][:, 0] / 100), atol=0.01)


def test_a_lane_that_appears_and_ends_is_entered_and_left_by_changing():
    wide = CrossSection(right=(lane(1), lane(2)))
    network = editor_of(straight(ONE_WAY, wide, wide, ONE_WAY)).bake()
    assert network.problems() == []
    start, extra, goal = (
        network.nearest_lane(point, 0.01)
        for point in [(5, -1.75, 0), (150, -5.25, 0), (295, -1.75, 0)]
    )
    assert network.route(start, extra).lanes[-1] == extra.lane != start.lane
    assert network.route(extra, goal).lanes[-1] == goal.lane != extra.lane
    widths = centre_lines(network)[extra.lane]["width"]
    assert (widths[0], widths.max(), widths[-1]) == pytest.approx((0, 3.5, 0))


def test_a_lane_follows_its_own_curve_in_its_own_direction():
    curve = tuple(Waypoint(point) for point in [(0, 2, 0), (50, 9, 1), (100, 2, 0)])
    network = editor_of(straight(TWO_WAY, TWO_WAY, lane_curves=(LaneCurve(2, curve),))).bake()
    plain, own = centre_lines(network).values()
    assert_allclose(plain["position"][:, 1], -1.75)
    assert_allclose(own["position"][[0, -1]], [(100, 2, 0), (0, 2, 0)], atol=1e-6)
    assert network.nearest_lane((50, 9, 1), 0.01).lane == own["lane"][0]


def test_a_movement_follows_its_own_curve():
    editor = crossroads("priority")
    curve = tuple(Waypoint(it) for it in [(12, 1.75, 0), (0, 3, 0.2), (-12, 1.75, 0)])
    editor.apply(SetMovements(5, (Movement(0, 2, 2, 1, curve),)))
    ((lane, line),) = centre_lines(editor.bake(), 5).items()
    assert np.linalg.norm(line["position"] - (0, 3, 0.2), axis=1).min() < 0.01
    assert editor.bake().nearest_lane((0, 3, 0.2), 0.4).lane == lane  # cars round off its ends


def test_lanes_and_surface_follow_height_and_banking():
    section = CrossSection(TWO_WAY.left, TWO_WAY.right, bank=0.1)
    network = editor_of(road((0, 0, 10), (100, 0, 18), section=section)).bake()
    surface = network.surface()
    asphalt = surface["corners"][surface["material"] == Material.ASPHALT]
    for points in (network.lane_points()["position"], asphalt.reshape(-1, 3)):
        x, y, z = points.T
        assert_allclose(z, 10 + 0.08 * x + math.tan(0.1) * y, atol=0.01)
    areas = np.cross(asphalt[:, 1] - asphalt[:, 0], asphalt[:, 2] - asphalt[:, 0])[:, 2] / 2
    assert areas.min() >= 0
    assert areas.sum() == pytest.approx(700 * math.cos(0.1))


@pytest.mark.parametrize(
    ("right", "complaint"),
    [
        ((lane(2), lane(1)), "swap places"),
        ((lane(1), lane(3)), "slot 2 ends where slot 3 begins"),
        ((lane(1), lane(2, "backward")), "slot 2 changes"),
        ((lane(1), lane(2), lane(2)), "slot 2 is listed twice"),
    ],
)
def test_unresolvable_slots_are_reported_and_not_guessed_at(right, complaint):
    usual = CrossSection(right=(lane(1), lane(2)))
    faulty = straight(usual, usual, CrossSection(right=right), name="Mill Lane")
    network = editor_of(road((0, 50), (99, 50)), faulty).bake()
    (problem,) = network.problems()
    assert (problem.kind, problem.source) == (ProblemKind.UNRESOLVABLE_SLOTS, 2)
    assert "road 2 ('Mill Lane')" in problem.message
    assert complaint in problem.message
    assert math.dist(problem.point, (150, 0, 0)) < 1
    assert network.nearest_lane((150, -1.75, 0), 20) is None
    assert 1 in open_sources(network)


@pytest.mark.parametrize("way", [1, -1], ids=["left", "right"])
def test_a_fold_closes_only_the_lane_that_has_it_and_names_road_and_place(way):
    def bend(radius):
        section = CrossSection(
            (lane(1, "backward"), Slot(3, "pavement", 8)), (lane(2), Slot(4, "pavement", 8))
        )
        poses = [
            ((0, 0), (1, 0)),
            ((300, 0), (1, 0)),
            ((300 + radius, radius), (0, 1)),
            ((300 + radius, 300), (0, 1)),
        ]
        nodes = (Node((x, way * y, 0), section, (dx, way * dy, 0)) for (x, y), (dx, dy) in poses)
        return editor_of(road((0, 900), (99, 900)), Road(tuple(nodes), "Devil's Elbow")).bake()

    only_the_pavement = bend(8)
    assert only_the_pavement.problems() == []
    assert only_the_pavement.lanes()["classes"].all()
    network = bend(3)
    (problem,) = (it for it in network.problems() if it.kind == ProblemKind.FOLDED_OFFSET)
    assert 'road 2 ("Devil\'s Elbow")' in problem.message
    assert math.dist(problem.point, (302, way, 0)) < 5
    lanes = network.lanes()
    (closed,) = lanes["lane"][lanes["classes"] == 0]
    with pytest.raises(ArgumentError, match="closed"):
        Simulation(network).spawn(LanePlace(closed, 10))


def test_a_turn_that_no_car_can_steer_is_reported_and_closed():
    network = crossroads(setback=4).bake()
    problems = network.problems()
    assert {(it.kind, it.source) for it in problems} == {(ProblemKind.TURN_TOO_TIGHT, 5)}
    assert all("junction 5 ('The Cross')" in it.message for it in problems)
    corners = {(x > 0, y > 0) for x, y, _ in (it.point for it in problems) if math.hypot(x, y) < 5}
    assert len(corners) == 4
    from_west = network.nearest_lane((-50, -1.75, 0), 1)
    assert network.route(from_west, network.nearest_lane((-1.75, -50, 0), 1)) is None
    assert network.route(from_west, network.nearest_lane((50, -1.75, 0), 1)) is not None


def test_a_bend_is_open_only_to_the_classes_that_can_take_it():
    def classes(radius):
        section = CrossSection(right=(lane(1),), offset=1.75)
        return editor_of(arc(radius, 90, section)).bake().lanes()["classes"][0] & ~np.uint8(
            TWO_WHEELERS
        )

    assert classes(3) == 0
    assert classes(6) == 1 << VehicleClass.CAR | 1 << VehicleClass.VAN
    assert classes(200) >> VehicleClass.BUS & 1


def test_a_movement_from_a_lane_that_runs_the_other_way_is_reported():
    editor = crossroads("priority")
    editor.apply(SetMovements(5, (Movement(0, 1, 2, 1),)))
    assert (ProblemKind.BAD_MOVEMENT, 5) in [
        (it.kind, it.source) for it in editor.bake().problems()
    ]


def test_a_movement_that_never_gets_green_is_reported():
    editor = crossroads()
    groups = (tuple(MovementFilter(5, arm) for arm in (0, 1, 2)),)
    editor.apply(AddSignalPlan(SignalPlan(groups, (Phase(9, permitted=(0,)),))))
    editor.apply(SetControl(5, "signals", 6))
    problems = [it for it in editor.bake().problems() if it.kind == ProblemKind.NO_SIGNAL]
    assert problems
    assert all("of arm 3 to" in it.message for it in problems)


@pytest.mark.parametrize("left_hand", [False, True])
@pytest.mark.parametrize("blocks", [1, 3])
def test_a_generated_town_has_no_problems_and_no_closed_lanes(blocks, left_hand):
    network = RoadEditor.grid_town(blocks, left_hand=left_hand).bake()
    assert network.problems() == []
    assert network.lanes()["classes"].all()
    assert 0 < network.lanes()["lane"].min() < network.lanes()["lane"].max() < 1 << 53


def test_lane_and_light_ids_survive_edits_elsewhere():
    editor = RoadEditor.grid_town(2)  # junctions 1 to 9; road 10 leaves junction 1
    before = editor.bake()
    editor.apply(RemoveRoad(10), RemoveJunction(1), AddRoad(road((0, -50), (99, -50))))
    after = editor.bake()
    for source in (5, 8, 9, 15, 21):
        old, new = centre_lines(before, source), centre_lines(after, source)
        assert old.keys() == new.keys() != set()
        assert all(np.array_equal(old[number], new[number]) for number in old)
    assert set(after.lights()["lane"]) >= set(centre_lines(before, 5))


@pytest.mark.parametrize(
    "editor", [crossroads("priority"), RoadEditor.grid_town(2)], ids=["1", "2"]
)
def test_both_sides_of_a_conflict_or_merge_read_one_fact(editor):
    zones = editor.bake()._baked.gathered("conflicts")
    by_pair = {(z.lane, z.other, z.tier, z.other_tier): z for z in zones}
    assert {Overlap.CROSS, Overlap.MERGE} <= set(zones["overlap"].tolist())
    for (one, other, tier, other_tier), zone in by_pair.items():
        mirror = by_pair[other, one, other_tier, tier]
        assert zone.overlap == mirror.overlap
        for name in ("enter", "leave", "lag"):
            assert zone[name] == mirror[f"other_{name}"]
        assert not (zone.gives_way and mirror.gives_way)


def test_connectors_whose_centre_lines_come_close_conflict():
    network = crossroads("priority").bake()
    zones = network._baked.gathered("conflicts")
    pairs = set(zip(zones["lane"].tolist(), zones["other"].tolist(), strict=True))
    lines = {key: densely(it["position"]) for key, it in centre_lines(network, 5).items()}
    close = {
        (one, other)
        for one in lines
        for other in lines.keys() - {one}
        if np.linalg.norm(lines[one][:, None] - lines[other], axis=2).min() < 1.8
    }
    assert set() < close <= pairs


def test_an_equal_network_leaves_running_traffic_as_it_was():
    editor = RoadEditor.grid_town(2)
    plain, reloaded = Simulation(editor.bake()), Simulation(editor.bake())
    for simulation in (plain, reloaded):
        simulation.populate(40)
        run_for(simulation, 20)
    reloaded.set_network(RoadEditor.grid_town(2).bake())
    assert np.array_equal(cars_of(plain), cars_of(reloaded))
    for simulation in (plain, reloaded):
        run_for(simulation, 3)
    assert_allclose(cars_of(reloaded)["position"], cars_of(plain)["position"], atol=0.5)


@pytest.mark.parametrize(
    "command", [MoveJunction(5, (121, 121, 0)), RemoveJunction(5), RemoveRoad(15)], ids=repr
)
def test_traffic_carries_on_through_an_edit(command):
    editor = RoadEditor.grid_town(2)
    simulation = Simulation(editor.bake())
    simulation.populate(60)
    run_for(simulation, 20)
    before = cars_of(simulation)
    editor.apply(command)
    simulation.set_network(editor.bake())
    assert np.array_equal(cars_of(simulation)[["car", "position"]], before[["car", "position"]])
    speeds = []
    for _ in range(60):
        run_for(simulation, 1)
        cars = cars_of(simulation)
        assert np.isin(cars["lane"][cars["has_lane"]], simulation.network.lanes()["lane"]).all()
        assert np.isfinite(cars["position"]).all()
        speeds.append(cars["speed"].mean())
    assert np.mean(speeds[30:]) > 1.5


def test_a_car_whose_road_is_gone_is_reported_lost():
    simulation = Simulation(crossroads().bake())
    car = simulation.spawn(simulation.network.nearest_lane((50, 2, 0), 1), speed=8)
    simulation.set_network(RoadEditor().bake())
    run_for(simulation, 5)
    assert (car, EventKind.CAR_LOST) in [(it.car, it.kind) for it in events_of(simulation)]


def test_several_processes_bake_the_same_network_as_one():
    editor = RoadEditor()
    for row in range(400):  # enough junctions for two processes
        nodes = Node((0, 40 * row, 0), TWO_WAY), Node((30, 40 * row, 0), TWO_WAY)
        road, junction = editor.apply(
            AddRoad(Road(nodes)), AddJunction(Junction((42, 40 * row, 0)))
        )
        editor.apply(AttachRoad(Port(road, "end"), junction))
    one, two = editor.bake(), RoadEditor.from_bytes(editor.to_bytes()).bake(workers=2)
    assert one.lanes()["is_connector"].sum() == 400
    for table in ("lanes", "lane_points", "surface"):
        assert np.array_equal(getattr(one, table)(), getattr(two, table)())
    with pytest.raises(ArgumentError, match="workers"):
        editor.bake(workers=0)
