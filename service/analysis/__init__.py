"""Analyses of games that have ended: asking for one, within the limits, and reading it."""
