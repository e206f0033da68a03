"""Internal: the PyBullet host, which needs no window, and the Panda3D town on top of it."""
