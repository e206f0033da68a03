"""Plays a small town in a real window, in step with a test of the explaining overlay.

For each line of input it draws two frames, and answers with a line of JSON.
"""

import json
import sys

from explain_pixels import nearest_in_view, panel_corners

from drivengine import RoadEditor
from drivengine_cli.documents import document_of
from drivengine_demo.graphics.display import open_window
from drivengine_demo.play.game import Game
from drivengine_demo.play.view import View
from drivengine_demo.world.world import World


def main() -> None:
    screen = open_window()
    assert screen is not None
    editor = RoadEditor.grid_town(2)
    world = World(editor.bake(), cars=60, physical=4, seed=1)
    view = View(screen, world)
    game = Game(world, view, document_of(editor, None, "town"))
    for _ in sys.stdin:
        for _ in range(2):  # a window takes in its events as it is drawn
            game.frame(1 / 60, None)
        state = {
            "player": world.player.car,
            "explained": view.explainer.car,
            "nearest": nearest_in_view(screen, world),
            "size": screen.size,
            "panel": view.explainer.panel and panel_corners(screen, view.explainer.panel),
        }
        print(json.dumps(state), flush=True)
    screen.close()


if __name__ == "__main__":
    main()
