"""Signed calls to the addresses that users give."""
