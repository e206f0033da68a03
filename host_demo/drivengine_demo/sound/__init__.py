"""Engines, horns, sirens and tyres, all synthesised."""
