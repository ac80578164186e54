"""Looking after the whole store: backup, restore and rebuild."""
