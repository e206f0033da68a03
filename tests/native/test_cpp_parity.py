"""Given one script, the Python host classes and the C++ ones make the same calls to the host."""

from collections import Counter

import pytest

from drivengine import EventKind
from tests.native import script_player
from tests.native.cpp_programs import program, sanitized, succeed
from tests.native.script_player import STREAMED, as_text, assert_same_calls


@pytest.fixture(scope="module")
def play_in_cpp(sdk, tmp_path_factory):
    player = program(tmp_path_factory, "script_player")
    return lambda *scripts: succeed(player, sdk, input=as_text(*scripts), env=sanitized())


@pytest.fixture(scope="module")
def logs(play_in_cpp):
    """By seed, what the Python host and the C++ host were told."""
    scripts = [script_player.shuffled_script(seed) for seed in STREAMED]
    parts = [f"town{part}".splitlines() for part in play_in_cpp(*scripts).split("town")[1:]]
    pairs = zip((script_player.play(*it) for it in scripts), parts, strict=True)
    return dict(zip(STREAMED, pairs, strict=True))


@pytest.mark.parametrize("seed", STREAMED)
def test_both_hosts_get_the_same_calls(logs, seed):
    assert_same_calls(*logs[seed])


def test_both_mirrors_restore_alike(play_in_cpp):
    script = script_player.restoring_script()
    cpp = play_in_cpp(script).splitlines()
    assert_same_calls(script_player.play(*script), cpp)
    assert cpp[cpp.index("restore 1 0") + 1] == f"failed {script_player.BAD_SAVE}"
    restoring = cpp[cpp.index("restore 0 0") : cpp.index("tick 5 50")]
    assert sum(line.startswith("place_body") for line in restoring) >= 7
    assert "refused" in cpp[cpp.index("refuse 9") :]


def test_both_mirrors_tow_alike(play_in_cpp):
    script = script_player.towing_script()
    cpp = play_in_cpp(script).splitlines()
    assert_same_calls(script_player.play(*script), cpp)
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
