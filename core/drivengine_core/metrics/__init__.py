"""Watches traffic and keeps sums. It changes nothing, and nothing in the runtime knows of it."""
