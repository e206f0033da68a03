"""Snapshots and recordings. docs/formats.md describes what they hold."""
