"""Makes an imported road document drivable, whichever format it came from."""
