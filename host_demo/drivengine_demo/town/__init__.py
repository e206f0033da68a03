"""The rules of the game: the wanted level, crashes, errands, missions and a designer's verbs."""
