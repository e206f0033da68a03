"""The player's car, and how it answers its controls."""
