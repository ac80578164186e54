"""Content packs: their format, their checks, and their content indexed for play."""
