"""What the C calls give, beside what Python gives, and how they refuse."""

import json
import math
import random
import threading

import msgspec
import numpy as np
import pytest
from c_api import C, CError

import drivengine
from drivengine import UNREAL, Area, RoadEditor, Simulation, roads
from drivengine.abi import declarations
from drivengine.abi.handles import CLASSES
from drivengine.abi.statuses import Status

BOUND = [it for it in declarations.functions() if it.name not in declarations.IN_THE_LIBRARY]
UNREAL_FRAME = 100, 1, -2, 3, 1, True, (0, 0, 0)


def zone(name, half, height=None):
    corners = [(-half, -half, 0), (half, -half, 0), (half, half, 0), (-half, half, 0)]
    return roads.AddZone(roads.Zone(name, tuple(corners), height))


@pytest.fixture(scope="module")
def document():
    editor = RoadEditor.grid_town(2)
    editor.apply(
        zone("Città", 500), zone("old town", 100, 20), roads.MapZone("radio", "old town", "Città")
    )
    return editor.to_bytes()


class Twins:
    """One town in C and in Python, in Unreal's frame."""

    def __init__(self, document):
        self.c = c = C()
        self.null = c.ffi.NULL
        options = c.new("de_import_options", frame=UNREAL_FRAME)
        self.editor = c.get("de_editor *", "editor_from_bytes", document, len(document), options)
        self.network = c.get("de_network *", "editor_bake", self.editor, self.null)
        self.sim = self.new_sim()
        self.py_editor = RoadEditor.from_bytes(document, frame=UNREAL)
        self.py_network = self.py_editor.bake()
        self.py_sim = Simulation(self.py_network, seed=7, frame=UNREAL)

    def new_sim(self):
        options = self.c.new("de_sim_options", frame=UNREAL_FRAME, seed=7, threads=2)
        return self.c.get("de_sim *", "sim_create", self.network, options)

    def refusal(self, name, *arguments):
        with pytest.raises(CError) as caught:
            getattr(self.c, name)(*arguments)
        return Status(caught.value.status), str(caught.value)


@pytest.fixture
def twins(document):
    return Twins(document)


def xyz(vector):
    return vector.x, vector.y, vector.z


def test_a_run_gives_the_same_rows_and_hash(twins):
    c, sim, py = twins.c, twins.sim, twins.py_sim
    c.sim_populate(sim, 30, 0)
    py.populate(30)
    c.sim_add_speed_zone(sim, c.new("de_area", radius=9000, height=5), 500, c.new("int64_t"))
    py.add_speed_zone(Area((0, 0, 0), 9000), 500)
    for _ in range(100):
        c.sim_step(sim, 0.05)
        py.step(0.05)
    capacities = c.get("de_capacities", "sim_capacities", sim)
    rows, cars = c.ffi.new("de_car_state[]", capacities.cars), py.car_buffer()
    assert c.get("size_t", "sim_read_cars", sim, rows, len(rows)) == py.read_cars(cars) == 30
    assert c.ffi.buffer(rows)[:] == cars.tobytes()
    assert c.string("sim_state_hash", sim) == py.state_hash()
    near, area = c.ffi.new("de_car_state[]", 30), c.new("de_area", radius=12000)
    count = c.get("size_t", "sim_read_cars_in", sim, area, near, 30)
    assert 0 < count == py.read_cars_in(Area((0, 0, 0), 12000), cars) < 30
    assert c.ffi.buffer(near[0:count])[:] == cars[:count].tobytes()
    stats, state = (
        c.get("de_stats", "sim_stats", sim),
        c.get("de_car_state", "sim_state_of", sim, rows[3].car),
    )
    assert all(
        getattr(stats, name) == it for name, it in msgspec.structs.asdict(py.stats()).items()
    )
    assert xyz(state.position) == xyz(rows[3].position)
    assert c.string("sim_explain", sim, state.car) == py.explain(state.car)


def test_a_car_is_spawned_given_a_body_and_driven(twins):
    c, sim, null = twins.c, twins.sim, twins.null
    place = c.find("de_lane_place", "sim_random_place", sim, 3, null, 0)
    spec = c.get("de_vehicle_spec", "sim_standard_spec", sim, c.constants.DE_VEHICLE_CLASS_VAN)
    assert (spec.length, spec.steering_lock) == pytest.approx((530, 40))
    options = c.new("de_spawn_options", physical=c.constants.DE_PHYSICAL_ALWAYS, speed=300)
    car = c.find("int64_t", "sim_spawn", sim, place, spec, options)
    assert c.find("int64_t", "sim_spawn", sim, place, null, null) is None
    assert c.get("bool", "sim_wants_body", sim, car)
    c.sim_confirm_body(sim, car)
    row = c.new("de_car_transform", car=car)
    row.transform = c.get("de_transform", "sim_transform_of", sim, car)[0]
    assert math.hypot(*xyz(row.transform.velocity)) == pytest.approx(300)
    c.sim_write_transforms(sim, row, 1)
    c.sim_step(sim, 0.02)
    controls = c.new("de_controls")
    assert c.get("size_t", "sim_read_controls", sim, controls, 1) == 1
    assert controls.car == car
    assert not c.get("de_readiness", "sim_readiness", sim, car).has_blocker
    c.sim_set_dummy(sim, car, True)
    readiness = c.get("de_readiness", "sim_readiness", sim, car)
    assert (readiness.has_blocker, readiness.blocker) == (True, drivengine.Blocker.DUMMY)


@pytest.mark.parametrize(
    ("name", "struct", "is_batched"),
    [
        ("lanes", "lane", False),
        ("lights", "light", False),
        ("lane_points", "lane_point", False),
        ("batches", "batch", False),
        ("lines", "line", True),
        ("surface", "triangle", True),
        ("markings", "marking", True),
    ],
)
def test_lent_tables_equal_pythons(twins, name, struct, is_batched):
    dtype, batch = getattr(drivengine, struct.upper()), int(twins.py_network.batches()[0].batch)
    asked = [(twins.null, None), (twins.c.new("int64_t", batch), batch)] if is_batched else [()]
    for pair in asked:
        rows = twins.c.table(dtype, f"de_{struct}", f"network_{name}", twins.network, *pair[:1])
        assert len(rows)
        assert np.array_equal(rows, getattr(twins.py_network, name)(*pair[1:]))


def test_nested_results_outlast_other_calls(twins):
    c, network, text = twins.c, twins.network, twins.c.ffi.string
    zones = c.array("de_zone", "network_zones", network)
    relations = c.get("de_zone_relations", "network_zone_relations", network, c.text("Città"))
    start, goal = (
        c.find("de_lane_place", "network_random_place", network, it, twins.null, 0) for it in (1, 2)
    )
    route = c.find("de_route", "network_route", network, start, goal, 0)
    names = c.array("char *", "network_zones_at", network, c.new("de_vec3", (0, 0, 100)))
    for _ in range(20):
        c.array("de_zone", "sim_zones", twins.sim)
    assert [text(it).decode() for it in names] == ["old town", "Città"]
    assert [(text(it.name).decode(), it.has_height, it.height) for it in zones] == [
        ("old town", True, 2000),
        ("Città", False, 0),
    ]
    outline = zones[0].outline[0 : zones[0].outline_count]
    assert tuple(map(xyz, outline)) == twins.py_network.zones()[0].outline
    assert (relations.has_parent, relations.children_count) == (False, 1)
    assert text(relations.children[0]) == b"old town"
    expected = twins.py_network.route(*map(twins.py_network.random_place, (1, 2)))
    assert (tuple(route.lanes[0 : route.lanes_count]), route.seconds) == (
        expected.lanes,
        expected.seconds,
    )


def test_editing_with_json_and_undoing_it(twins):
    c, editor = twins.c, twins.editor

    def saved():
        lent = c.get("de_bytes", "editor_to_bytes", editor)
        return c.ffi.buffer(lent.data, lent.length)[:]

    before, commands = (
        saved(),
        [roads.AddJunction(roads.Junction((90_000.0, 0.0, 0.0))), zone("park", 3000)],
    )
    text = c.text(json.dumps(msgspec.to_builtins(commands), indent=2))
    made = c.array("de_made", "editor_apply", editor, text)
    assert [it.id if it.has_id else None for it in made] == twins.py_editor.apply(*commands)
    assert saved() == twins.py_editor.to_bytes() != before
    junction = c.string("editor_junction", editor, made[0].id)
    assert junction.encode() == msgspec.json.encode(twins.py_editor.junction(made[0].id))
    road = c.array("int64_t", "editor_road_ids", editor)[0]
    attached = c.find("int64_t", "editor_junction_at", editor, c.new("de_port", (road, 1)))
    assert attached == twins.py_editor.junction_at(roads.Port(road, "end"))
    assert c.ffi.string(c.find("char *", "editor_undo_label", editor)) == b"AddJunction"
    assert c.get("bool", "editor_undo", editor)
    assert saved() == before
    assert c.find("char *", "editor_undo_label", editor) is None


def test_a_split_network_streams(twins):
    c, manifest = twins.c, twins.c.new("de_manifest *")
    regions = c.array("de_region_bytes", "network_split", twins.network, twins.null, manifest)
    sim = c.get("de_sim *", "sim_create_streamed", manifest[0], twins.null)
    for it in regions:
        assert c.get("int64_t", "sim_load_region", sim, it.bytes.data, it.bytes.length) == it.region
    assert len(c.array("de_lane", "sim_lanes", sim)) == len(twins.py_network.lanes())
    assert c.find("de_manifest *", "sim_manifest", sim)
    assert c.find("de_manifest *", "sim_manifest", twins.sim) is None


def test_each_kind_of_refusal_has_its_status_and_changes_nothing(twins):
    c, sim, editor, null = twins.c, twins.sim, twins.editor, twins.null
    c.sim_populate(sim, 10, 0)
    before, count, gone = c.string("sim_state_hash", sim), c.new("size_t"), twins.new_sim()
    c.sim_destroy(gone)
    made, area, number = c.new("de_made *"), c.new("de_area", radius=1e5), c.new("int64_t", 99)
    remove = c.text(msgspec.json.encode(roads.RemoveRoad(999)).decode())
    bad_bool = c.new("de_area", radius=1e5)
    c.ffi.buffer(bad_bool)[c.ffi.offsetof("de_area", "has_height")] = b"\x07"
    for status, words, *call in [
        (Status.BAD_ARGUMENT, "de_sim_step: dt", "sim_step", sim, math.nan),
        (Status.UNKNOWN_ID, "no car 5", "sim_remove", sim, 5),
        (Status.BAD_MAP, "", "editor_from_bytes", b"<a>", 3, null, c.new("de_editor *")),
        (Status.BAD_COMMAND, "999", "editor_apply", editor, remove, made, count),
        (
            Status.BAD_ARGUMENT,
            "line 2, column",
            "editor_apply",
            editor,
            c.text("[\n{]"),
            made,
            count,
        ),
        (Status.BAD_ARGUMENT, "UTF-8", "editor_begin", editor, c.ffi.new("char[]", b"\xff")),
        (Status.NULL_POINTER, "removed is NULL", "sim_clear_area", sim, area, null),
        (Status.BAD_ARGUMENT, "area", "sim_clear_area", sim, bad_bool, number),
        (Status.STALE_HANDLE, "destroyed", "sim_step", gone, 0.1),
        (Status.STALE_HANDLE, "destroyed", "sim_destroy", gone),
        (Status.STALE_HANDLE, "no de_sim", "sim_step", c.ffi.cast("de_sim *", editor), 0.1),
        (Status.BAD_ARGUMENT, "rows", "sim_write_contacts", sim, c.new("de_contact"), 2**64 - 1),
        (Status.BAD_ARGUMENT, "GiB", "sim_load_region", sim, b"", 2**64 - 1, number),
        (Status.BAD_ARGUMENT, "sizeof(de_stats)", "sim_stats", sim, c.new("de_stats", size=0)),
        (Status.WRONG_VERSION, "newer", "sim_stats", sim, c.new("de_stats", size=4000)),
        (
            Status.BAD_ARGUMENT,
            "axes",
            "editor_in_frame",
            editor,
            c.new("de_frame", (1, 1, 1, 3, 1)),
            c.new("de_editor *"),
        ),
        (Status.BAD_ARGUMENT, "physical", "sim_set_physical", sim, 1, 3),
        (Status.SHORT_BUFFER, "10 are needed", "sim_read_cars", sim, null, 0, count),
    ]:
        found, message = twins.refusal(*call)
        assert (found, words in message) == (status, True), message
    assert (count[0], number[0]) == (10, 99)
    assert c.string("sim_state_hash", sim) == before


def test_a_struct_from_an_older_header_is_used_only_as_far_as_it_goes(twins):
    c = twins.c
    stats = c.new("de_stats", size=c.ffi.offsetof("de_stats", "shortfall"), cars=-1, shortfall=-1)
    c.sim_stats(twins.sim, stats)
    assert (stats.cars, stats.shortfall) == (0, -1)
    size = c.ffi.offsetof("de_sim_options", "seed")
    options = c.new("de_sim_options", size=size, frame=UNREAL_FRAME, seed=7)
    sim = c.get("de_sim *", "sim_create", twins.network, options)
    assert c.string("sim_state_hash", sim) == Simulation(twins.py_network).state_hash()


def test_a_second_caller_is_told_that_the_document_is_busy(twins):
    c, heard = twins.c, []
    other = c.get("de_editor *", "editor_in_frame", twins.editor, c.new("de_frame", UNREAL_FRAME))

    def intrude():
        heard.append(
            (
                twins.refusal("editor_destroy", twins.editor)[0],
                twins.refusal("editor_commit", other)[0],
            )
        )

    @c.ffi.callback("void(void *, double)")
    def listen(user, share):
        heard.append((int(c.ffi.cast("int", user)), share))
        (thread := threading.Thread(target=intrude)).start()
        thread.join()

    options = c.new("de_bake_options", workers=1, on_progress=(listen, c.ffi.cast("void *", 5)))
    c.get("de_network *", "editor_bake", twins.editor, options)
    assert heard[-2:] == [(5, 1.0), (Status.BUSY, Status.BUSY)]
    c.editor_destroy(twins.editor)
    assert len(c.array("int64_t", "editor_road_ids", other)) == len(twins.py_editor.road_ids())


def test_no_arguments_whatever_give_an_internal_error(twins):
    """Each call gets null pointers, zeroes, noise, and good handles and ids, in any mix."""
    c, ffi, rng = twins.c, twins.c.ffi, random.Random(1)
    c.sim_populate(twins.sim, 10, 0)
    manifest = c.new("de_manifest *")
    c.array("de_region_bytes", "network_split", twins.network, twins.null, manifest)
    twins.py_sim.start_recording()
    twins.py_sim.step(0.1)
    data = twins.py_sim.stop_recording()
    recording = c.get("de_recording *", "recording_from_bytes", data, len(data), twins.null)
    good = twins.sim, twins.editor, twins.network, manifest[0], recording
    good += (c.get("de_replicator *", "replicator_create", twins.sim, twins.null),)
    good += (c.get("de_replica *", "replica_create", twins.null),)
    handles = dict(zip(CLASSES, good, strict=True))
    ids = [0, -1, 1, 2, 1 << 20, 2 << 20 | 1, 2**63 - 1, int(twins.py_network.lights()[0].lane)]
    numbers = [0.0, -1.0, 0.5, 700.0, 1e300, math.nan, math.inf]

    def draw(kind):
        if kind.kind == "primitive":
            choices = {"double": numbers, "int64_t": ids, "_Bool": [0, 1]}
            return rng.choice(choices.get(kind.cname, [0, 1, 2, 200]))
        if rng.random() < 0.1:
            return ffi.cast(kind, 0)
        if handle := handles.get(kind.item.cname.removeprefix("struct ")):
            return handle
        memory = ffi.new("uint64_t[]", 8192)
        kept.append(memory)
        pointer = ffi.cast(kind, memory)
        fields = dict(kind.item.fields) if kind.item.kind == "struct" else {}
        if rng.random() < 0.4 and "on_progress" not in fields:
            ffi.buffer(memory)[:200] = rng.randbytes(200)
        if "size" in fields and rng.random() < 0.8:
            pointer.size = ffi.sizeof(kind.item)
        return pointer

    succeeded = set()
    for function in [it for it in BOUND if not it.name.endswith(("_destroy", "_town", "populate"))]:
        for _ in range(40):
            kept = []
            status = c.calls[function.name](
                *(draw(ffi.typeof(it.type)) for it in function.parameters)
            )
            assert status not in (0, Status.INTERNAL_ERROR), c.messages[-1]
            succeeded |= {function.name} if status == Status.OK else set()
    assert len(succeeded) > len(BOUND) / 2  # so the calls were reached, and not only their guards


def test_an_incident_is_reported_served_and_mirrored_through_c(twins):
    c, py = twins.c, twins.py_sim
    position = py.pose_of(py.random_place(1)).position
    report = c.new("de_incident", has_position=True, position=position, level=4)
    report.kind = drivengine.IncidentKind.FIRE
    admission = c.get("de_admission", "sim_report_incident", twins.sim, report)
    fire = drivengine.Incident(kind=drivengine.IncidentKind.FIRE, position=position, level=4)
    assert (admission.incident, admission.has_refusal) == (py.report_incident(fire).incident, False)
    for _ in range(5):
        c.sim_step(twins.sim, 0.25), py.step(0.25)
    (state,) = c.array("de_incident_state", "sim_incidents", twins.sim)
    assert (state.assigned.fire, state.has_roadblock) == (2, False)
    assignments = c.array("de_assignment", "sim_assignments", twins.sim)
    assert [(it.car, it.has_arrived_at) for it in assignments] == [
        (it.car, False) for it in py.assignments()
    ]
    other, data = twins.new_sim(), py.dispatch_bytes()
    c.sim_set_peer(other, 1)
    assert c.get("int64_t", "sim_mirror_dispatch", other, data, len(data)) == 0
    assert c.array("de_incident_state", "sim_incidents", other)[0].is_remote


def test_snapshots_and_recordings_pass_between_c_and_python(twins):
    c, py, sim = twins.c, twins.py_sim, twins.sim

    def taken(name, *arguments):
        found = c.get("de_bytes", name, *arguments)
        return bytes(c.ffi.buffer(found.data, found.length))

    py.populate(10), py.step(0.2)
    saved = py.snapshot()
    assert twins.refusal("sim_restore", sim, saved, len(saved) - 1)[0] == Status.BAD_SAVE
    c.sim_restore(sim, saved, len(saved))
    c.sim_start_recording(sim)
    c.sim_step(sim, 0.2), py.step(0.2)
    assert taken("sim_snapshot", sim) == py.snapshot()
    data = taken("sim_stop_recording", sim)
    options = c.new("de_recording_options", frame=UNREAL_FRAME)
    recording = c.get("de_recording *", "recording_from_bytes", data, len(data), options)
    verdict = c.get("de_verdict", "recording_verify", recording, twins.null)
    assert (verdict.steps, verdict.has_difference) == (1, False)
    assert c.ffi.string(verdict.state_hash).decode() == py.state_hash()
    assert list(c.array("double", "recording_road_changes", recording)) == [0.0]
    shown = c.table(drivengine.CAR_STATE, "de_car_state", "recording_cars_at", recording, 0.2)
    types = c.table(
        drivengine.CAR_DETAIL, "de_car_detail", "recording_car_details_at", recording, 0.2
    )
    assert types["car"].tolist() == shown["car"].tolist()
    expected = [py.state_of(it).position for it in shown["car"].tolist()]
    assert shown["position"] == pytest.approx(np.array(expected), abs=0.1)


def test_a_catalogue_and_the_weather_reach_the_cars_through_c(twins):
    c, sim, py_sim = twins.c, twins.sim, twins.py_sim
    spec = c.new("de_vehicle_spec")
    c.sim_standard_spec(sim, 0, spec)
    spec.has_vehicle_type, spec.vehicle_type, spec.has_top_speed, spec.top_speed = (
        True,
        5,
        True,
        900,
    )
    c.sim_set_vehicle_type(sim, spec)
    c.sim_set_zone_mix(sim, "Città".encode(), c.ffi.new("de_weight[]", [(5, 1, 0, 0)]), 1)
    c.sim_set_weather(sim, c.new("de_weather", grip=0.4, has_visibility=True, visibility=5000))
    c.sim_populate(sim, 6, 0)
    c.sim_step(sim, 0.5)
    py_spec = msgspec.structs.replace(py_sim.standard_spec(), vehicle_type=5, top_speed=900)
    py_sim.set_vehicle_type(py_spec)
    py_sim.set_zone_mix("Città", [drivengine.Weight(5, 1)])
    py_sim.set_weather(drivengine.Weather(grip=0.4, visibility=5000))
    py_sim.populate(6)
    py_sim.step(0.5)
    assert [it.vehicle_type for it in c.array("de_car_detail", "sim_car_details", sim)] == [5] * 6
    assert c.string("sim_state_hash", sim) == py_sim.state_hash()


def test_tasks_conduct_gates_and_directions_reach_the_cars_through_c(twins):
    c, sim, py = twins.c, twins.sim, twins.py_sim
    c.sim_populate(sim, 12, 0), py.populate(12)
    c.sim_step(sim, 0.1), py.step(0.1)
    cars = py.car_details()["car"].tolist()
    places = [py.random_place(it) for it in (1, 2)]
    points = [py.pose_of(it).position for it in places]
    kind, area = (
        drivengine.TaskKind.FLEE,
        c.new("de_area", centre=points[0], radius=900, height=500, has_height=True),
    )
    c.sim_set_task(sim, cars[0], c.new("de_driver_task", kind=kind, has_car=True, car=cars[1]))
    py.set_task(cars[0], drivengine.DriverTask(kind=kind, car=cars[1], stops=False))
    c.sim_set_conduct(
        sim, cars[0], c.new("de_conduct", has_speed=True, speed=900, runs_lights=True)
    )
    py.set_conduct(cars[0], drivengine.Conduct(speed=900, runs_lights=True))
    c.sim_drive_waypoints(sim, cars[1], c.ffi.new("de_vec3[]", points), 2, True, False)
    py.drive_waypoints(cars[1], points, loops=True, stops=False)
    lanes = py.route(*places).lanes
    c.sim_drive_route(
        sim, cars[2], c.ffi.new("int64_t[]", lanes), len(lanes), twins.null, False, True
    )
    py.drive_route(cars[2], lanes)
    gate = c.get("int64_t", "sim_add_gate", sim, area, False)
    assert gate == py.add_gate(Area(points[0], 900, 500), is_open=False)
    c.sim_report_threat(sim, area), py.report_threat(Area(points[0], 900, 500))
    c.sim_set_origin(sim, c.new("de_vec3", (5, 6, 7))), py.set_origin((5, 6, 7))
    for _ in range(50):
        c.sim_step(sim, 0.1), py.step(0.1)
    assert c.string("sim_state_hash", sim) == py.state_hash()
    assert (
        c.find("de_task_state", "sim_task_of", sim, cars[0]).distance
        == py.task_of(cars[0]).distance
    )
    assert c.find("de_task_state", "sim_task_of", sim, cars[3]) is None
    assert c.get("de_conduct", "sim_conduct_of", sim, cars[0]).speed == pytest.approx(900)
    assert not c.get("de_gate_state", "sim_gate_state", sim, gate).is_open
    ends = (c.new("de_lane_place", lane=it.lane, distance=it.distance) for it in places)
    way, wanted = c.find("de_directions", "sim_directions", sim, *ends, 0), py.directions(*places)
    assert [xyz(it) for it in way.points[0 : way.points_count]] == list(wanted.points)
    assert [it.turn for it in way.turns[0 : way.turns_count]] == [it.turn for it in wanted.turns]
