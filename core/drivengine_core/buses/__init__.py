"""Buses on their lines, and the people who ride them."""
