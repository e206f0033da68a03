"""The shapes of the vehicles, and the drawing of all that are in view."""
