"""The rules of the game: the wanted level, crashes, errands and a designer's verbs."""
