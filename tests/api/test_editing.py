"""The history, and a bake that follows the edits."""

import json
from contextlib import suppress
from typing import get_args

import numpy as np
import pytest
from random_edits import every_kind

from drivengine import UNREAL, CommandError, RoadEditor, Simulation, UnknownIdError
from drivengine.roads import (
    AddJunction,
    Command,
    Junction,
    MoveJunction,
    Port,
    RemoveJunction,
    RenameJunction,
    SetControl,
)

MIDDLE = 5  # the junction of the 2-block town


def contents(network):
    """All that a host can learn of a network, and the conflicts that its cars go by."""
    tables = [
        getattr(network, name)()
        for name in ("lanes", "lane_points", "lights", "surface", "markings", "lines", "batches")
    ]
    tables += map(network._baked.gathered, ("lanes", "links", "conflicts", "plans", "phases"))
    places = [network.nearest_lane((x, y, 0), 30) for x in range(0, 150, 25) for y in (0, 50, 120)]
    return (
        [table[name].tobytes() for table in tables for name in table.dtype.names],
        network.problems(),
        [network.zone_relations(zone.name) for zone in network.zones()],
        places,
        network.left_hand,
    )


def assert_no_id_dangles(editor):
    for number in editor.junction_ids():
        junction = editor.junction(number)
        assert junction.signal_plan in [None, *editor.signal_plan_ids()]
        for arm in junction.arms:
            assert editor.junction_at(arm.port) == number
            assert editor.road(arm.port.road).nodes[arm.port.index].point == arm.point
    for number in editor.signal_plan_ids():
        for group in editor.signal_plan(number).groups:
            assert {it.junction for it in group} <= set(editor.junction_ids())


def test_the_random_edits_cover_every_command():
    kinds = map(type, every_kind(RoadEditor.grid_town(1), np.random.default_rng(1)))
    assert set(kinds) == set(get_args(Command))


@pytest.mark.parametrize("seed", range(12))
def test_after_any_commands_rebake_undo_and_saving_agree(seed):
    rng, editor = np.random.default_rng(seed), RoadEditor.grid_town(1 + (seed % 4 == 0))
    first_bytes, first_bake = editor.to_bytes(), editor.bake()
    first_contents, simulation = contents(first_bake), Simulation(first_bake)
    simulation.populate(20)
    for turn in range(1, 41):
        before, commands, dice = editor.to_bytes(), every_kind(editor, rng), rng.random()
        try:
            if dice < 0.15:
                editor.undo() if dice < 0.1 else editor.redo()
            else:
                editor.apply(*(commands[it] for it in rng.choice(len(commands), 1 + (dice > 0.9))))
        except CommandError:
            assert editor.to_bytes() == before
        assert_no_id_dangles(editor)
        if turn % 8 == 0:
            reopened = RoadEditor.from_bytes(editor.to_bytes())
            assert reopened.to_bytes() == editor.to_bytes()
            assert contents(editor.bake()) == contents(reopened.bake())
        if network := editor.bake() if dice < 0.5 else editor.bake_for(0):  # left half done
            simulation.set_network(network)
            simulation.step(0.2)
    last_bytes, steps = editor.to_bytes(), 0
    while editor.undo():
        steps += 1
    assert steps > 5
    assert editor.to_bytes() == first_bytes
    assert contents(editor.bake()) == first_contents == contents(first_bake)
    assert all(editor.redo() for _ in range(steps))
    assert editor.to_bytes() == last_bytes


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_deleting_a_busy_junction_and_undoing_it_leaves_no_dangling_id(seed):
    editor = RoadEditor.grid_town(2, seed=seed)
    first = editor.bake()
    simulation = Simulation(first, seed=seed)
    simulation.populate(120)

    def run(seconds):
        for _ in range(10 * seconds):
            simulation.step(0.1)
            cars = simulation.car_buffer()
            cars = cars[: simulation.read_cars(cars)]
            lanes = simulation.network.lanes()["lane"]
            assert np.isin(cars["lane"][cars["has_lane"]], lanes).all()
            assert np.isin(simulation.junction_members()["connector"], lanes).all()
        return cars

    run(20)
    assert (simulation.junction_members()["junction"] == MIDDLE).sum() > 5
    editor.apply(RemoveJunction(MIDDLE))
    assert_no_id_dangles(editor)
    simulation.set_network(editor.bake())
    assert MIDDLE not in simulation.network.lanes()["source"]
    run(10)
    editor.undo()
    simulation.set_network(editor.bake())
    assert contents(editor.bake()) == contents(first)
    assert run(40)["has_lane"].all()
    assert MIDDLE in simulation.junction_members()["junction"]


def test_an_edit_rebakes_only_what_it_touches_and_keeps_every_id():
    editor = RoadEditor.grid_town(4)
    before = editor.bake()
    assert editor.bake() is before
    roads = {arm.port.road for arm in editor.junction(13).arms}
    editor.apply(MoveJunction(13, (246, 245, 0)))
    after = editor.bake()
    fresh = {key for key, it in after._baked.chunks.items() if it is not before._baked.chunks[key]}
    assert fresh == {13, 8, 12, 14, 18} | roads
    assert after._baked.chunks[12].surface is before._baked.chunks[12].surface
    assert after.lanes()["lane"].tolist() == before.lanes()["lane"].tolist()
    for network, y in [(after, 243.25), (before, 238.25), (after, 243.25)]:
        place = network.nearest_lane((246, y, 0), 0.01)
        assert network.pose_of(place).position == pytest.approx((246, y, 0), abs=0.01)


def test_a_bake_in_slices_shows_progress_and_takes_in_edits():
    editor, shares = RoadEditor.grid_town(2), []
    assert editor.bake_progress() == 0
    while (network := editor.bake_for(0)) is None:
        shares.append(editor.bake_progress())
        if len(shares) == 15:
            editor.apply(MoveJunction(MIDDLE, (125, 120, 0)))
    assert len(shares) > 21  # its roads and junctions
    assert 0 < shares[0] < shares[14] < 1 == editor.bake_progress()
    assert contents(network) == contents(RoadEditor.from_bytes(editor.to_bytes()).bake())


def test_a_bake_that_its_callback_interrupts_can_be_taken_up_again():
    def give_up(share):
        if share > 0.5:
            raise KeyboardInterrupt

    editor = RoadEditor.grid_town(2)
    with pytest.raises(KeyboardInterrupt):
        editor.bake(on_progress=give_up)
    assert contents(editor.bake()) == contents(RoadEditor.grid_town(2).bake())


def test_a_transaction_is_one_step_or_none():
    editor = RoadEditor.grid_town(2)
    first, saved = editor.to_bytes(), editor.revision
    assert (editor.undo(), editor.redo(), editor.undo_label) == (False, False, None)
    with editor.transaction("Drag"):
        for x in range(121, 130):
            editor.apply(MoveJunction(MIDDLE, (x, 120, 0)))
        with suppress(CommandError), editor.transaction("Inner"):
            editor.apply(SetControl(MIDDLE, "zipper"))
            editor.apply(RemoveJunction(999))
        with pytest.raises(CommandError, match="cannot undo while a transaction is open"):
            editor.undo()
    assert (editor.junction(MIDDLE).point[0], editor.junction(MIDDLE).control) == (129, "signals")
    assert (editor.undo_label, editor.revision != saved) == ("Drag", True)
    assert editor.undo()
    assert (editor.to_bytes(), editor.revision, editor.redo_label) == (first, saved, "Drag")
    editor.apply(RenameJunction(MIDDLE, ""))  # which changes nothing
    assert (editor.undo_label, editor.revision, editor.redo_label) == (None, saved, "Drag")
    editor.apply(RenameJunction(MIDDLE, "Market"))
    assert (editor.undo_label, editor.redo_label) == ("RenameJunction", None)
    for close in (editor.commit, editor.rollback):
        with pytest.raises(CommandError, match="no transaction"):
            close()


def test_undo_brings_back_even_the_sign_of_a_zero():
    editor = RoadEditor.grid_town(1)
    first = editor.to_bytes()
    editor.apply(MoveJunction(1, (-0.0, 0, 0)))
    editor.apply(MoveJunction(1, (-0.0, 0, 0)), RenameJunction(2, "Market"))
    editor.undo()
    assert editor.to_bytes() == first


def test_front_ends_in_different_frames_share_one_document_and_one_history():
    native = RoadEditor.grid_town(2)
    unreal = native.in_frame(UNREAL)
    junction = unreal.junction(MIDDLE)
    road = unreal.road(junction.arms[0].port.road)
    assert np.abs(junction.point) == pytest.approx((12_000, 12_000, 0))
    assert road.nodes[0].section.right[0].width == pytest.approx(350)
    unreal.apply(RemoveJunction(MIDDLE), AddJunction(Junction(junction.point, arms=junction.arms)))
    assert native.junction(native.junction_ids()[-1]).point == pytest.approx((120, 120, 0))
    unreal.run_script(json.dumps({"command": "RemoveJunction", "junction": 1}).encode())
    assert [native.undo(), native.undo()] == [True, True]
    assert unreal.junction(MIDDLE) == junction
    assert (unreal.bake().frame, native.bake().frame) == (UNREAL, native.frame)


def test_reading_what_is_not_there_is_refused():
    editor = RoadEditor.grid_town(1)
    for read, what in [(editor.road, "road"), (editor.signal_plan, "signal plan")]:
        with pytest.raises(UnknownIdError, match=f"no {what} 1"):
            read(1)
    with pytest.raises(UnknownIdError, match="no road 99"):
        editor.junction_at(Port(99, "end"))
