"""What clients see of a game."""
