"""Plays a small town in a real window, in step with a test.

Its argument is the number of cars. For each line of input it runs that many frames at 60 Hz, and
answers with a line of JSON.
"""

import json
import sys

from drivengine import RoadEditor
from drivengine_cli.documents import document_of
from drivengine_demo.graphics.display import open_window
from drivengine_demo.play.game import Game
from drivengine_demo.play.view import View
from drivengine_demo.world.world import World

FRAMES_AT_ONCE = 6  # in one step and one picture, since drawing in software is slow


def main() -> None:
    screen = open_window()
    assert screen is not None
    editor = RoadEditor.grid_town(2)
    world = World(editor.bake(), cars=int(sys.argv[1]), seed=1, stream=True)
    view = View(screen, world)
    game = Game(world, view, document_of(editor, None, "town"))
    for line in sys.stdin:
        for _ in range(int(line) // FRAMES_AT_ONCE):
            game.frame(FRAMES_AT_ONCE / 60, None)
        state = {
            "speed": world.player.speed,
            "yaw": world.player.yaw,
            "drawn_steering": view.fleet.models[world.player.car].wheels[0].get_h(),
            "help": not view.overlay.help.is_hidden(),
            "help_width": view.overlay.help.get_tight_bounds()[1].x,
            "camera": world.rig.viewpoint,
            "dial": view.instruments.speedometer.root.get_x() / screen.aspect,
            "aspect": screen.aspect,
            "car": world.player.car,
            "areas": len(view.markers.areas),
            "beam": not view.markers.beam.is_hidden(),
            "status": view.overlay.status.node().text,
            "debug": view.overlay.debug.node().text,
            "notice": view.overlay.notices.node().text.rpartition("\n")[2],
            "over": game.is_over,
        }
        print(json.dumps(state), flush=True)
    screen.close()


if __name__ == "__main__":
    main()
