"""How one vehicle moves: car following, steering and pedals, and the built-in body."""
