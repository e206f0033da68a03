"""The overlay that shows how the traffic works."""
