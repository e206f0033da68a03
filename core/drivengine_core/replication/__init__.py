"""Multiplayer: the packets that show a server's traffic on clients that simulate nothing."""
