"""Writes the plugin's twins of the header's types, and its Blueprint functions, called nodes."""
