"""Talking to a Treering server over HTTP."""
