"""Bots: their registry, and the log of the calls made to them."""
