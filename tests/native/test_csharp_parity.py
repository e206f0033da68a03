"""Given one script, the Python host classes and the C# ones make the same calls to the host."""

import re
from functools import partial

import pytest

from tests.native import script_player
from tests.native.csharp.programs import player_of

SCRIPTS = {
    **{f"seed {it}": partial(script_player.shuffled_script, it) for it in script_player.STREAMED},
    "restoring": script_player.restoring_script,
    "towing": script_player.towing_script,
}


def respelt(line):
    """The same numbers in Python's spelling. Mono prints -0 as 0, so adding 0 drops that sign."""
    number = r"(?<= )-?[\d.]+([eE][-+]\d+)?(?= |$)"
    return re.sub(number, lambda found: repr(float(found[0]) + 0), line)


@pytest.mark.parametrize("name", SCRIPTS)
def test_both_hosts_get_the_same_calls(sdk, tmp_path_factory, name):
    script, play = SCRIPTS[name](), player_of(sdk, tmp_path_factory)
    logs = (
        script_player.play(*script),
        play("ScriptPlayer.Play", input=script_player.as_text(script)),
    )
    script_player.assert_same_calls(*([respelt(line) for line in log] for log in logs))
