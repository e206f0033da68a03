import json
import math

import numpy as np
import pytest
from api_scenes import FIXTURES, TWO_WAY, centre_lines, crossroads, editor_of, lane, quick, road
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from drivengine import UNREAL, ArgumentError, CommandError, RoadEditor, Simulation
from drivengine.roads import (
    AddJunction,
    AddRoad,
    AddSignalPlan,
    Arm,
    AttachRoad,
    CrossSection,
    Junction,
    MoveJunction,
    Movement,
    Node,
    Phase,
    Port,
    RemoveJunction,
    RemoveRoad,
    Road,
    SetControl,
    SetDrivingSide,
    SetGeoreference,
    SetMovements,
    SignalPlan,
    Slot,
)

STREET = road((200, 0), (300, 0))


def stored(editor):
    return json.loads(editor.to_bytes())


def end_points(editor, number):
    return [node["point"] for node in stored(editor)["roads"][str(number)]["nodes"]]


def test_commands_return_ids_that_are_never_handed_out_twice():
    editor = RoadEditor()
    assert editor.apply(AddRoad(STREET), SetDrivingSide("left"), AddRoad(STREET, 7)) == [1, None, 7]
    editor.apply(RemoveRoad(7))
    assert RoadEditor.from_bytes(editor.to_bytes()).apply(AddRoad(STREET)) == [8]


def test_a_port_snaps_the_road_end_to_the_arm():
    editor = editor_of(road((20, 3), (100, 0)))
    arm = Arm(0, (10.0, 0.0, 2.0), (0.0, 1.0, 0.0), Port(1, "start"))
    editor.apply(AddJunction(Junction((10.0, -10.0, 2.0), arms=(arm,))))
    assert end_points(editor, 1) == [[10, 0, 2], [100, 0, 0]]
    forward, backward = centre_lines(editor.bake(), 1).values()
    assert_allclose(forward["position"][0], (11.75, 0, 2), atol=1e-6)
    assert_allclose(backward["position"][-1], (8.25, 0, 2), atol=1e-6)


def test_moving_a_junction_drags_its_road_ends():
    editor = crossroads()
    before = editor.bake()
    editor.apply(MoveJunction(5, (4, -3, 1)))
    after = editor.bake()
    assert end_points(editor, 1) == [[16, -3, 1], [120, 0, 0]]
    assert end_points(editor, 4) == [[4, -15, 1], [0, -120, 0]]
    assert after.problems() == []
    assert after.lanes()["lane"].tolist() == before.lanes()["lane"].tolist()
    for number, line in centre_lines(after, 5).items():
        old = centre_lines(before, 5)[number]["position"][[0, -1]]
        assert_allclose(line["position"][[0, -1]] - old, [(4, -3, 1)] * 2, atol=1e-6)


def test_removing_a_road_removes_its_arm_and_its_movements():
    editor = crossroads("priority")
    editor.apply(SetMovements(5, (Movement(0, 2, 1, 1), Movement(2, 2, 3, 1))), RemoveRoad(1))
    junction = stored(editor)["junctions"]["5"]
    assert [arm["id"] for arm in junction["arms"]] == [1, 2, 3]
    assert [way["from_arm"] for way in junction["movements"]] == [2]


def test_removing_a_junction_frees_its_road_ends():
    editor = crossroads()
    editor.apply(RemoveJunction(5))
    assert set(editor.bake().lanes()["source"]) == {1, 2, 3, 4}
    assert editor.apply(AddJunction(Junction((0, 0, 0))), AttachRoad(Port(1, "start"), 6)) == [6, 0]


@pytest.mark.parametrize(
    ("command", "error", "complaint"),
    [
        (RemoveRoad(99), CommandError, "RemoveRoad: there is no road 99"),
        (RemoveJunction(1), CommandError, "no junction 1"),
        (AddRoad(STREET, 5), CommandError, "id 5 is taken"),
        (AddRoad(road((0, 0), (0, 0))), CommandError, "two points in one place"),
        (AddRoad(road((0, 0), (1e6, 0))), CommandError, "limit of 100 km"),
        (
            AddRoad(Road((Node((0, 0, 0), TWO_WAY, (0, 0, 0)), Node((9, 0, 0), TWO_WAY)))),
            CommandError,
            "direction",
        ),
        (AttachRoad(Port(1, "start"), 5), CommandError, "one road end"),
        (AttachRoad(Port(99, "start"), 5), CommandError, "no road 99"),
        (
            AddJunction(
                Junction((0, 0, 0), arms=(Arm(0, (0, 0, 0), (1, 0, 0), Port(1, "start")),))
            ),
            CommandError,
            "attached to junction 5",
        ),
        (MoveJunction(5, (108, 0, 0)), CommandError, "two points in one place"),
        (SetMovements(5, (Movement(0, 2, 9, 1),)), CommandError, "no arm 9"),
        (SetControl(5, "signals", 99), CommandError, "no signal plan 99"),
        (AddSignalPlan(SignalPlan((), (Phase(5, (0,)),))), CommandError, "group 0"),
        (AddSignalPlan(SignalPlan((), ())), ArgumentError, "phases"),
        (AddRoad(road((0, 0))), ArgumentError, "nodes"),
        (AddRoad(road((0, math.nan), (9, 0))), ArgumentError, r"nodes\[0\].point"),
        (
            AddRoad(road((0, 0), (9, 0), section=CrossSection((lane(1, width=-1),)))),
            ArgumentError,
            "width",
        ),
        (
            AddRoad(road((0, 0), (9, 0), section=CrossSection((Slot(1, "canal", 3),)))),
            ArgumentError,
            "canal",
        ),
        (AddRoad(road((0, 0), (9, 0), name="\udc80")), ArgumentError, "Unicode"),
        (SetGeoreference("\udc80"), ArgumentError, "Unicode"),
        (SetDrivingSide("middle"), ArgumentError, "middle"),
        (STREET, ArgumentError, "command"),
        (object(), ArgumentError, "object"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_a_batch_with_a_bad_command_changes_nothing(command, error, complaint):
    editor = crossroads()
    before = editor.to_bytes()
    with pytest.raises(error, match=complaint):
        editor.apply(AddRoad(STREET), RemoveRoad(2), command)
    assert editor.to_bytes() == before
    assert editor.apply(AddRoad(STREET), RemoveRoad(2)) == [6, None]


def test_a_bake_is_not_changed_by_later_edits_or_by_writing_to_its_tables():
    editor = crossroads()
    network = editor.bake()
    tables = network.lanes, network.lane_points, network.lights, network.surface, network.markings
    before = [table().tobytes() for table in tables]
    editor.apply(RemoveRoad(1))
    for table in tables:
        table().view(np.uint8)[:] = 0
    assert [table().tobytes() for table in tables] == before


ids = st.integers(1, 8)
points = st.tuples(*[st.integers(-6, 6).map(lambda it: 15.0 * it)] * 2, st.sampled_from([0.0, 3.0]))
commands = st.one_of(
    st.builds(lambda ends: AddRoad(road(*ends)), st.lists(points, min_size=2, max_size=3)),
    st.builds(AddJunction, st.builds(Junction, points)),
    st.builds(AttachRoad, st.builds(Port, ids, st.sampled_from(["start", "end"])), ids),
    st.builds(MoveJunction, st.just(5) | ids, points),
    st.builds(RemoveRoad, ids),
    st.builds(RemoveJunction, ids),
    st.builds(SetControl, ids, st.sampled_from(["priority", "signals"])),
)


@quick
@given(st.lists(commands, min_size=3, max_size=12))
def test_whatever_commands_build_is_saved_faithfully_and_can_be_driven(batch):
    editor = crossroads()
    for command in batch:
        before = editor.to_bytes()
        try:
            editor.apply(command)
        except CommandError:
            assert editor.to_bytes() == before
    reopened = RoadEditor.from_bytes(editor.to_bytes())
    assert reopened.to_bytes() == editor.to_bytes()
    network = editor.bake()
    assert reopened.bake().lane_points().tobytes() == network.lane_points().tobytes()
    assert np.isfinite(network.lane_points()["position"]).all()
    simulation = Simulation(network)
    simulation.populate(5)
    simulation.step(1)
    assert simulation.stats().cars + simulation.stats().shortfall == 5


def test_a_document_is_stored_natively_whatever_the_frame():
    data = RoadEditor.grid_town(2, left_hand=True).to_bytes()
    assert RoadEditor.from_bytes(data, frame=UNREAL).to_bytes() == data
    assert RoadEditor.grid_town(2, left_hand=True, frame=UNREAL).to_bytes() == data


def test_a_document_of_format_version_1_opens():
    editor = RoadEditor.from_bytes((FIXTURES / "roads_v1.json").read_bytes())
    network = editor.bake()
    assert network.problems() == []
    assert network.left_hand
    assert stored(editor)["georeference"] == "+proj=utm +zone=30"
    assert stored(editor) == json.loads((FIXTURES / "roads_v1.json").read_bytes())
    # Hosts keep lane ids in their levels, so these are part of the format.
    assert network.nearest_lane((-50, 1.75, 0), 0.01).lane == 67108865
    assert 268443777 in network.lights()["lane"]
    assert network.nearest_lane((100, 1.75, 2), 0.1) is not None
