"""Given one script, the Python host classes and the C++ ones make the same calls to the host."""

import json
import random
from collections import Counter

import pytest

from drivengine import EventKind, RoadEditor, VehicleClass
from tests.native import script_player
from tests.native.cpp_programs import program, sanitized, succeed

BLOCKS = 3
STREAMED = {1: False, 2: True, 3: False, 4: True}  # by seed


def write_script(seed):
    """Every verb a few times, shuffled, with frames between most of them."""
    rng, editor = random.Random(seed), RoadEditor.grid_town(BLOCKS, seed=seed)
    lanes = [*rng.sample(editor.bake().lights()["lane"].tolist(), 12), 12345]
    roads = rng.sample(editor.road_ids(), 2)

    def upto(limit):
        return rng.randrange(limit)

    def vehicle():
        return f"{upto(1000)} {upto(2)} {rng.choice([0, 0, -20])}"

    def viewer():
        return f"viewer {upto(12000 * BLOCKS)} {-upto(12000 * BLOCKS)}"

    deeds = [f"edit {json.dumps({'command': 'RemoveRoad', 'road': road})}" for road in roads]
    deeds += ["warm_up", "mislead", f"stranger {vehicle()}", "tick 1 -1", "tick 1 0", "tick 1 400"]
    for _ in range(3):
        deeds += [f"populate {10 + upto(20)} {upto(12)}", f"refuse {upto(3)}", "sync"]
        deeds += [f"adopt {vehicle()}", f"withhold {upto(6)}", f"clock {upto(100)}"]
        deeds += [f"remove_lights {rng.choice(lanes)}", f"drop {upto(99)}"]
    for _ in range(8):
        deeds += [f"spawn {vehicle()}", f"remove {upto(99)}", viewer()]
        deeds += [f"physical {upto(99)} {upto(3)}", f"source {upto(99)} {upto(3)}"]
    deeds += [f"add_light {rng.choice(lanes)} {name}" for name in range(25)]
    rng.shuffle(deeds)
    script = [f"town {BLOCKS} {seed} {STREAMED[seed]:d}", "ranges 2000 6000 8000", viewer()]
    script += ["populate 20 6", "refuse 1", "warm_up", "tick 12 50"]
    for deed in deeds:
        script += [deed] if upto(3) == 0 else [deed, f"tick {1 + upto(12)} {rng.choice([16, 100])}"]
    return [*script, 'edit {"command": "Undo"}', "tick 20 50", "hash"]


@pytest.fixture(scope="module")
def logs(sdk, tmp_path_factory):
    """By seed, what the Python host and the C++ host were told."""
    scripts = [write_script(seed) for seed in STREAMED]
    text = "".join(f"{line}\n" for script in scripts for line in script)
    printed = succeed(program(tmp_path_factory, "script_player"), sdk, input=text, env=sanitized())
    parts = [f"town{part}".splitlines() for part in printed.split("town")[1:]]
    pairs = zip(map(script_player.play, scripts), parts, strict=True)
    return dict(zip(STREAMED, pairs, strict=True))


@pytest.mark.parametrize("seed", STREAMED)
def test_both_hosts_get_the_same_calls(logs, seed):
    python, cpp = logs[seed]
    for number, (expected, found) in enumerate(zip(python, cpp, strict=False)):
        assert found == expected, "after:\n" + "\n".join(python[max(number - 20, 0) : number])
    assert len(cpp) == len(python)


def test_both_mirrors_restore_alike(sdk, tmp_path_factory):
    start = ["town 2 1 0", "populate 15 5", "tick 10 50", "adopt 7 0 0", "adopt 9 0 -20"]
    last = [line for line in script_player.play(start) if line.startswith("adopted")][-1].split()[1]
    script = [*start, "spawn 3 1 0", "save", "tick 20 50", "adopt 11 0 0", "restore 1 0"]
    script += ["restore 0 0", "tick 5 50", "hash", f"restore 0 {last}", "tick 5 50"]
    # With no adopted body left and none to be made, some cars turn kinematic.
    script += ["populate 0 0", *["remove 0"] * 20, "tick 1 50", "refuse 9", "restore 0 0"]
    script += ["tick 5 50", "hash"]
    text = "".join(f"{line}\n" for line in script)
    player = program(tmp_path_factory, "script_player")
    cpp = succeed(player, sdk, input=text, env=sanitized()).splitlines()
    assert cpp == script_player.play(script)
    assert cpp[cpp.index("restore 1 0") + 1] == f"failed {script_player.BAD_SAVE}"
    restoring = cpp[cpp.index("restore 0 0") : cpp.index("tick 5 50")]
    assert sum(line.startswith("place_body") for line in restoring) >= 7
    assert "refused" in cpp[cpp.index("refuse 9") :]


def test_both_mirrors_tow_alike(sdk, tmp_path_factory):
    lorry = int(VehicleClass.ARTICULATED)
    script = [
        "town 2 1 0",
        'edit {"command": "AllowTrailers"}',
        f"spawn 3 {lorry} 0",
        "spawn 5 0 0",
    ]
    script += [f"adopt 9 {lorry} 0", "tick 20 50", "save", "remove 0", "tick 5 50", "restore 0 0"]
    script += ["tick 5 50", "hash"]
    text = "".join(f"{line}\n" for line in script)
    player = program(tmp_path_factory, "script_player")
    cpp = succeed(player, sdk, input=text, env=sanitized()).splitlines()
    assert cpp == script_player.play(script)
    assert sum(line.startswith("place_trailer") for line in cpp) == 3


def test_the_scripts_bring_every_call_about(logs):
    lines = [line.split() for _, cpp in logs.values() for line in cpp]
    calls = Counter(words[0] for words in lines)
    bodies = ["create_body", "refused", "place_body", "park_body", "adopted"]
    others = ["light", "fetch", "build", "discard", "failed"]
    assert [call for call in bodies + others if calls[call] < 5] == []
    kinds = {EventKind(int(words[1])).name for words in lines if words[0] == "event"}
    assert kinds >= {"BODY_RELEASED", "RECOVERY_WANTED", "CAR_RECOVERED", "REGION_UNWANTED"}
    sizes = [int(words[1]) for words in lines if words[0] in ("read_transforms", "apply_controls")]
    assert sum(sizes) > 10_000
