"""Everything that touches Redis: keys, scripts, the logs and the work that is owed."""
