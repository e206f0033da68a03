"""Which modules a runtime needs: those that its start-up imports, as no later call opens a file."""

import sys

from drivengine._authoring import EDITOR
from drivengine.abi.sdk.compiling import run_tool

_START_UP = """
import sys
sys.modules.update(dict.fromkeys(sys.argv[1:]))  # which are then not found
import _cffi_backend, drivengine.abi.binding, traceback
print(*(name for name, module in sys.modules.items() if module))
"""


def imported_modules(game_only: bool) -> set[str]:
    left_out = [EDITOR] if game_only else []
    return set(run_tool([sys.executable, "-P", "-c", _START_UP, *left_out]).split())
