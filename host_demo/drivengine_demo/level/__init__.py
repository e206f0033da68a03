"""What is planned from a map, as data: what stands on each tile, and the places for a car."""
