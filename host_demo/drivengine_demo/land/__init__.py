"""The land under and round the roads of any map, for both the physics and the screen."""
