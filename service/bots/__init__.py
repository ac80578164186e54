"""Bots: their registry, their inboxes and the calls made to them."""
