"""Internal: the `drivengine` command."""
