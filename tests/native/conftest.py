import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def sdk(tmp_path_factory):
    """An SDK that was built by the command and then moved, or DRIVENGINE_TEST_SDK. Leave it be."""
    if given := os.environ.get("DRIVENGINE_TEST_SDK"):
        return Path(given).resolve()
    built = tmp_path_factory.mktemp("sdk") / "built"
    subprocess.run([sys.executable, "-m", "drivengine_cli", "sdk", "-o", built], check=True)
    return built.rename(built.with_name("moved"))
