"""What a car wants, and the lanes that take it there."""
