"""Pairing and statistics, which the arena and the server's tournaments share. They have no I/O or clock."""
