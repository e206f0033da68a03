"""The hour of the day: the sky, the sun, shadows and lamplight."""
