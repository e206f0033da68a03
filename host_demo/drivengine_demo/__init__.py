"""Internal: the PyBullet host, and a Panda3D town on it. Metres, Z up, and cars face +x."""
