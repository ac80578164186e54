"""Keeps the database in step with Redis: it indexes games, archives those that have ended, and deletes."""
