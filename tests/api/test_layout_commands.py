"""What the commands do to roads and junctions, and that what they lay out can be driven."""

import numpy as np
import pytest
import shapely

from drivengine import CommandError, RoadEditor, Simulation, Turn
from drivengine.roads import (
    AddJunction,
    AddMovement,
    ChangeArm,
    ChangeRoad,
    ConnectJunctions,
    DetachRoad,
    FitJunction,
    InsertNode,
    Junction,
    Movement,
    MovementFilter,
    MoveNode,
    Port,
    RemoveJunction,
    RemoveMovements,
    RemoveNode,
    RemoveSignalPlan,
    SetControl,
    SetDrivingSide,
    SetLaneChange,
    SetLanes,
    SetSlot,
    Slot,
    SplitRoad,
    TurnNode,
)

MIDDLE = 5  # the junction of the 2-block town, whose arm 0 leads east


def star(*degrees, side="right"):
    """Junction 1 at the origin, and a dead end 120 m away in each direction."""
    editor = RoadEditor()
    editor.apply(SetDrivingSide(side), AddJunction(Junction((0, 0, 0))))
    for angle in np.radians(degrees):
        (end,) = editor.apply(AddJunction(Junction((120 * np.cos(angle), 120 * np.sin(angle), 0))))
        editor.apply(ConnectJunctions(1, end))
    return editor


def town_and_road():
    editor = RoadEditor.grid_town(2)
    return editor, editor.junction(MIDDLE).arms[2].port.road


def assert_drivable(editor, seconds=0):
    network = editor.bake()
    assert network.problems() == []
    lanes = network.lanes()
    assert (lanes["classes"] & 1).all()
    assert not (lanes["is_entry"] | lanes["is_exit"]).any()
    simulation = Simulation(network)
    simulation.populate(12 if seconds else 0)
    for _ in range(20 * seconds):
        simulation.step(0.05)
    assert simulation.stats().rematches == 0


def connectors(editor, junction):
    lanes = editor.bake().lanes()
    return lanes[lanes["source"] == junction]


@pytest.mark.parametrize("side", ["right", "left"])
@pytest.mark.parametrize(
    "degrees", [(0,), (0, 90), (0, 170), (0, 30), (0, 180, 50), (10, 70, 130, 200, 300)], ids=str
)
def test_connected_junctions_are_drivable_at_any_angle(degrees, side):
    editor = star(*degrees, side=side)
    assert_drivable(editor, seconds=20)
    assert len(connectors(editor, 1)) == max(len(degrees) * (len(degrees) - 1), 1)
    editor.apply(SetLanes(editor.road_ids()[0], 2, 2))
    assert_drivable(editor)
    if len(degrees) > 2:
        editor.apply(SetControl(1, "roundabout"), FitJunction(1))
        assert_drivable(editor, seconds=20)


@pytest.mark.parametrize("degrees", [(0, 110), (0, 130), (0, 150), (0, 120, 240)], ids=str)
def test_a_wide_road_and_a_narrow_one_leave_room_for_the_turn_between_them(degrees):
    editor = star(*degrees)
    editor.apply(SetLanes(editor.road_ids()[0], 4, 4))
    assert_drivable(editor)


def test_a_road_is_led_through_its_via_points_and_may_loop():
    editor, via = star(180), ((60, -40, 1), (110, 0, 3), (60, 40, 1))
    (road,) = editor.apply(ConnectJunctions(1, 1, via=via, name="Crescent"))
    assert [node.point for node in editor.road(road).nodes[1:-1]] == list(via)
    assert_drivable(editor, seconds=20)


def test_a_new_road_into_a_signalled_junction_gets_green_too():
    editor = RoadEditor.grid_town(2)
    editor.apply(RemoveMovements(MovementFilter(MIDDLE, 0, to_arm=1)))
    plans = editor.signal_plan_ids()
    editor.apply(ConnectJunctions(MIDDLE, 9))
    assert_drivable(editor)
    assert len(editor.signal_plan_ids()) == len(plans) - 1
    assert set(connectors(editor, MIDDLE)["lane"]) <= set(editor.bake().lights()["lane"])


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (ConnectJunctions(1, 1), "to itself needs two via points"),
        (ConnectJunctions(1, 2), "within 25 degrees of road 3"),
        (ConnectJunctions(1, 2, via=((3, 5, 0),)), "too short to leave room for junction 1"),
        (ConnectJunctions(1, 77), "there is no junction 77"),
        (SplitRoad(3, (0, 0, 0)), "road 3 is too short"),
        (SetLanes(3, 0, 0), "needs a lane"),
        (RemoveNode(3, 0), "only two nodes"),
        (MoveNode(3, 2, (0, 0, 0)), "has no node 2"),
        (TurnNode(3, 0, (0, 0, 0)), "direction that is zero"),
        (SetLaneChange(3, 31, True, True), "slot 31 of road 3 is no lane"),
        (SetSlot(3, Slot(9, "lane", 3)), "has no slot 9"),
        (SetSlot(3, Slot(1, "lane", 3), 1, 0), "comes before the first"),
        (RemoveMovements(MovementFilter(1, 4)), "no movement that matches"),
        (ChangeArm(1, 4, is_exit=True), "there is no arm 4"),
        (RemoveSignalPlan(1), "there is no signal plan 1"),
    ],
    ids=lambda it: type(it).__name__,
)
def test_a_command_that_does_not_fit_is_refused_by_name(command, message):
    editor = star(0)
    before = editor.to_bytes()
    with pytest.raises(CommandError, match=f"^{type(command).__name__}: .*{message}"):
        editor.apply(command)
    assert editor.to_bytes() == before


def test_splitting_a_bend_keeps_its_shape_and_gives_a_junction_to_connect_to():
    editor = star(0)
    editor.apply(InsertNode(3, (50, 14, 2)), InsertNode(3, (80, 10, 1)))
    before = editor.bake().lane_points()
    junction, far = editor.apply(SplitRoad(3, (40, 30, 0)), AddJunction(Junction((40, 120, 0))))
    points = editor.bake().lane_points()["position"][:, :2]
    lines = [before["position"][before["lane"] == it, :2] for it in np.unique(before["lane"])]
    assert shapely.distance(shapely.points(points), shapely.MultiLineString(lines)).max() < 0.25
    assert editor.junction(2).arms[0].port == Port(
        editor.junction(junction).arms[1].port.road, "end"
    )
    editor.apply(ConnectJunctions(junction, far))
    assert len(connectors(editor, junction)) == 6
    assert_drivable(editor, seconds=20)


@pytest.mark.parametrize("counts", [(1, 1), (3, 2), (2, 0), (0, 1)], ids=str)
@pytest.mark.parametrize("left_hand", [False, True])
def test_a_road_gets_other_lanes_about_the_same_middle_and_on_the_right_side(counts, left_hand):
    editor = RoadEditor.grid_town(2, left_hand=left_hand)
    road = editor.junction(MIDDLE).arms[2].port.road
    editor.apply(SetLanes(road, *counts))
    assert_drivable(editor)
    lanes, points = connectors(editor, road), editor.bake().lane_points()
    lines = [points["position"][points["lane"] == lane] for lane in lanes["lane"]]
    across = {
        way: [it[0, 1] - 120 for it in lines if np.sign(it[-1, 0] - it[0, 0]) == way]
        for way in (1, -1)
    }
    assert (len(across[1]), len(across[-1])) == counts
    assert np.mean(across[1] + across[-1]) == pytest.approx(0, abs=1e-6)
    assert not all(counts) or (across[1][0] > across[-1][0]) == left_hand


def test_an_attached_end_and_its_arm_move_together():
    editor, road = town_and_road()
    editor.apply(MoveNode(road, 0, (140, 121, 0)), TurnNode(road, 0, (1, 0.1, 0)))
    arm = editor.junction(MIDDLE).arms[2]
    assert (arm.point, arm.direction) == ((140, 121, 0), (1, 0.1, 0))
    editor.apply(ChangeArm(MIDDLE, arm.id, point=(138, 120, 0)))
    assert editor.road(road).nodes[0].point == (138, 120, 0)
    assert editor.apply(InsertNode(road, (150, 121, 0))) == [1]
    editor.apply(RemoveNode(road, 0))
    assert editor.junction(MIDDLE).arms[2].point == (150, 121, 0)
    assert_drivable(editor)


def test_a_detached_end_is_open_and_its_lights_go():
    editor, road = town_and_road()
    editor.apply(DetachRoad(Port(road, "start")), ChangeRoad(road, "Spur", "off_road"))
    assert editor.junction_at(Port(road, "start")) is None
    assert connectors(editor, road)["is_exit"].sum() == 2
    plan = editor.signal_plan(editor.junction(MIDDLE).signal_plan)
    assert sorted(it.from_arm for group in plan.groups for it in group) == [1, 2, 3]
    assert (editor.road(road).name, editor.road(road).kind) == ("Spur", "off_road")


def test_one_movement_can_be_taken_from_the_usual_ones_and_one_added():
    editor, _ = town_and_road()
    usual = connectors(editor, MIDDLE)
    editor.apply(RemoveMovements(MovementFilter(MIDDLE, 0, to_arm=3)))
    gone = usual[~np.isin(usual["lane"], connectors(editor, MIDDLE)["lane"])]
    assert gone["turn"].tolist() == [Turn.LEFT]
    editor.apply(*[AddMovement(MIDDLE, Movement(0, 34, 3, 34))] * 2)
    assert len(connectors(editor, MIDDLE)) == len(editor.junction(MIDDLE).movements) == len(usual)


def test_narrowing_a_lane_away_drops_the_movements_that_named_it():
    editor, road = town_and_road()
    editor.apply(RemoveMovements(MovementFilter(MIDDLE, 1, to_arm=2)))
    editor.apply(SetSlot(road, Slot(2, "shoulder", 3.5)))
    assert editor.bake().problems() == []


def test_a_forbidden_lane_change_is_not_routed():
    editor, road = town_and_road()

    def lanes_on_the_way():
        network = editor.bake()
        ends = (network.nearest_lane(it, 1) for it in [(140, 118.25, 0), (210, 114.75, 0)])
        return len(network.route(*ends).lanes)

    assert lanes_on_the_way() == 2
    editor.apply(SetLaneChange(road, 1, left=True, right=False))
    assert lanes_on_the_way() > 2


def test_a_plan_goes_with_its_junction_and_a_junction_outlives_its_plan():
    editor, _ = town_and_road()
    own, other = editor.junction(MIDDLE).signal_plan, editor.junction(2).signal_plan
    editor.apply(RemoveJunction(MIDDLE), RemoveSignalPlan(other))
    assert {own, other}.isdisjoint(editor.signal_plan_ids())
    assert set(connectors(editor, 2)["lane"]) <= set(editor.bake().lights()["lane"])


def test_a_split_leaves_the_ids_after_a_given_one_free_and_can_name_its_second_road():
    editor = star(0)
    editor.apply(SplitRoad(3, (80, 0, 0), 100), AddJunction(Junction((0, 90, 0)), 101))
    editor.apply(SplitRoad(3, (40, 0, 0), rest_id=102))
    assert (editor.road_ids(), editor.junction_ids()) == ([3, 4, 102], [1, 2, 100, 101, 103])
