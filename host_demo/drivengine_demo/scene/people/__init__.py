"""People on foot, and the lights of their crossings."""
