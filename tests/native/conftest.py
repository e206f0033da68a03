import os
import subprocess
import sys
from pathlib import Path

import pytest


def build(tmp_path_factory, *options):
    built = tmp_path_factory.mktemp("sdk") / "built"
    command = [sys.executable, "-m", "drivengine_cli", "sdk", "-o", built, *options]
    subprocess.run(command, check=True)
    return built.rename(built.with_name("moved"))


@pytest.fixture(scope="session")
def sdk(tmp_path_factory):
    """An SDK that was built by the command and then moved, or DRIVENGINE_TEST_SDK. Leave it be."""
    if given := os.environ.get("DRIVENGINE_TEST_SDK"):
        return Path(given).resolve()
    return build(tmp_path_factory)


@pytest.fixture(scope="session")
def game_sdk(tmp_path_factory):
    return build(tmp_path_factory, "--game-only")
