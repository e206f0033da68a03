import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def shared_maps():
    """Real maps. They belong to others, so they lie beside the checkout and not in it."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "maps"
    if not folder.is_dir():
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"the third-party maps are not at {folder}")
    return folder
