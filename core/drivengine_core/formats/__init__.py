"""Bytes to road document and back."""
