"""All that stands still: the land, the roads, and what is on and beside them."""
