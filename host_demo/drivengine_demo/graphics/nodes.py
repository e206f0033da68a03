"""Settings of scene nodes."""

from panda3d.core import NodePath


def set_shown(node: NodePath, shown: bool) -> None:
    if shown:
        node.show()
    else:
        node.hide()


def glowing(node: NodePath) -> NodePath:
    """Make it unlit, and translucent from both sides."""
    node.set_transparency(True)
    node.set_depth_write(False)
    node.set_two_sided(True)
    node.set_light_off()
    return node
