"""Cars, their drivers and the junctions that they share."""
