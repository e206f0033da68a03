"""Incidents ask for responders, the service finds them, and assignments bind the two."""
