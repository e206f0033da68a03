"""Leaving the lanes, and finding a way back onto one."""
