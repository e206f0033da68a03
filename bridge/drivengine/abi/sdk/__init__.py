"""Internal: builds the folder that a C or C++ game ships. `drivengine sdk` is its command."""
