"""Players: people who hold seats across games, with a token for each device."""
