"""Drives maps through what a game does to traffic, and judges only what a player would see."""
