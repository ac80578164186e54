"""The server: routes, the command path, read models and storage. `root.py` puts the parts together."""
