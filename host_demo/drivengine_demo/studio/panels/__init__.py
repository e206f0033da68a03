"""The panel on the right: its form, and the rows for each thing that can be changed."""
