"""Drawings over the map, each of which is made again only when what it shows has changed."""

from collections.abc import Callable

from panda3d.core import NodePath


class Layers:
    """One of a higher order lies over the others, whatever their heights."""

    def __init__(self, scene: NodePath) -> None:
        self._root = scene.attach_new_node("layers")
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
