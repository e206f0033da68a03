"""Right of way: reservations, and who is cleared to cross in which order."""
