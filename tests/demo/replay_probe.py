"""Shows a recording in a real window. For each line of input it plays a frame of that many seconds,
and answers with a line of JSON.
"""

import json
import sys
from pathlib import Path

from drivengine import Recording
from drivengine_demo.graphics.display import open_window
from drivengine_demo.replay.app import Showing
from drivengine_demo.replay.playback import Replay


def main() -> None:
    screen = open_window()
    replay = Replay(Recording.from_bytes(Path(sys.argv[1]).read_bytes()), None)
    showing = Showing(screen, replay)
    for line in sys.stdin:
        screen.render()  # which takes in the keys
        showing.frame(float(line))
        state = {
            "time": replay.time,
            "followed": replay.operator.followed,
            "drawn": list(showing.view.fleet.models),
            "status": showing.overlay.status.node().text,
            "notice": showing.overlay.notices.node().text,
            "over": showing.is_over,
            "has_physics": "pybullet" in sys.modules,
        }
        print(json.dumps(state), flush=True)
    screen.close()


if __name__ == "__main__":
    main()
