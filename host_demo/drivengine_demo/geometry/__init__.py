"""Meshes as numpy arrays, which need no renderer."""
