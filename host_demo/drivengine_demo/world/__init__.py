"""Steps the traffic, the physics, the player and the rules together, with no window."""
