"""The example host runs as the manual says, in a real window."""

import subprocess
import sys
from pathlib import Path

from desktops import PATIENCE, new_desktop

from examples import panda3d_host


def test_the_example_host_is_short_and_drives_its_cars_in_a_window():
    script = Path(panda3d_host.__file__)
    assert len(script.read_text("utf-8").splitlines()) < 100
    with new_desktop() as desktop:
        stats = subprocess.check_output(
            [sys.executable, script, "1.5"], env=desktop, text=True, timeout=PATIENCE
        )
    for figure in ("physical_cars=50,", "contacts=0,", "recoveries=0,", "rematches=0,"):
        assert figure in stats
