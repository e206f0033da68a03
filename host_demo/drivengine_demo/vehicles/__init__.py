"""The shapes of the vehicles, and how many of them are drawn at once."""
