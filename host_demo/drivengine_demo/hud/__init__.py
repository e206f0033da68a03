"""What tells the player of the game: instruments, text, and markers in the scene."""
