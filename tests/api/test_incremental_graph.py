"""The graph must not show what was loaded before. These tests look at its tables, by lane id."""

import numpy as np
import pytest
from api_scenes import cars_of, run_for
from streamed import loaded, split_town, town

from drivengine import Area, Clearance, RoadEditor, Simulation
from drivengine.roads import MoveJunction, RemoveRoad, SetControl
from drivengine_core.lanes.graph import LAST_KEY, slots_by_id

ROW_NUMBERS = {"first_point", "first_link", "first_feeder", "first_conflict", "first_phase"}


def described(simulation):
    """Every table with ids in place of slots, and each lane's rows in the order kernels see."""
    graph = simulation._runtime.pool.world.graph
    lanes = graph.lanes.take(slots_by_id(graph))
    ids, plan_ids = np.append(graph.lanes["id"], -1), np.append(graph.plans["id"], -1)
    free = graph.lanes[graph.lanes["id"] == 0]
    assert len(free) + len(lanes) == len(graph.lanes)
    assert not free["viable"].any()
    assert not free["length"].any()

    def rows(table, firsts, counts):
        firsts, counts = firsts.ravel(), counts.ravel()
        shifts = np.repeat(firsts - (np.cumsum(counts) - counts), counts)
        return table.take(np.arange(counts.sum()) + shifts)

    plans = graph.plans.take(np.argsort(graph.plans["id"]))
    plans = plans[plans["id"] != 0]
    tables = {
        "lanes": lanes,
        "points": rows(graph.points, lanes["first_point"], lanes["point_count"]),
        "conflicts": rows(graph.conflicts, lanes["first_conflict"], lanes["conflict_count"]),
        "plans": plans,
        "phases": rows(graph.phases, plans["first_phase"], plans["phase_count"]),
    }
    found = {
        f"{name}.{column}": table[column]
        for name, table in tables.items()
        for column in set(table.dtype.names) - ROW_NUMBERS
    }
    for name in (
        "lanes.change",
        "lanes.oncoming",
        "lanes.origin",
        "conflicts.lane",
        "conflicts.other",
    ):
        found[name] = ids[found[name]]
    used = graph.cell_keys != LAST_KEY
    found |= {
        "lanes.plan": plan_ids[lanes["plan"]],
        "links": ids[rows(graph.links, lanes["first_link"], lanes["link_count"])],
        "feeders": ids[rows(graph.links, lanes["first_feeder"], lanes["feeder_count"])],
        "cells": np.column_stack([graph.cell_keys[used], ids[graph.cell_lanes[used]]]),
        "signalled": ids[simulation._runtime.roads.signalled],
    }
    return found


def differences(one, other, but=()):
    ours, theirs = described(one), described(other)
    return [it for it in ours if it not in but and not np.array_equal(ours[it], theirs[it])]


@pytest.fixture(params=["town", "multi_intersections", "cloverleaf"])
def network(request):
    if request.param == "town":
        return town()
    path = next(request.getfixturevalue("shared_maps").rglob(f"{request.param}.xodr*"))
    return RoadEditor.from_bytes(path.read_bytes()).bake()


def test_any_order_of_loads_and_evictions_gives_the_graph_of_a_fresh_load(network):
    manifest, regions = network.split(150)
    rng, simulation, held = np.random.default_rng(1), Simulation(manifest), set()
    area = Area(network.pose_of(network.random_place(1)).position, 30)
    simulation.close_area(area)
    simulation.populate(40)
    for turn in range(120):
        region = int(rng.choice(list(regions)))
        if rng.random() < (0.8 if turn % 60 < 40 else 0.1):
            held.add(simulation.load_region(regions[region]))
        else:
            simulation.evict_region(region)
            held.discard(region)
        run_for(simulation, 0.3, 0.1)
        if turn % 10 == 9:
            fresh = loaded(manifest, regions, sorted(held))
            fresh.close_area(area)
            assert differences(simulation, fresh) == []
    for region in rng.permutation(list(regions)):
        simulation.load_region(regions[region])
    whole = Simulation(network)
    whole.close_area(area)
    assert differences(simulation, whole, but=["lanes.viable_in_map"]) == []


def test_traffic_is_the_same_whatever_was_loaded_before():
    manifest, regions = split_town()
    shuffled = loaded(manifest, regions, [7, 2, 9, 5, 1])
    for region in (2, 5):
        shuffled.evict_region(region)
    for region in (8, 6, 5, 4, 3, 2):
        shuffled.load_region(regions[region])
    results = []
    for simulation in (Simulation(town()), shuffled):
        simulation.populate(150)
        run_for(simulation, 60, 0.1)
        results.append(cars_of(simulation))
    assert np.array_equal(*results)


def test_memory_stays_flat_as_regions_come_and_go_and_is_given_back():
    manifest, regions = split_town()
    simulation, sizes = loaded(manifest, regions, [1, 2, 3]), []
    for turn in range(90):
        simulation.evict_region(turn % 9 + 1)
        simulation.load_region(regions[(turn + 3) % 9 + 1])
        sizes.append(simulation.resident_bytes())
    assert max(sizes[45:]) <= max(sizes[:45]) < Simulation(town()).resident_bytes()
    for region in regions:
        simulation.evict_region(region)
    assert simulation.resident_bytes() == 0


def test_edits_give_the_graph_of_a_fresh_load():
    editor = RoadEditor.grid_town(2)
    simulation = Simulation(editor.bake())
    for command in (MoveJunction(5, (124, 118, 0)), SetControl(2, "signals"), RemoveRoad(15)):
        editor.apply(command)
        simulation.set_network(network := editor.bake())
        assert differences(simulation, Simulation(network)) == []


def test_an_edit_leaves_cars_elsewhere_and_their_tickets_alone():
    editor = RoadEditor.grid_town(2)
    before = editor.bake()
    editor.apply(MoveJunction(9, (241, 241, 0)))  # and so its two roads, and junctions 6 and 8
    edited, plain = Simulation(before), Simulation(before)
    for simulation in (edited, plain):
        simulation.populate(80)
        run_for(simulation, 40, 0.1)
    edited.set_network(editor.bake())

    def cleared(simulation):
        members = simulation.junction_members()
        is_cleared = members["clearance"] != Clearance.NOT_YET
        return members[is_cleared & ~np.isin(members["junction"], [6, 8, 9])].tolist()

    assert cleared(edited) == cleared(plain) != []
    for simulation in (edited, plain):
        run_for(simulation, 2, 0.1)
    ours, theirs = cars_of(edited), cars_of(plain)
    is_far = (theirs["position"][:, :2] < 100).all(axis=1)
    assert is_far.sum() > 5
    assert np.array_equal(ours[is_far], theirs[is_far])
