"""OpenStreetMap to a SUMO net, which the engine reads. Only `source` works without the extra."""
