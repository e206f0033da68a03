"""What is planned from a map, as data: its buildings, and the places for a car."""
