"""Stored records and the stores that hold them. No other code knows a key, a script or a store's errors."""
