"""Games that are played in memory, with no server."""
