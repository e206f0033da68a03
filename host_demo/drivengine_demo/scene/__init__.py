"""The 3D picture of a live world or of a replay."""
