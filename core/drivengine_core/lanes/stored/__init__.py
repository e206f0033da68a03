"""A baked network as bytes: whole, or split into regions that a game streams."""
