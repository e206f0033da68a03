"""The C# binding under Mono. The scenes are in csharp/, and print what these tests judge."""

import json
import re

import pytest
from msgspec.structs import replace

from drivengine import (
    NATIVE,
    RECKLESS,
    UNREAL,
    DriverTask,
    RoadEditor,
    Simulation,
    TaskKind,
    VehicleClass,
)
from tests.native.cpp_programs import ROOT
from tests.native.csharp.programs import mcs, mono, player_of
from tests.native.sdk_hosts import BODIES, CHost, python_hash


@pytest.fixture(scope="module")
def play(sdk, tmp_path_factory):
    return player_of(sdk, tmp_path_factory)


def assert_match(lines, *patterns):
    assert len(lines) == len(patterns), lines
    for line, pattern in zip(lines, patterns, strict=True):
        assert re.fullmatch(pattern, line), f"{line}, not {pattern}"


def test_the_same_baked_bytes_give_one_hash_in_python_c_and_csharp(sdk, play, tmp_path):
    baked = tmp_path / "town.baked"
    baked.write_bytes(RoadEditor.grid_town(2).bake().to_bytes())
    expected = [python_hash(), python_hash(NATIVE, BODIES), python_hash(UNREAL, BODIES)]
    assert expected[0] != expected[1]
    assert CHost(sdk, tmp_path).play("all_hashes", env={"BAKED": str(baked)}) == expected
    assert play("Hashes.All", baked) == expected


def test_a_busy_frame_makes_no_garbage(play):
    counts = {name: int(count) for name, count in map(str.split, play("Garbage.Measure"))}
    print(counts)
    assert counts.pop("bytes") == 0
    assert len(counts) == 7
    assert min(counts.values()) >= 10


def test_the_example_in_the_docs_runs_on_the_sdks_own_sources(sdk, tmp_path):
    (code,) = re.findall(r"```csharp\n(.*?)```", (ROOT / "docs/csharp.md").read_text(), re.S)
    source, game = tmp_path / "Game.cs", tmp_path / "Game.exe"
    source.write_text(code)
    mcs("-unsafe", f"-recurse:{sdk / 'csharp'}/*.cs", source, f"-out:{game}")
    lights = len(RoadEditor.grid_town(2).bake().lights())
    assert mono(sdk, game) == [f"20 cars have a body, and {lights} lights a colour"]


def zone(name, east):
    outline = [[-20, -20, 0], [east, -20, 0], [east, 140, 0], [-20, 140, 0]]
    return {"command": "AddZone", "zone": {"name": name, "outline": outline}}


def test_values_cross_as_they_are_in_python(play, tmp_path):
    commands = json.dumps([zone("Städtchen", 140), zone("港", 60)])
    (tmp_path / "commands.json").write_text(commands)
    editor, seed = RoadEditor.grid_town(2), 2**64 - 1
    editor.run_script(commands.encode())
    simulation = Simulation(editor.bake(), seed=seed)
    start, goal = simulation.random_place(1), simulation.random_place(2)
    route = " ".join(map(str, simulation.route(start, goal).lanes))
    spec = replace(simulation.standard_spec(VehicleClass.VAN), top_speed=12)
    car = simulation.spawn(start, spec, speed=3)
    position = simulation.pose_of(goal).position
    simulation.set_task(car, DriverTask(kind=TaskKind.GO_TO, position=position))
    simulation.set_conduct(car, RECKLESS)
    simulation.step(0.1)
    assert play("Calls.Values", tmp_path / "commands.json") == [
        "True",
        "Straße 北 🚗",
        "港 4 60 False Städtchen 0",
        "Städtchen 4 140 False - 1",
        "港 Städtchen",
        "False",
        route,
        f"{car} 12 False GoTo",
        simulation.state_hash(),
        f"{seed} 1 True {simulation.state_hash()}",
    ]


def test_a_failure_is_an_exception_that_names_its_cause_and_changes_nothing(play):
    assert_match(
        play("Calls.Failures"),
        "BadArgument de_sim_step: .*dt.*",
        f"UnknownId .*{2**40 + 1}.*",
        "ShortBuffer de_sim_read_cars: .*",
        "BadArgument .*grip.*",
        "BadMap .*",
        "BadPacket .*",
        "WrongVersion .*",
        "ArgumentNullException .*network.*",
        "ArgumentNullException .*zone.*",
        "ArgumentException .*zero.*zone.*",
        "EncoderFallbackException .*",
        "BadArgument .*manifest",
        "ObjectDisposedException .*RoadNetwork.*",
        "ObjectDisposedException .*RoadNetwork.*",
        "True",
    )


def test_start_up_names_a_wrong_folder_and_can_be_tried_again(sdk, play):
    lines = play("Calls.StartUp", sdk / "runtime")
    assert_match(lines, "NoRuntime .*nirgends-ä.*", "no failure", "no failure")


def test_progress_is_heard_and_an_exception_in_its_callback_comes_out_of_the_call(play):
    assert_match(play("Calls.Progress"), "True True 1", "Busy .*", "True")


def test_what_the_library_lends_is_copied(play):
    network = RoadEditor.grid_town(2).bake()
    corners = network.surface(int(network.batches()["batch"][0]))["corners"]
    assert play("Calls.Copies") == [
        f"True True {len(network.surface())}",
        f"{len(corners)} {corners.trace(axis1=1, axis2=2).sum():.3f}",
    ]


def test_threads_step_while_the_collector_runs(play):
    assert play("Calls.Threads") == [" ".join([python_hash()] * 3)]


def test_every_method_that_takes_no_span_gets_an_answer_to_zeros(play):
    answers = [line.split() for line in play("Calls.EveryMethod")]
    fair = {"Ok", "BadArgument", "UnknownId", "BadCommand"}
    assert [it for it in answers if it[1] not in fair] == []
    assert sum(status == "Ok" for _, status in answers) > 100


def test_the_mirror_carries_on_after_a_host_has_thrown_or_called_back(play):
    lines = play("Mishaps.AHostThatThrows")
    assert_match(lines, "InvalidOperationException no room", "Busy .*", "6 6 6")


def test_a_destroyed_body_is_never_used_again(play):
    lines = play("Mishaps.ADestroyedBody")
    assert_match(lines, r"BadArgument .* belongs to car \d+", "False False False", "6 6 6")


def test_a_light_may_remove_and_add_lights(play):
    assert play("Mishaps.LightsThatChangeLights") == ["first Amber", "third Amber"]
