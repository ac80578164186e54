"""The version of Treering, which the build and exports both read."""

__version__ = "0.1.0"
