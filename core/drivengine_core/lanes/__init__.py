"""The lane graph that a bake produces, and queries over it."""
