"""Treering as a library: the rules of its games, and a client for its server."""

from treering.version import __version__

__all__ = ["__version__"]
