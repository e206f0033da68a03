"""Internal: the one place where units, axes and handedness change."""
