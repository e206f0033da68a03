"""The road studio: an editor with live traffic, seen from above."""
