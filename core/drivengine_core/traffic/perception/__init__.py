"""Where cars are on the lanes, and what a driver can tell of those round it."""
