"""Drawings over the map, each of which is made again only when what it shows has changed."""

from collections.abc import Callable
from enum import IntEnum

from panda3d.core import NodePath


class Level(IntEnum):
    PAINT = 1
    TRAFFIC = 2
    HANDLES = 3
    WORDS = 4


class Layers:
    """One of a higher `level`, and then of a higher order, lies on top, whatever its height."""

    def __init__(self, scene: NodePath, level: Level) -> None:
        self._root = scene.attach_new_node("layers", level)
        self._root.set_depth_test(False)
        self._layers: dict[int, tuple[object, NodePath]] = {}

    def show(self, order: int, shown: object, draw: Callable[[NodePath], None]) -> None:
        if order in self._layers:
            before, node = self._layers[order]
            if before is shown or before == shown:
                return
            node.remove_node()
        node = self._root.attach_new_node("layer", order)
        node.set_bin("unsorted", 0)
        self._layers[order] = shown, node
        draw(node)
