"""What a game tells single drivers to do, and what it does that frightens them."""
