"""OpenStreetMap to a SUMO net, which the engine reads. `convert` asks for the extra it needs."""
