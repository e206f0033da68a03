"""A town that looks grown: its land is cut into ever smaller blocks by ever smaller streets."""
