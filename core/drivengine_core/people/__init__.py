"""People on foot: where they may walk, how they do, and who is about."""
