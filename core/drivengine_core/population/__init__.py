"""Which cars there are and which have bodies, kept round the viewers."""
