"""PyBullet, imported without the banner that it writes to standard error."""

from drivengine_demo.quiet import quietly

with quietly():
    import pybullet

__all__ = ["pybullet"]
