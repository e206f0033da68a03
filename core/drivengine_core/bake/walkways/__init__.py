"""Where people walk: along the roads, round the corners of junctions, and across."""
