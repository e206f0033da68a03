"""Shows a recording in the town's 3D view."""
