"""The controller, on bodies that it knows nothing about."""
