"""Which moves are allowed: the list of them, and why any other is refused."""
