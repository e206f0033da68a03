"""Signal plans, what they show, and what calls for a change."""
