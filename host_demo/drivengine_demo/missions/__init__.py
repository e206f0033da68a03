"""Three short missions. To make another, copy one and add it to the keys in `play/game.py`."""
