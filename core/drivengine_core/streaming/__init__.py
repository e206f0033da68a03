"""Which roads are loaded, and what becomes of cars and their destinations when that changes."""
