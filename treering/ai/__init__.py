"""The built-in opponents. They are given what a seat sees, never the state or the seed."""
