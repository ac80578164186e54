"""Running a Python function as a bot."""
