"""Reads SUMO networks (.net.xml)."""
