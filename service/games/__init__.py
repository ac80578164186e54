"""Reading and changing games. `commands.py` is the path that every command takes."""
