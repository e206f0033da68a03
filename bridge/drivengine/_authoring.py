"""Whether import, editing and baking are here. Only a game-only SDK leaves them out."""

from importlib.util import find_spec

from drivengine_core.errors import NotIncludedError

EDITOR = "drivengine._editor"
HAS_AUTHORING = find_spec(EDITOR) is not None


def lack_of_authoring() -> NotIncludedError:
    return NotIncludedError(
        "this needs import, editing or baking, which a game-only SDK leaves out: "
        "load a baked network, or build the SDK without --game-only"
    )
