"""A driver's decision. It writes only its own car, and requests the rest."""
