"""Batches of games between AI levels, Python functions and bots' URLs, with no server."""
