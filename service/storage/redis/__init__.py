"""The stores that are kept in Redis, one to a module. `keys.py` names every key."""
